"""The area predictor, on simulated areas and on real wards."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.predictor_wards import reference_score
from hustings import fit_flows, fit_predictor
from hustings.flows.hierarchical.simulate import simulate_areas
from hustings.predictor.mixed import fit_mixed, group_effects
from tests.shared_data import needs_real_data

AREAS = simulate_areas(800, area_effect=0.15, group_effect=0.3)
ACTUAL = AREAS.after.div(AREAS.after.sum(axis="columns"), axis="index")


def held_out(is_seen, areas=AREAS, **settings):
    predict = fit_predictor(areas.before[is_seen], areas.after[is_seen], **settings)
    covariates = settings.get("covariates")
    return predict(areas.before[~is_seen], settings.get("groups"), covariates=covariates)


def rmse(predicted, actual=ACTUAL):
    return np.sqrt(((predicted - actual.loc[predicted.index]) ** 2).mean(axis=None))


@pytest.mark.parametrize("split", [ACTUAL.index % 2, AREAS.groups % 2], ids=["areas", "groups"])
def test_intervals_hold_for_unseen_areas_and_unseen_groups(split):
    mean, lower, upper = held_out(np.asarray(split == 0), groups=AREAS.groups)
    actual = ACTUAL.loc[mean.index]
    assert mean.sum(axis="columns").to_numpy() == pytest.approx(1)
    assert 0.72 < ((lower <= actual) & (actual <= upper)).mean(axis=None) < 0.88


def test_it_learns_what_a_group_did():
    is_seen = ACTUAL.index % 2 == 0
    assert rmse(held_out(is_seen, groups=AREAS.groups)[0]) < 0.7 * rmse(held_out(is_seen)[0])


def test_it_learns_what_a_covariate_does():
    degrees = pd.DataFrame({"degrees": np.random.default_rng(0).normal(size=300)})
    areas = simulate_areas(300, pull=np.exp(degrees.to_numpy() * [0.4, 0, 0, 0]))
    actual, is_seen = areas.after.div(areas.after.sum(axis=1), axis=0), degrees.index % 2 == 0
    told, untold = (held_out(is_seen, areas, covariates=each)[0] for each in (degrees, None))
    assert rmse(told, actual) < 0.7 * rmse(untold, actual)


def test_a_flow_fit_predicts_as_the_predictor_does():
    before, after, groups = AREAS.before[:60], AREAS.after[:60], AREAS.groups
    alone = fit_predictor(before, after, groups)(AREAS.before, groups)[0]
    with_flows = fit_flows(before, after, groups=groups).predict(AREAS.before, groups)
    pd.testing.assert_frame_equal(alone, with_flows)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [1, 2])
def test_a_few_areas_give_wider_intervals_than_many(count):
    few, many = (held_out(ACTUAL.index < seen) for seen in (count, 200))
    assert (few[2] - few[1]).mean(axis=None) > (many[2] - many[1]).mean(axis=None)


def test_intervals_still_hold_when_only_fifteen_areas_are_seen():
    hits = []
    for first in range(12):
        mean, lower, upper = held_out(ACTUAL.index % 54 == first)
        actual = ACTUAL.loc[mean.index]
        hits.append(((lower <= actual) & (actual <= upper)).mean(axis=None))
    assert 0.72 < np.mean(hits) < 0.88


def test_the_mixed_model_is_the_ridge_regression_that_it_stands_for(monkeypatch):
    monkeypatch.setattr("hustings.predictor.mixed.UPDATES", 1)
    random, starts = np.random.default_rng(0), np.array([0, 4, 5, 12])
    x, y = random.normal(size=(12, 3)), random.normal(size=12)
    z = np.column_stack([np.ones(12), random.normal(size=12)])
    group = np.repeat(np.eye(3), np.diff(starts), axis=0)
    design = np.hstack([x, (group[:, :, None] * z[:, None]).reshape(12, -1)])

    def solve(rows):
        penalty = np.diag([2, 2, 2, *[10, 1] * 3])
        return np.linalg.solve(design[rows].T @ design[rows] + penalty, y[rows] @ design[rows])

    fit = fit_mixed(x, z, y, starts)
    effects = group_effects(z, y - x @ fit.fixed, starts, fit.group_precision)
    assert np.append(fit.fixed, effects) == pytest.approx(solve(np.arange(12)))
    refitted = [y[row] - design[row] @ solve(np.arange(12) != row) for row in range(12)]
    assert fit.loo_residuals == pytest.approx(refitted)


@needs_real_data
def test_held_out_wards_are_predicted_with_intervals_that_hold():
    score = reference_score()
    assert score["predictor"] < 2.6
    assert 0.75 < score["covered"] < 0.85
