from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hustings
from tests.seats.worlds import BLOCS, PARTIES, TARGET, last_result, vote_of, voter_groups

PREVIOUS = last_result()
REGIONS = pd.Series(np.resize(["north", "south", "west"], len(PREVIOUS)), PREVIOUS.index)


def project(previous=PREVIOUS, targets=TARGET, **settings):
    return hustings.project_seats(previous, targets, **{"simulations": 500} | settings)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(1, 40), st.integers(2, 7), st.integers(0, 10_000), st.booleans())
def test_any_country_gets_proper_shares_that_add_up_to_the_target(seats, parties, seed, grouped):
    generator = np.random.default_rng(seed)
    previous = pd.DataFrame(generator.gamma(0.7, 1000, (seats, parties)) + 1)
    previous = previous.mask((generator.random(previous.shape) < 0.2) & (previous.columns > 1))
    stands = (generator.random(previous.shape) < 0.8) | (previous.columns < 2)
    some_outcome = pd.DataFrame(generator.gamma(0.7, 1, previous.shape) * stands)
    target = vote_of(some_outcome.div(some_outcome.sum(axis=1), axis=0), previous)
    groups = pd.DataFrame(generator.dirichlet([1, 1, 1], seats)) if grouped else None

    projection = project(previous, target, standing=pd.DataFrame(stands), groups=groups)

    shares, chances = projection.shares, projection.win_probability
    np.testing.assert_allclose(vote_of(shares, previous), target, atol=1e-6)
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    assert not shares.to_numpy()[~stands].any() and not chances.to_numpy()[~stands].any()
    ordered = np.stack([0 * shares, projection.share_lower, shares, projection.share_upper])
    assert (np.diff(ordered, axis=0) >= 0).all() and ordered.max() <= 1
    assert (projection.seat_draws.sum(axis=1) == seats).all()


@pytest.mark.parametrize(
    ("method", "expected"),
    [("uniform_swing", [0.5, 0.1]), ("proportional_swing", [0.45, 0.15])],
)
def test_the_textbook_swings(method, expected):
    previous = pd.DataFrame({"A": [60, 20], "B": [40, 80]})
    projection = project(previous, {"A": 30, "B": 70}, method=method)
    np.testing.assert_allclose(projection.shares["A"], expected)


def test_each_region_meets_its_own_target():
    targets = pd.DataFrame([[50, 20, 20, 10], [20, 50, 20, 10], [30, 30, 40, None]])
    targets = targets.set_axis(["west", "north", "south"]).set_axis(PARTIES, axis=1)
    shares = project(targets=targets, regions=REGIONS).shares
    for region, target in targets.fillna(0).iterrows():
        inside = region == REGIONS
        np.testing.assert_allclose(
            vote_of(shares[inside], PREVIOUS[inside]), target / 100, atol=1e-6
        )


def test_the_order_of_rows_and_columns_does_not_matter():
    groups = voter_groups()
    plain = project(groups=groups, blocs=BLOCS).shares
    shuffled = project(PREVIOUS.iloc[::-1, ::-1], 100 * TARGET[::-1], groups=groups, blocs=BLOCS)
    pd.testing.assert_frame_equal(shuffled.shares.loc[plain.index, PARTIES], plain)


def test_blocs_may_be_written_three_ways():
    by_party = {"Red": "left", "Gold": "left", "Blue": "right", "Teal": "right"}
    expected = project(blocs=BLOCS).shares
    for blocs in (by_party, pd.Series(by_party), {"left": BLOCS[0], "right": BLOCS[1]}):
        pd.testing.assert_frame_equal(project(blocs=blocs).shares, expected)


def test_a_party_that_stands_down_helps_its_ally_most():
    standing = pd.DataFrame(True, PREVIOUS.index, PARTIES)
    standing.loc["seat 0", "Gold"] = False
    with_blocs, without = (project(standing=standing, blocs=b).shares for b in (BLOCS, None))
    usual_with, usual_without = (project(blocs=b).shares for b in (BLOCS, None))
    gain_with, gain_without = with_blocs - usual_with, without - usual_without
    assert gain_with.loc["seat 0", "Red"] > gain_without.loc["seat 0", "Red"] + 0.01


