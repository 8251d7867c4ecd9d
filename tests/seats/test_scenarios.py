from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from hustings import InputError
from hustings.core import cache
from hustings.seats.house import House
from hustings.seats.learned_tables import learned_tables
from hustings.seats.tables import seat_tables
from hustings.seats.targets import Target, as_rounded_poll, read_target
from tests.seats.worlds import PARTIES, TARGET, last_result, no_local_record

VOTES = ["scenario", "party", "percent"]
FLOWS = ["scenario", "voter_group", "origin", "destination", "share"]
TACTICS = ["scenario", "kind", "parties", "share"]
ELECTION = pd.Timestamp("2020-05-01")
POLLED = pd.Timestamp("2020-04-20")


def baseline():
    """Forty seats, six of them contested by a regional party, and a Speaker."""
    previous = last_result(40)
    previous["Isles"] = previous[["Red", "Blue"]].max(axis=1).iloc[:6]
    rows = previous.rename_axis("seat_id").reset_index()
    rows = rows.melt("seat_id", var_name="party", value_name="votes").dropna()
    speaker = pd.DataFrame({"seat_id": ["chair"], "party": "Speaker", "votes": 1.0})
    rows = pd.concat([rows, speaker], ignore_index=True)
    return rows.assign(
        **dict.fromkeys(["seat_name", "nation", "region", "member_party", "terms_served"]),
        election_date=ELECTION,
        best_candidate_votes=rows["votes"],
        is_carried_over=rows["party"] == "Speaker",
    )


def tables(votes=(), flows=(), draws=(), seats=None, tactics=()):
    dates = pd.DatetimeIndex([])
    both = {
        "baseline": baseline() if seats is None else seats,
        "groups": pd.DataFrame(columns=["seat_id"]),
        "blocs": pd.DataFrame(columns=["bloc", "party"]),
        "interval": 0.8,
        "seed": 0,
    }
    learned = learned_tables(
        pairs=pd.DataFrame({"election_date": dates, "previous_date": dates}),
        local=no_local_record(),
        parties=pd.DataFrame({"party": PARTIES, "kind": "main"}),
        **both,
    )
    projected = seat_tables(
        learned=learned.get("model", pd.DataFrame()),
        signals=pd.DataFrame(columns=["seat_id", "party", "signal", "value"]),
        national_draws=pd.DataFrame(
            draws, columns=["country", "target", "date", "draw", "party", "share"]
        ).assign(latest_poll=POLLED),
        parties=pd.DataFrame({"party": PARTIES, "name": PARTIES}),
        seeds={
            "scenario_votes": pd.DataFrame(votes, columns=VOTES),
            "scenario_flows": pd.DataFrame(flows, columns=FLOWS),
            "scenario_tactics": pd.DataFrame(tactics, columns=TACTICS),
        },
        country="here",
        **both,
    )
    return learned | projected | {"notes": pd.concat([learned["notes"], projected["notes"]])}


def test_one_election_is_enough_to_project_and_what_is_missing_is_noted():
    found = tables([("mine", "Red", 45), ("mine", "Blue", 25)])
    totals = found["totals"].query("method == 'flows'").set_index("party")
    assert totals.loc["Red", "vote_share"] == pytest.approx(0.45)
    assert totals["seats"].sum() == pytest.approx(41)
    assert totals.index[totals["is_carried_over"]].tolist() == ["Speaker"]
    assert found["scenarios"]["majority_seats"].tolist() == [21]
    assert "backtests" not in found
    notes = " ".join(found["notes"]["note"])
    assert all(words in notes for words in ("not backtested", "voter groups", "local evidence"))


