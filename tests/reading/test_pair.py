"""Two tables are matched area by area, or refused; and a freak does not move the answer."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import hustings
from hustings import InputError
from tests.reading.dressing import simulated_pair

PARTIES = ["Red", "Blue", "Gold"]
ELECTIONS = simulated_pair(np.random.default_rng(2), areas=40, parties=3)
BEFORE, AFTER = (e.votes.set_axis(PARTIES, axis=1).rename_axis("ward") for e in ELECTIONS)
ROLLS = [election.roll for election in ELECTIONS]
EVERYONE = [
    v.assign(DNV=roll - v.sum(axis=1)) for v, roll in zip((BEFORE, AFTER), ROLLS, strict=True)
]
COUNCILS = np.repeat(["North", "South"], 20)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def assert_same_flows(fit, *clean, **options):
    expected = hustings.fit_flows(*clean, **options).matrix["share"]
    np.testing.assert_allclose(fit.matrix["share"], expected, atol=1e-6)


@pytest.mark.parametrize("title", ["Electorate", "Wahlberechtigte", "Voters", "Orodha"])
def test_a_roll_under_any_name_gives_the_non_voters(title):
    fit = hustings.fit_flows(BEFORE.assign(**{title: ROLLS[0]}), AFTER.assign(**{title: ROLLS[1]}))
    assert_same_flows(fit, *EVERYONE)


def test_a_party_that_wins_outright_everywhere_is_no_roll():
    fit = hustings.fit_flows(*(v.assign(Red=v.Red * 3 + v.Blue + v.Gold) for v in (BEFORE, AFTER)))
    assert list(fit.frame.origins) == PARTIES


def test_two_level_rivals_in_a_few_large_areas_are_both_parties():
    sizes = np.array([[31], [52], [44], [27], [63], [38]]) * 10_007
    shares = [0.505, 0.48, 0.015] + np.linspace(0, 0.005, 6)[:, None] * [1, -1, 0]
    before, after = (
        pd.DataFrame((s * sizes).round(), columns=PARTIES) for s in (shares, shares[::-1])
    )
    assert list(hustings.fit_flows(before, after).frame.origins) == PARTIES


def test_postal_votes_without_a_roll_are_left_out_and_named():
    sides = [v.assign(electorate=roll) for v, roll in zip((BEFORE, AFTER), ROLLS, strict=True)]
    for side in sides:
        side.loc["Postal"] = [300, 200, 100, 0]
    fit = hustings.fit_flows(*sides)
    assert_same_flows(fit, *EVERYONE)
    assert "no electorate" in fit.excluded["Postal"]


@pytest.mark.parametrize("before", [EVERYONE[0], BEFORE.assign(electorate=ROLLS[0])])
def test_non_voters_on_one_side_are_refused(before):
    for sides in ((before, AFTER), (AFTER, before)):
        with pytest.raises(InputError, match=r"counts non-voters.*--among-voters"):
            hustings.fit_flows(*sides)


def test_kinds_of_people_need_no_non_voters_of_their_own():
    people = pd.DataFrame({"Young": (ROLLS[1] * BEFORE.Red / BEFORE.sum(axis=1)).round()})
    fit = hustings.fit_flows(people.assign(Old=ROLLS[1] - people.Young), EVERYONE[1])
    assert "DNV" in fit.frame.destinations


def test_rows_without_names_match_only_if_they_are_as_many():
    before, after = (votes.reset_index(drop=True) for votes in (BEFORE, AFTER))
    assert_same_flows(hustings.fit_flows(before, after), BEFORE, AFTER)
    assert_same_flows(hustings.fit_flows(before, after.drop(7)), BEFORE, AFTER.drop(AFTER.index[7]))
    for unmatched in (after.drop(7).reset_index(drop=True), AFTER):
        with pytest.raises(InputError, match="have no names"):
            hustings.fit_flows(before, unmatched)


def test_codes_that_lost_their_zeros_still_match():
    codes = np.arange(40) * 301 + 1001
    before, after = BEFORE.set_axis([f"{code:05}" for code in codes]), AFTER.set_axis(codes)
    assert_same_flows(hustings.fit_flows(before, after[::-1]), BEFORE, AFTER)


def test_names_overrule_numbers_that_were_given_out_anew():
    before = BEFORE.reset_index().assign(Nr=range(1, 41))[["Nr", "ward", *PARTIES]]
    after = AFTER[::-1].reset_index().assign(Nr=range(1, 41))[["Nr", "ward", *PARTIES]]
    assert_same_flows(hustings.fit_flows(before, after), BEFORE, AFTER)


def test_an_area_may_be_named_by_two_columns_and_pooled_by_one():
    before, after = (
        votes.assign(ward=[f"Ward {n % 20}" for n in range(40)], council=COUNCILS).reset_index(
            drop=True
        )
        for votes in (BEFORE, AFTER)
    )
    for groups in ("council", before["council"], pl.Series(COUNCILS), list(COUNCILS)):
        fit = hustings.fit_flows(
            before, after.iloc[::-1, ::-1][[*PARTIES, "council", "ward"]], groups=groups
        )
        assert_same_flows(fit, BEFORE, AFTER, groups=COUNCILS)


def test_a_prediction_for_one_area_reads_its_columns_as_the_fit_did():
    before, after = (
        votes.assign(Jumla=votes.sum(axis=1), Orodha=roll)
        for votes, roll in zip((BEFORE, AFTER), ROLLS, strict=True)
    )
    predicted = hustings.fit_flows(before, after).predict(before[:1])
    np.testing.assert_allclose(predicted, hustings.fit_flows(*EVERYONE).predict(EVERYONE[0][:1]))


def test_regions_may_go_by_another_of_the_seats_names():
    seats = BEFORE.reset_index().assign(code=[f"E{n}" for n in range(40)])[
        ["code", "ward", *PARTIES]
    ]
    regions = pd.Series(COUNCILS, BEFORE.index)
    found, expected = (
        hustings.project_seats(table, {"Red": 40}, regions[::-1], simulations=100).totals
        for table in (seats, BEFORE)
    )
    pd.testing.assert_frame_equal(found, expected)


def test_a_party_s_name_may_carry_its_year():
    fit = hustings.fit_flows(BEFORE.add_suffix(" 2019"), AFTER.add_suffix(" votes 2024"))
    assert_same_flows(fit, BEFORE, AFTER)


def test_a_party_s_name_may_be_short_in_one_table():
    before = BEFORE.set_axis(["Lab", "Con", "LD"], axis=1)
    after = AFTER.set_axis(["The Labour Party", "Conservatives", "Liberal Democrats"], axis=1)
    fit = hustings.fit_flows(before, after)
    assert_same_flows(fit, BEFORE, AFTER)
    assert any("The Labour Party for Lab" in note for note in fit.notes)


@pytest.mark.parametrize(
    ("was", "now"),
    [("Green", "Green Left"), ("Labour", "Social Democratic and Labour Party"), ("L1", "L10")],
)
def test_a_party_with_a_longer_name_is_another_party(was, now):
    before, after = BEFORE.rename(columns={"Gold": was}), AFTER.rename(columns={"Gold": now})
    assert_same_flows(
        hustings.fit_flows(before, after), BEFORE, AFTER.rename(columns={"Gold": "Pink"})
    )


def test_a_number_that_describes_the_area_is_not_fitted():
    district = np.random.default_rng(0).integers(1, 9, 40) * 10
    fit = hustings.fit_flows(BEFORE.assign(Eneo=district), AFTER.assign(Eneo=district))
    assert_same_flows(fit, BEFORE, AFTER)
    homes = BEFORE.sum(axis=1) // 3
    with pytest.raises(InputError, match="Nyumba is the same in both"):
        hustings.fit_flows(BEFORE.assign(Nyumba=homes), AFTER.assign(Nyumba=homes))


def spoilt(table, change):
    table = table.copy()
    table.iloc[5] = change(table.iloc[5].to_numpy())
    return table


FREAKS = {
    "a total that jumps tenfold": lambda row: row * 10,
    "a slipped decimal point": lambda row: row * np.where(row == row[:3].max(), 10, 1),
    "a code for no figure": lambda row: [999_999, *row[1:]],
    "a count hardly begun": lambda row: [5, 1, 0, *row[3:]],
}


@pytest.mark.parametrize("freak", FREAKS)
@pytest.mark.parametrize("sides", [(BEFORE, AFTER), EVERYONE], ids=["voters", "everyone"])
def test_a_freak_is_named_and_does_not_move_the_flows(freak, sides):
    with pytest.warns(UserWarning, match=BEFORE.index[5]):
        fit = hustings.fit_flows(sides[0], spoilt(sides[1], FREAKS[freak]))
    assert list(fit.excluded.index) == [BEFORE.index[5]]
    assert_same_flows(fit, *(side.drop(BEFORE.index[5]) for side in sides))


def test_a_seat_with_a_wrong_figure_must_be_mended():
    seats = (BEFORE.div(BEFORE.sum(axis=1), axis=0) * 40_000).round()
    for table in (seats, seats.assign(Valid=seats.sum(axis=1))):
        slipped = spoilt(table, FREAKS["a slipped decimal point"])
        with pytest.raises(InputError, match=f"{BEFORE.index[5]} (has|adds up to)"):
            hustings.project_seats(slipped, {"Red": 40})


def test_a_remainder_a_rounding_error_below_zero_is_zero():
    shares = BEFORE.div(BEFORE.sum(axis=1), axis=0)
    assert (hustings.read_results(shares.assign(Other=-1.2e-16)).votes["Other"] == 0).all()


def test_a_party_stated_on_one_per_cent_is_not_on_the_whole_vote():
    projection = hustings.project_seats(BEFORE, {"Gold": 1}, simulations=100)
    assert projection.totals.at["Gold", "vote_share"] == pytest.approx(0.01, abs=1e-4)