def test_pooled_candidates_win_only_if_the_largest_does():
    previous = pd.DataFrame({"Red": [35, 35], "Blue": [15, 15], "Others": [50, 50]})
    largest = pd.DataFrame({"Others": [15, 48]})
    projection = project(previous, previous.sum(), largest=largest)
    assert projection.winners.tolist() == ["Red", "Others"]
    assert projection.win_probability["Others"].round().tolist() == [0, 1]


def test_a_first_term_member_outruns_a_successor():
    previous = pd.DataFrame({"Red": [55] * 3, "Blue": [45] * 3})
    incumbents = pd.DataFrame({"Red": [0, 2, 1]})
    shares = project(previous, previous.sum(), incumbents=incumbents).shares["Red"]
    assert shares[0] < shares[1] < shares[2]


def test_a_new_party_stands_everywhere():
    projection = project(targets=pd.concat([0.9 * TARGET, pd.Series({"New": 0.1})]))
    assert projection.shares["New"].between(0.03, 0.2).all()
    assert projection.notes == ("New: new, with no geography of its own.",)


def test_a_party_new_to_a_region_stands_throughout_it():
    previous = PREVIOUS.assign(Teal=PREVIOUS["Teal"].where(REGIONS == "west"))
    targets = pd.DataFrame(dict.fromkeys(REGIONS, TARGET)).T
    assert (project(previous, targets, regions=REGIONS).shares["Teal"] > 0).all()


def test_where_a_party_did_not_stand_the_groups_suggest_its_strength():
    groups, previous = voter_groups(), PREVIOUS.copy()
    previous["Teal"] = previous.sum(axis=1) * groups["rural"] ** 2 / 2
    absent = previous.index[::3]
    previous.loc[absent, "Teal"] = np.nan
    shares = project(previous, standing=PREVIOUS > 0, groups=groups).shares
    assert shares.loc[absent, "Teal"].corr(groups.loc[absent, "rural"]) > 0.8


def test_parties_left_out_share_what_remains_but_a_regional_one_keeps_its_vote():
    previous = PREVIOUS.assign(Isles=PREVIOUS["Red"].iloc[:15])
    last = previous.sum() / previous.sum().sum()
    projection = project(previous, {"Red": 45, "Blue": 35})
    vote = projection.totals["vote_share"]
    assert vote[["Red", "Blue", "Isles"]].tolist() == pytest.approx([0.45, 0.35, last["Isles"]])
    assert vote["Gold"] / vote["Teal"] == pytest.approx(last["Gold"] / last["Teal"])
    assert [note.split(":")[0] for note in projection.notes] == ["Isles", "Gold, Teal"]


def test_a_forecast_spreads_the_seats_as_projecting_each_draw_would():
    swing = np.random.default_rng(0).normal(0, 0.05, 2000)
    draws = pd.DataFrame(TARGET.to_numpy() + np.outer(swing, [1, -1, 0, 0]), columns=PARTIES)
    draws = draws[(draws > 0).all(axis=1)]
    together = project(targets=SimpleNamespace(draws=draws), simulations=4000).seat_draws["Red"]
    spaced = draws.sort_values("Red").iloc[40::80]
    apart = pd.concat(project(targets=draw).seat_draws["Red"] for _, draw in spaced.iterrows())
    assert together.std() > 2 * project().seat_draws["Red"].std()
    np.testing.assert_allclose(
        together.quantile([0.1, 0.5, 0.9]), apart.quantile([0.1, 0.5, 0.9]), atol=3
    )


