"""What must hold of the hierarchical model for any input."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings import fit_flows
from hustings.flows.hierarchical.simulate import simulate_areas

CELLS = ["origin", "destination"]
quickly = settings(max_examples=40, deadline=None, derandomize=True)


@st.composite
def elections(draw):
    """Two results of any shape, unrelated or unchanged, with absent parties and groups."""
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    areas, voters = (
        draw(st.sampled_from([1, 2, 5, 30])),
        draw(st.sampled_from([2, 40, 5000, 10**7])),
    )
    evenness = draw(st.sampled_from([0.2, 1, 50]))

    def result(*choices):
        names = list(draw(st.sampled_from(choices)))
        shares = random.dirichlet([evenness] * len(names), areas)
        return pd.DataFrame(random.multinomial(voters, shares), columns=names)

    before, after = result("AB", "ABCDE"), result("AB", "BCF", "VWXYZ")
    if draw(st.booleans()):
        after = before.copy()
    # Two later options must win votes, or there is nothing to infer.
    after.iloc[0, :2] += 1
    before.iloc[0, 0] += 2
    if draw(st.booleans()):
        before, after = before[before > 0], after[after > 0]
    return before, after, pd.Series(random.integers(draw(st.integers(1, 4)), size=areas))


@quickly
@given(elections())
@pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")
def test_tables_are_not_negative_and_add_up_at_every_level(election):
    before, after, groups = election
    fit = fit_flows(before, after, groups=groups)
    assert fit.diagnostics["passed"].all()
    assert (fit.by_area["voters"] >= 0).all()
    assert (fit.draws["share"] >= 0).all()
    for side, result in zip(CELLS, (before, after), strict=True):
        margins = fit.by_area.pivot_table("voters", "area", side, aggfunc="sum")
        assert np.allclose(
            margins, result[margins.columns].fillna(0), atol=1e-8 * result.max(axis=None)
        )
        drawn = fit.draws.pivot_table("voters", "draw", side, aggfunc="sum")
        assert np.allclose(drawn, margins.sum())
    national = fit.matrix.groupby(CELLS)["voters"].sum()
    assert np.allclose(fit.by_area.groupby(CELLS)["voters"].sum(), national)
    assert np.allclose(fit.by_group.groupby(CELLS)["voters"].sum(), national)


@quickly
@given(elections())
@pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")
def test_predictions_are_shares_within_their_intervals(election):
    before, after, groups = election
    mean, lower, upper = fit_flows(before, after, groups=groups).predict_interval(
        before, groups, after.notna()
    )
    assert np.allclose(mean.sum(axis=1), 1)
    assert ((lower >= 0) & (lower <= mean) & (mean <= upper) & (upper <= 1)).all(axis=None)
    assert not upper.where(after.isna(), 0).any(axis=None)


@pytest.mark.parametrize("as_shares", [False, True])
def test_reordering_and_renaming_only_reorders_and_renames_the_answer(as_shares):
    areas = simulate_areas(100, area_effect=0.2, group_effect=0.2)
    before, after = areas.before, areas.after
    if as_shares:
        before, after = (side.div(side.sum(axis=1), axis=0) for side in (before, after))
    renamed = dict(zip("ABCD", "ZYXW", strict=True))
    before_again, after_again = (
        side.sample(frac=1, random_state=seed)
        .sample(frac=1, axis=1, random_state=seed)
        .rename(columns=renamed)
        for seed, side in enumerate((before, after))
    )
    fit = fit_flows(before, after, groups=areas.groups)
    again = fit_flows(before_again, after_again, groups=-areas.groups)

    for table, keys in {"matrix": CELLS, "by_area": ["area", *CELLS]}.items():
        expected = getattr(fit, table).replace(renamed).set_index(keys).sort_index()
        pd.testing.assert_frame_equal(getattr(again, table).set_index(keys).sort_index(), expected)
    pd.testing.assert_frame_equal(
        again.predict(before_again, -areas.groups),
        fit.predict(before, areas.groups).rename(columns=renamed),
        check_like=True,
    )


def test_the_seed_moves_the_draws_but_not_the_estimate():
    areas = simulate_areas(40)
    first, same, other = (fit_flows(areas.before, areas.after, seed=seed) for seed in (1, 1, 2))
    assert first.draws.equals(same.draws)
    assert not first.draws.equals(other.draws)
    assert np.allclose(first.matrix["share"], other.matrix["share"])


@pytest.mark.parametrize(
    ("areas", "jitter", "voters"),
    [(1, 0, 1000), (200, 0, 1000), (200, 0, 1), (500, 0.002, 1), (500, 0.002, 10**5)],
)
@pytest.mark.parametrize("later_names", ["ABC", "XYZ"])
def test_areas_that_are_all_alike_give_wide_intervals(areas, jitter, voters, later_names):
    noise = np.random.default_rng(0).normal(0, jitter, (2, areas, 3))
    noise -= noise.mean(axis=2, keepdims=True)
    before = pd.DataFrame(voters * (noise[0] + [0.4, 0.35, 0.25]), columns=list("ABC"))
    after = pd.DataFrame(voters * (noise[1] + [0.3, 0.4, 0.3]), columns=list(later_names))
    fit = fit_flows(before, after)
    assert fit.diagnostics["passed"].all()
    # Surveys say a good deal about parties that stood twice, and nothing about other options.
    least = 0.15 if later_names == "ABC" else 0.25
    assert (fit.matrix["share_upper"] - fit.matrix["share_lower"]).mean() > least


def test_parties_that_rise_and_fall_together_cannot_be_told_apart():
    areas = simulate_areas(500, voters=5000)
    before = areas.before.assign(C=areas.before["C"] * 0.4, E=areas.before["C"] * 0.6)
    matrix = fit_flows(before, areas.after).matrix
    widths = (matrix["share_upper"] - matrix["share_lower"]).groupby(matrix["origin"]).mean()
    assert widths[["C", "E"]].min() > 2 * widths[["A", "B", "D"]].max()
