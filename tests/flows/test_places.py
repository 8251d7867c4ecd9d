"""Flows by kind of place, on simulated areas."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.hierarchical_places import WORLDS, by_third
from hustings import InputError, fit_flows
from hustings.flows.hierarchical.simulate import simulate_areas

WORLD = WORLDS["areas and councils differ"]
AREAS = simulate_areas(120, **WORLD)
PARTS = pd.DataFrame(np.random.default_rng(0).dirichlet(np.ones(3), 120), columns=list("xyz"))


@pytest.fixture(scope="module")
def fit():
    return fit_flows(AREAS.before, AREAS.after, groups=AREAS.groups, covariates=PARTS)


def test_a_planted_difference_is_found_and_the_census_is_what_finds_it():
    told, untold = (
        pd.concat(by_third(seed, 0.8, is_told, **WORLD) for seed in range(4)).query(
            "place == 'high' and origin == 'A' and destination == 'B'"
        )
        for is_told in (True, False)
    )
    assert told["is_distinct"].all()
    assert 0.6 < told["difference"].sum() / told["true_difference"].sum() < 1.1
    assert told["difference"].sum() > 1.5 * untold["difference"].sum()


def test_no_difference_is_claimed_where_there_is_none():
    cells = pd.concat(by_third(seed, 0, **WORLD) for seed in range(5))
    assert cells["is_distinct"].mean() < 0.01


@pytest.mark.parametrize(
    "places",
    [PARTS, PARTS.idxmax(axis="columns"), PARTS[:100].reindex(PARTS.index)],
    ids=["parts", "labels", "blanks"],
)
def test_places_add_up_to_the_whole(fit, places):
    table = fit.by_place(places)
    summed = table.groupby(["origin", "destination"])[["voters", "areas"]].sum()
    assert summed["voters"].to_numpy() == pytest.approx(fit.matrix["voters"].to_numpy())
    assert summed["areas"].to_numpy() == pytest.approx(120)
    assert table.groupby(["place", "origin"])["share"].sum().to_numpy() == pytest.approx(1)
    assert ("Unknown" in set(table["place"])) == places.isna().any(axis=None)


def test_one_place_is_the_whole_and_differs_from_nothing(fit):
    table = fit.by_place(pd.Series("everywhere", PARTS.index))
    ends = ["share", "share_lower", "share_upper"]
    assert table[ends].to_numpy() == pytest.approx(fit.matrix[ends].to_numpy(), abs=0.01)
    assert table["difference"].isna().all()
    assert not table["is_distinct"].any()


def test_places_must_cover_the_areas_with_parts_that_are_possible(fit):
    with pytest.raises(InputError, match="cannot be negative"):
        fit.by_place(-PARTS)
    with pytest.raises(InputError, match="places has no row"):
        fit.by_place(PARTS[:100])
    with pytest.raises(InputError, match="Give up to 500"):
        fit.by_place(pd.DataFrame(np.ones((120, 501))))