def test_seats_of_one_region_err_together():
    # Blue can win only in the marginal seats, so its total shows how they move.
    previous = pd.DataFrame({"Red": [50] * 100 + [95] * 300, "Blue": [50] * 100 + [5] * 300})
    scattered, adjacent = pd.Series(np.arange(400) % 4), pd.Series(np.arange(400) // 100)
    spreads = [
        project(previous, previous.sum(), regions=regions, simulations=4000)
        .seat_draws["Blue"]
        .std()
        for regions in (scattered, adjacent)
    ]
    assert np.sqrt(100 / 4) < spreads[0] < 0.9 * spreads[1]


def test_a_majority_counts_seats_outside_the_projection():
    narrow = pd.Series([0.36, 0.30, 0.18, 0.16], index=PARTIES)
    projection = project(targets=narrow, other_seats=30)
    assert projection.majority == 91
    chance = (projection.seat_draws["Red"] >= 91).mean()
    assert projection.totals.loc["Red", "majority_probability"] == chance
    assert chance < project(targets=narrow).totals.loc["Red", "majority_probability"]


def test_the_seed_fixes_the_result():
    first, again, other = (project(seed=seed).win_probability for seed in (1, 1, 2))
    assert first.equals(again) and not first.equals(other)


def test_a_notebook_shows_party_names_as_text():
    name = "<script>alert(1)</script>"
    projection = project(PREVIOUS.rename(columns={"Teal": name}), TARGET.drop("Teal"))
    page = projection._repr_html_()
    assert "<script>" not in page
    assert page.count("&lt;script&gt;") == 3  # in the table, what was read, and a note
    assert "A majority is 76" in repr(projection)


def with_cell(value):
    previous = PREVIOUS.astype(object)
    previous.loc["seat 3", "Blue"] = value
    return previous


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"previous": with_cell(-5)}, "row seat 3: Blue is -5"),
        ({"previous": with_cell("lots")}, 'row seat 3: Blue is "lots"'),
        ({"previous": PREVIOUS.rename({"seat 1": "seat 0"})}, "repeated area: seat 0"),
        ({"previous": PREVIOUS.mul(PREVIOUS.index != "seat 9", axis=0)}, "no votes in seat 9"),
        ({"previous": PREVIOUS[["Red"]], "targets": {"Red": 1}}, "at least two options"),
        ({"previous": PREVIOUS.iloc[:0]}, "a row for each area"),
        ({"targets": {"Whig": 40, "Tory": 60}}, "names none of the parties"),
        ({"targets": {"Red": -3, "Blue": 60}}, "Red is -3"),
        ({"targets": 0.4}, "Give a Series of shares"),
        ({"regions": 3}, "a label for each row"),
        ({"other_seats": -1}, "from zero up"),
        ({"targets": pd.DataFrame([TARGET, TARGET])}, "`regions` must give"),
        (
            {"targets": TARGET.to_frame("north").T, "regions": REGIONS},
            "no row for the region south",
        ),
        ({"regions": REGIONS.iloc[1:]}, "regions has no row for seat 0"),
        ({"groups": voter_groups().iloc[:-1]}, "groups has no row for seat 149"),
        ({"standing": (PREVIOUS > 0).assign(Red=REGIONS == "west")}, "Red cannot have 40.0%"),
        ({"standing": (PREVIOUS > 0).mul(PREVIOUS.index != "seat 2", axis=0)}, "stands in seat 2"),
        ({"standing": (PREVIOUS > 0).add_prefix("x")}, "standing needs a column per party"),
        ({"largest": 2 * PREVIOUS}, "same units"),
        ({"blocs": ["Red", "Gold"]}, "lists of parties"),
        ({"evidence": [PREVIOUS]}, "pairs of DataFrames"),
        ({"evidence": [(PREVIOUS, last_result(prefix="ward"))]}, "No area has votes in both"),
        ({"method": "magic"}, "Use one of: flows"),
        ({"simulations": 10**9}, "from 100 to 200,000"),
        ({"interval": 80}, "as a fraction"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(hustings.InputError, match=message):
        project(**arguments)


def test_a_target_below_what_unopposed_seats_give_is_refused():
    previous = pd.DataFrame({"Red": [100, 50], "Blue": [None, 30], "Gold": [None, 20]})
    with pytest.raises(hustings.InputError, match=r"Red cannot have 30\.0%"):
        project(previous, {"Red": 30, "Blue": 35, "Gold": 35}, standing=previous > 0)