def test_a_regional_party_is_as_uncertain_as_a_rounded_poll_leaves_it():
    previous = last_result(40)
    previous["Isles"] = previous["Red"].iloc[:4]
    exact = read_target({"Red": 40, "Isles": 3}, previous)
    draws = as_rounded_poll(exact, previous, seed=0).draws
    assert draws["Isles"].std() == pytest.approx(0.01 / 12**0.5, rel=0.1)
    pd.testing.assert_series_equal(draws.mean(), exact.shares)
    assert draws.sum(axis=1).tolist() == pytest.approx([1] * len(draws))

    draws["Isles"] *= [0.5, 1.5] * (len(draws) // 2)
    already_wide = Target(exact.shares, draws)
    assert as_rounded_poll(already_wide, previous, seed=0) is already_wide


def test_only_the_polled_country_supplies_a_forecast():
    draws = [
        (country, "poll_average", ELECTION, draw, party, share)
        for country, shares in {"here": TARGET, "abroad": TARGET[::-1].set_axis(PARTIES)}.items()
        for draw in range(3)
        for party, share in shares.items()
    ]
    found = tables([("mine", "Red", 45)], draws=draws)
    dates = found["scenarios"].set_index("scenario")["latest_poll"]
    assert dates["current_polls"] == POLLED and pd.isna(dates["mine"])
    totals = found["totals"].set_index(["scenario", "method", "party"])
    assert totals.loc[("current_polls", "flows", "Red"), "vote_share"] == pytest.approx(0.4)


def test_a_stated_vote_is_not_projected_again(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_folder", tmp_path)
    first = tables([("mine", "Red", 45)])
    monkeypatch.setattr(House, "project", None)
    pd.testing.assert_frame_equal(tables([("mine", "Red", 45)])["totals"], first["totals"])


def test_a_scenario_for_other_data_is_skipped_with_its_reason():
    found = tables([("abroad", "Pink", 30)], [("census", "young", "Red", "Blue", 0.5)])
    notes = " ".join(found["notes"]["note"])
    assert "abroad was skipped: Pink is not one of the parties" in notes
    assert "census was skipped: young is not one of the voter groups" in notes
    assert "totals" not in found


@pytest.mark.parametrize(
    ("votes", "message"),
    [
        ([("mine", "Red", 70), ("mine", "Blue", 60)], "scenario mine: .* add up to 130%"),
        ([("mine", "Red", 0.4), ("mine", "Blue", 0.3)], "24, not 0.24"),
        ([("mine", "Red", 30), ("mine", "Red", 30)], "Red twice"),
        ([("mine", "Red", None)], "blank percent"),
        ([("mine", "Isles", 40)], "scenario mine: Isles cannot have 40.0%"),
    ],
)
def test_an_impossible_scenario_stops_the_build(votes, message):
    with pytest.raises(InputError, match=message):
        tables(votes)


def test_a_scenario_that_fails_its_diagnostics_is_in_no_other_table():
    draws = [
        ("here", "poll_average", ELECTION, draw, party, share)
        for draw, red in enumerate([0.3, 0.4])
        for party, share in {"Red": red, "Blue": 0.7 - red, "Isles": red / 8}.items()
    ]
    found = tables([("mine", "Red", 45)], draws=draws)
    passed = found.pop("diagnostics").set_index("fit")["passed"]
    assert passed.to_dict() == {"seats: current_polls": False, "seats: mine": True}
    published = [table["scenario"] for table in found.values() if "scenario" in table]
    assert len(published) == 7 and set(pd.concat(published)) == {"mine"}


def test_no_results_give_only_a_note():
    assert list(tables(seats=baseline().iloc[:0])) == ["notes"]


def test_results_whose_parties_are_not_in_the_mapping_are_not_projected():
    found = tables([("mine", "Red", 45)], seats=baseline().replace({"Red": "A", "Blue": "B"}))
    assert list(found) == ["notes"] and "party_mapping.csv" in found["notes"]["note"].item()


def polled(shares):
    swings = np.random.default_rng(0).dirichlet(300 * np.array(list(shares.values())), 200)
    return [
        ("here", "poll_average", ELECTION, draw, party, share)
        for draw, row in enumerate(swings)
        for party, share in zip(shares, row, strict=True)
    ]


def test_what_a_seed_supposes_shows_under_every_method():
    found = tables(
        draws=polled({"Red": 0.35, "Blue": 0.35, "Gold": 0.15, "Teal": 0.12, "Isles": 0.03}),
        flows=[("flows", None, "red", "teal", 0.3)],
        tactics=[("pact", "pact", "Blue+Teal", None), ("stop", "against", "Blue", 0.5)],
    )
    shares = found["projections"].pivot(
        index=["method", "seat_id", "party"], columns="scenario", values="share"
    )
    moved = shares[["flows", "pact", "stop"]].sub(shares["current_polls"], axis=0).abs()
    assert (moved.groupby("method").max() > 0.01).all(axis=None)
    stated = found["reasons"].query("reason.str.startswith('stated')")
    assert stated.groupby("scenario")["reason"].agg(set).to_dict() == {
        "flows": {"stated_flows"},
        "pact": {"stated_pact"},
        "stop": {"stated_tactics"},
    }


def test_one_party_may_have_the_whole_vote():
    totals = tables([("mine", "Red", 100)])["totals"].query("party == 'Red'")
    assert totals["vote_share"].tolist() == pytest.approx([1] * 3)


def test_nothing_is_supposed_of_a_new_party_that_a_stated_vote_leaves_out():
    with pytest.raises(InputError, match=r"scenario_tactics, the scenario mine: New is new"):
        tables(
            [("mine", "Red", 45)],
            draws=polled({"Red": 0.5, "Blue": 0.4, "New": 0.1}),
            tactics=[("mine", "against", "New", 0.5)],
        )


def test_a_party_that_is_new_in_the_polls_has_a_line_and_a_stated_assumption():
    found = tables([("mine", "New", 20)], draws=polled({"Red": 0.5, "Blue": 0.4, "New": 0.1}))
    vote = found["totals"].query("method == 'flows' and party == 'New'")["vote_share"]
    assert vote.tolist() == pytest.approx([0.1, 0.2], abs=0.005)
    assert found["scenarios"]["notes"].str.contains("New: taken to stand in every seat").all()


def test_only_the_latest_elections_are_learned_from(monkeypatch):
    monkeypatch.setattr("hustings.seats.learned_tables._MOST_ELECTIONS", 2)
    seats = baseline().query("not is_carried_over")
    days = pd.to_datetime(["2010", "2014", "2018", "2022"])
    pairs = pd.concat(
        seats.assign(previous_date=earlier, election_date=later, previous_votes=seats["votes"] + n)
        for n, (earlier, later) in enumerate(pairwise(days), start=1)
    )
    learned = learned_tables(
        baseline=seats,
        pairs=pairs.assign(best_votes=pairs["votes"], previous_best_votes=pairs["previous_votes"]),
        groups=pd.DataFrame(columns=["seat_id"]),
        local=no_local_record(),
        parties=pd.DataFrame({"party": PARTIES, "kind": "main"}),
        blocs=pd.DataFrame(columns=["bloc", "party"]),
        interval=0.8,
        seed=0,
    )
    assert set(learned["backtests"]["election_date"]) == set(days[2:])
    assert "the latest 2 of 3 pairs" in " ".join(learned["notes"]["note"])
