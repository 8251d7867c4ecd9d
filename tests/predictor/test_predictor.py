"""The area predictor, on simulated areas and on real wards."""

import numpy as np
import pandas as pd
import pytest

from benchmarks.predictor_wards import reference_score
from hustings import InputError, fit_flows, fit_predictor
from hustings.flows.hierarchical.simulate import simulate_areas
from hustings.predictor.mixed import fit_mixed, group_effects
from tests.shared_data import needs_real_data


def shares_of(votes):
    return votes.div(votes.sum(axis="columns"), axis="index")


AREAS = simulate_areas(800, area_effect=0.15, group_effect=0.3)
ACTUAL = shares_of(AREAS.after)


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
    actual, is_seen = shares_of(areas.after), degrees.index % 2 == 0
    told, untold = (held_out(is_seen, areas, covariates=each)[0] for each in (degrees, None))
    assert rmse(told, actual) < 0.7 * rmse(untold, actual)


def test_areas_without_a_covariate_cost_the_others_little_and_its_units_do_not_matter():
    degrees = pd.DataFrame({"degrees": np.random.default_rng(0).uniform(0.1, 0.6, size=300)})
    areas = simulate_areas(300, pull=np.exp(degrees.to_numpy() * [3, 0, 0, 0]))
    actual, is_seen = shares_of(areas.after), degrees.index % 2 == 0
    with pytest.warns(UserWarning, match="covariates has blanks"):
        told, in_per_cent = (
            held_out(
                is_seen,
                areas,
                covariates=unit * degrees[degrees.index % 5 > 0].reindex(degrees.index),
            )[0]
            for unit in (1, 100)
        )
    untold, has_one = held_out(is_seen, areas)[0], told.index % 5 > 0
    assert rmse(told[has_one], actual) < 0.7 * rmse(untold[has_one], actual)
    assert rmse(told[~has_one], actual) < 1.1 * rmse(untold[~has_one], actual)
    pd.testing.assert_frame_equal(told, in_per_cent)
    with pytest.raises(InputError, match="degrees must be a number"):
        held_out(is_seen, areas, covariates=degrees.astype(object).mask(degrees > 0.5, "many"))


def test_joint_draws_hold_a_total_when_only_five_whole_groups_are_seen():
    hits = []
    for seed in range(15):
        areas = simulate_areas(500, seed=seed, area_effect=0.15, group_effect=0.3)
        predict = fit_predictor(areas.before[:100], areas.after[:100], areas.groups)
        draws = predict.draws(areas.before[100:], areas.groups, seed=seed)
        lower, upper = draws.groupby("draw").mean().quantile([0.1, 0.9]).to_numpy()
        actual = shares_of(areas.after[100:]).mean()
        hits.append(actual.between(lower, upper))
    assert 0.68 < np.mean(hits) < 0.92
    assert draws.sum(axis="columns").to_numpy() == pytest.approx(1)
    mean = predict(areas.before[100:], areas.groups)[0]
    assert draws.mean().to_numpy() == pytest.approx(mean.mean().to_numpy(), abs=0.005)


def test_a_region_is_learned_and_one_that_was_not_seen_errs_as_a_whole():
    regions = pd.Series(np.arange(600) // 100)
    pull = np.exp(np.random.default_rng(0).normal(0, 0.4, (6, 4)))[regions]
    areas = simulate_areas(600, pull=pull)
    actual, is_seen = shares_of(areas.after), (regions.index % 2 == 0) & (regions < 5)
    predict = fit_predictor(areas.before[is_seen], areas.after[is_seen], regions=regions)
    told = predict(areas.before[~is_seen][:250], regions=regions)[0]
    assert rmse(told, actual) < 0.5 * rmse(held_out(is_seen, areas)[0][:250], actual)
    seen, unseen = (
        predict.draws(areas.before[regions == region], regions=regions).groupby("draw").mean().std()
        for region in (0, 5)
    )
    assert (unseen > 3 * seen).all()
    with pytest.raises(InputError, match="as groups"):
        fit_predictor(areas.before, areas.after, regions=regions.index.to_series())


@pytest.mark.parametrize(("whole", "decimals"), [(1, 3), (100, 1), (100, 12)])
def test_areas_given_as_shares_are_of_the_usual_size_however_they_are_written(whole, decimals):
    areas = simulate_areas(400, area_effect=0.03, voters=600)  # so that size matters
    predict = fit_predictor(areas.before[:300], areas.after[:300])
    fractions = shares_of(areas.before[300:])
    written = predict((whole * fractions).round(decimals))
    for found, expected in zip(written, predict(fractions), strict=True):
        pd.testing.assert_frame_equal(found, expected, atol=0.002)


def test_a_prediction_names_what_it_cannot_use():
    before = AREAS.before[:30]
    predict = fit_predictor(before, AREAS.after[:30])
    with pytest.warns(UserWarning, match="standing: not used.*Q"):
        predict(before, standing=pd.DataFrame({"Q": False}, before.index))
    with pytest.raises(InputError, match="standing, row 0: A is no"):
        predict(before, standing=pd.DataFrame({"A": "no"}, before.index))
    with pytest.raises(InputError, match=r"count is 2\.5"):
        predict.draws(before, count=2.5)
    with pytest.raises(InputError, match="seed is -1"):
        predict.draws(before, seed=-1)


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
    assert score["rmse"] < 2.6
    assert 0.75 < score["covered"] < 0.85
