"""Rows that are no area, and figures that are none, do not become archetypes."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from hustings import InputError, fit_archetypes
from hustings.archetypes import simulate_mixtures

PROFILES = [[60, 10, 30, 90_000], [25, 35, 20, 55_000], [15, 15, 65, 30_000]]
CENSUS = pd.DataFrame(
    np.random.default_rng(0).dirichlet([1, 1, 1], 40) @ PROFILES,
    pd.Index([f"Area {n}" for n in range(40)], name="area"),
    ["graduates", "retired", "renters", "income"],
).round(1)


def with_cells(column, values):
    census = CENSUS.copy()
    census.iloc[: len(values), census.columns.get_loc(column)] = values
    return census


@pytest.mark.parametrize(
    "census",
    [
        CENSUS.mul(np.arange(40) > 0, axis=0),
        with_cells("income", [CENSUS["income"].iloc[0] * 10]),
        with_cells("renters", [CENSUS["renters"].iloc[0] / 100]),
    ],
    ids=["empty", "a digit too many", "a fraction among per cents"],
)
def test_a_freak_area_is_named_and_left_out(census):
    with pytest.warns(UserWarning, match="left out the row Area 0"):
        fit = fit_archetypes(census, k=3)
    pd.testing.assert_frame_equal(fit.profiles, fit_archetypes(CENSUS[1:], k=3).profiles)


@pytest.mark.parametrize("codes", [[-1], [-999, -888], [-666666666, -999999999], [9999999]])
def test_a_code_for_no_figure_is_refused(codes):
    with pytest.raises(InputError, match=f"row Area 0: income is {codes[0]}.*stands for a gap"):
        fit_archetypes(with_cells("income", codes))


def test_a_polars_census_is_named_by_its_column_of_areas():
    fit = fit_archetypes(pl.DataFrame(CENSUS.reset_index().to_dict("list")), k=3)
    pd.testing.assert_frame_equal(fit.weights, fit_archetypes(CENSUS, k=3).weights)


def test_the_end_of_a_tail_that_reaches_nothing_is_no_freak():
    census = simulate_mixtures(500, 5, 30, noise=6, seed=2).census
    assert len(fit_archetypes(census, k=5).weights) == len(census)
