"""What wards and by-elections show of seats, in a country where the truth is known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import hustings
from hustings.seats import Evidence, Parliament, learn_swing
from hustings.seats.history import LocalRecord
from hustings.seats.priors import UNINFORMED_MODEL
from hustings.seats.terms import Term
from tests.seats.worlds import (
    TARGET,
    last_result,
    no_local_record,
    rural_surge,
    shares_of,
    vote_of,
    voter_groups,
    with_noise,
)

BEGAN, EARLY, LATE = "2020-05-01", "2020-06-01", "2023-05-01"
PREVIOUS, CENSUS = last_result(), voter_groups()
SEAT_OF = pd.Series(np.repeat(PREVIOUS.index, 4), [f"ward {n}" for n in range(4 * len(PREVIOUS))])
OVERLAPS = pd.DataFrame({"area_id": SEAT_OF.index, "seat_id": SEAT_OF, "share_of_seat": 0.25})
WARD_CENSUS = with_noise(CENSUS.loc[SEAT_OF].set_axis(SEAT_OF.index), 0.08, 1)
WARDS = with_noise(shares_of(PREVIOUS).loc[SEAT_OF].set_axis(SEAT_OF.index), 0.03, 2)
SURGED = with_noise(rural_surge(WARDS, WARD_CENSUS), 0.02, 3)


def parliament(wards, **more):
    known = {"overlaps": OVERLAPS, "ward_census": WARD_CENSUS, "seat_census": CENSUS}
    return Parliament(PREVIOUS, BEGAN, wards, **known | more)


def signal(found, name):
    rows = found.signals[found.signals["signal"] == name]
    return rows.pivot(index="seat_id", columns="party", values="value").reindex_like(PREVIOUS)


def project(target=TARGET, **settings):
    return hustings.project_seats(PREVIOUS, target, simulations=200, **settings)


def gold_takes(seat):
    result = pd.DataFrame({"Red": 20, "Blue": 20, "Gold": 55, "Teal": 5}, index=[seat])
    return PREVIOUS.loc[["seat 0"]].set_axis([seat]), result


def test_a_surge_in_rural_wards_is_carried_to_rural_seats():
    truth, found = rural_surge(PREVIOUS, CENSUS), parliament({EARLY: WARDS, LATE: SURGED})
    plain, informed = (
        (project(vote_of(truth, PREVIOUS), signals=signals).shares - truth).abs().mean(axis=None)
        for signals in (None, found.signals)
    )
    assert informed < 0.6 * plain


def test_an_even_swing_in_wards_shows_no_kind_of_place():
    even = with_noise(shares_of(WARDS * [1, 0.7, 1, 2]), 0.02, 3)
    found, surge = (parliament({EARLY: WARDS, LATE: after}) for after in (even, SURGED))
    sizes = [signal(each, "kind_of_place")["Teal"].std() for each in (found, surge)]
    assert sizes[0] < 0.1 * sizes[1]


def test_a_swing_half_as_large_as_the_wards_has_about_half_their_pattern():
    signals = parliament({BEGAN: WARDS, LATE: SURGED}).signals.query("signal == 'kind_of_place'")
    before, after = (
        vote_of(shares, PREVIOUS) for shares in (shares_of(PREVIOUS), rural_surge(PREVIOUS, CENSUS))
    )

    def pattern(target):
        informed, plain = (project(target, signals=x).shares["Teal"] for x in (signals, None))
        return (np.sqrt(informed) - np.sqrt(plain)).std()

    half, whole, double = (pattern(before + part * (after - before)) for part in (0.5, 1, 2))
    assert [half / whole, double / whole] == pytest.approx([0.5, 1], abs=0.15)


def test_the_group_that_moved_in_wards_moves_in_the_flows():
    found, target = parliament({EARLY: WARDS, LATE: SURGED}), vote_of(SURGED, WARDS)
    gaps = []
    for signals in (None, found.signals):
        flows = project(target, groups=CENSUS, signals=signals).group_flows
        to_teal = flows.query("origin == 'Blue' and destination == 'Teal'").set_index("voter_group")
        gaps.append(to_teal.loc["rural", "share"] - to_teal.loc["young", "share"])
    assert abs(gaps[0]) < 0.1 and gaps[1] == pytest.approx(0.4, abs=0.12)


def test_changes_in_a_row_add_up_and_one_begun_before_the_election_counts_in_part():
    def size(wards):
        return signal(parliament(wards), "kind_of_place")["Teal"].std()

    whole = size({BEGAN: WARDS, LATE: SURGED})
    in_steps = size({BEGAN: WARDS, "2021-11-01": (WARDS + SURGED) / 2, LATE: SURGED})
    assert in_steps == pytest.approx(whole, rel=0.15)
    assert size({"2017-05-01": WARDS, LATE: SURGED}) == pytest.approx(whole / 2, rel=0.1)


def test_a_change_mostly_before_the_general_election_is_no_evidence():
    stale = parliament({"2016-05-01": WARDS, "2021-05-01": SURGED})
    assert not stale.evidence and "kind_of_place" not in set(stale.signals["signal"])


def test_a_backtest_sees_no_ward_from_its_polling_day_or_later():
    days = pd.to_datetime(["2019-05-01", "2022-05-01", "2024-05-01", "2025-05-01"])
    results = pd.concat(
        dict.fromkeys(days, WARDS.stack()), names=["election_date", "ward_id", "party"]
    )
    record = LocalRecord(**no_local_record() | {"results": results.reset_index(name="share")})
    evidence = record.parliament(PREVIOUS, pd.Timestamp(BEGAN), ended=days[2]).evidence
    assert [item.name for item in evidence] == ["2019-05-01 to 2022-05-01"]


@pytest.mark.parametrize("census", [{}, {"ward_census": None}])
def test_a_party_that_sweeps_a_seats_wards_gains_there(census):
    swept = shares_of(WARDS.assign(Gold=WARDS["Gold"].mask(SEAT_OF == "seat 7", 1.5)))
    found = parliament({LATE: swept}, **census)
    gain = project(signals=found.signals).shares["Gold"] - project().shares["Gold"]
    assert gain.idxmax() == "seat 7" and 0.02 < gain.max() < 0.1


def test_about_half_of_a_by_election_gain_lasts_and_is_less_certain():
    found = Parliament(PREVIOUS, BEGAN, by_elections=gold_takes("seat 0"))
    plain, informed = project(), project(signals=found.signals)
    before, after = (each.shares.loc["seat 0", "Gold"] for each in (plain, informed))
    assert 0.3 < (after - before) / (0.55 - before) < 0.6
    widths = [(p.share_upper - p.share_lower).loc["seat 0", "Gold"] for p in (plain, informed)]
    assert widths[1] > 1.5 * widths[0]


def test_a_by_election_adds_nothing_if_held_or_if_the_swing_has_caught_up():
    before, gained = gold_takes("seat 0")
    held = gained.assign(**{before.idxmax(axis=1).item(): 500})
    assert Parliament(PREVIOUS, BEGAN, by_elections=(before, held)).signals.empty
    signals = Parliament(PREVIOUS, BEGAN, by_elections=(before, gained)).signals
    landslide = {"Red": 10, "Blue": 10, "Gold": 75, "Teal": 5}
    pd.testing.assert_frame_equal(
        project(landslide, signals=signals).shares, project(landslide).shares
    )


@pytest.mark.parametrize(
    "votes",
    [{"Red": 40, "Blue": 60, "Gold": 130}, {"RED": 40, "blue": 60, "Gold": 130}, {"Gold": 9}],
)
def test_a_lone_by_election_is_not_mistaken_for_per_cents_or_refused(votes):
    found = Parliament(PREVIOUS, BEGAN, by_elections=(PREVIOUS, pd.DataFrame(votes, ["seat 0"])))
    rise = votes["Gold"] / sum(votes.values()) - shares_of(PREVIOUS).loc["seat 0", "Gold"]
    assert found.signals["value"].tolist() == pytest.approx([rise])


def test_a_new_partys_by_election_win_is_not_given_to_the_runner_up():
    before, result = gold_takes("seat 0")
    found = Parliament(PREVIOUS, BEGAN, by_elections=(before, 100 * result.assign(Pink=150)))
    assert found.signals.set_index("party")["value"].to_dict() == pytest.approx({"Pink": 0.6})


def test_a_by_election_on_old_boundaries_counts_by_the_part_of_each_seat_that_voted():
    overlaps = pd.DataFrame(
        {"area_id": "old", "seat_id": ["seat 1", "seat 2"], "share_of_seat": [0.8, 0.2]}
    )
    found = Parliament(PREVIOUS, BEGAN, overlaps=overlaps, by_elections=gold_takes("old"))
    rise = 0.55 - shares_of(PREVIOUS).loc["seat 0", "Gold"]
    expected = {"seat 1": 0.8 * rise, "seat 2": 0.2 * rise}
    assert signal(found, "by_election")["Gold"].dropna().to_dict() == pytest.approx(expected)


def test_a_signals_weight_is_learned_from_a_general_election():
    signals = parliament({EARLY: WARDS, LATE: SURGED}).signals
    known = {**UNINFORMED_MODEL.coefficients, Term("kind_of_place"): 0.7}
    after = project(signals=signals, model=replace(UNINFORMED_MODEL, coefficients=known)).shares
    evidence = Evidence(PREVIOUS, with_noise(after, 0.005, 0), signals=signals)
    learned = learn_swing([evidence], prior=UNINFORMED_MODEL).coefficients
    weights = [learned[Term(name)] for name in ("kind_of_place", "own_wards")]
    assert weights == pytest.approx([0.7, 0], abs=0.06)


def test_wards_are_read_like_any_result():
    counts = {EARLY: (1000 * WARDS).round(), LATE: (1000 * SURGED).round()}
    untidy = {
        day: votes.rename(columns=str.upper).assign(Total=votes.sum(axis=1))
        for day, votes in counts.items()
    }
    with pytest.warns(UserWarning, match="Total"):
        pd.testing.assert_frame_equal(parliament(untidy).signals, parliament(counts).signals)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"began": "last July"}, "not a date"),
        ({"wards": {"04/05/2023": WARDS}}, "Write it as 2024-07-04"),
        ({"overlaps": OVERLAPS.drop(columns="seat_id")}, "a column named seat_id"),
        ({"overlaps": OVERLAPS.assign(share_of_seat=25)}, "Give a fraction"),
        ({"ward_census": pd.concat([WARD_CENSUS] * 2)}, "ward_census .* twice"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, message):
    with pytest.raises(hustings.InputError, match=message):
        len(replace(parliament({LATE: WARDS}), **changes).signals)


def test_signals_of_another_shape_are_refused():
    with pytest.raises(hustings.InputError, match="signals needs seat_id"):
        project(signals=PREVIOUS)
