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


def tables(votes=(), flows=(), draws=(), seats=None):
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
        scenario_votes=pd.DataFrame(votes, columns=VOTES),
        scenario_flows=pd.DataFrame(flows, columns=FLOWS),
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
    assert len(published) == 5 and set(pd.concat(published)) == {"mine"}


def test_no_results_give_only_a_note():
    assert list(tables(seats=baseline().iloc[:0])) == ["notes"]


def test_results_whose_parties_are_not_in_the_mapping_are_not_projected():
    found = tables([("mine", "Red", 45)], seats=baseline().replace({"Red": "A", "Blue": "B"}))
    assert list(found) == ["notes"] and "party_mapping.csv" in found["notes"]["note"].item()
