"""The fast path against the density that PyMC states."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

from hustings import fit_flows
from hustings.flows.hierarchical.constants import LEARNED
from hustings.flows.hierarchical.density import build_model
from hustings.flows.hierarchical.geography import read_geography
from hustings.flows.hierarchical.hypotheses import pose
from hustings.flows.hierarchical.laplace import find_modes
from hustings.flows.hierarchical.margins import arrange
from hustings.flows.hierarchical.regression import regress
from hustings.flows.hierarchical.simulate import simulate_areas
from hustings.flows.hierarchical.tables import interactions


def exact_mode(model, prior):
    """The mode of the log odds, and their covariance from the curvature there."""
    density = model.logp_dlogp_function(ravel_inputs=True, mode="FAST_COMPILE")
    density.set_extra_values({})
    start = np.concatenate([np.ravel(value) for value in model.initial_point().values()])
    mode = minimize(lambda point: [-part for part in density(point)], start, jac=True).x
    curvature = -approx_fprime(mode, lambda point: density(point)[1], 1e-6)
    cells, root = prior.mean.size, np.linalg.cholesky(prior.covariance)
    covariance = root @ np.linalg.inv(curvature)[:cells, :cells] @ root.T
    return prior.mean + (root @ mode[:cells]).reshape(prior.mean.shape), covariance


def spreads(covariance, shape):
    centring = interactions(np.eye(len(covariance)).reshape(-1, *shape)).reshape(covariance.shape)
    return np.sqrt(np.diag(centring @ covariance @ centring)).reshape(shape)


@pytest.mark.parametrize(("kind", "context"), [("over_time", 1), ("same_day", 1), ("constancy", 0)])
def test_laplace_finds_the_mode_and_the_curvature_of_the_stated_density(kind, context):
    areas = simulate_areas(80, voters=300, area_effect=0.15, group_effect=0.2, context=context)
    after = areas.after.assign(C=areas.after["C"] + areas.after["D"]).drop(columns="D")
    results, _ = arrange(fit_flows(areas.before, after, groups=areas.groups).problem)
    if kind == "same_day":
        results = replace(results, allowed=np.arange(12).reshape(4, 3) != 1)
    regression = regress(results)
    kinds = ("over_time" if kind == "constancy" else kind,)
    hypotheses = pose(results, read_geography(results, regression), kinds, LEARNED)
    hypothesis = hypotheses[kind == "constancy"]

    fast = find_modes(regression, results.allowed, [hypothesis])[0].individuals
    model = build_model(regression, results.allowed, hypothesis)
    mean, covariance = exact_mode(model, hypothesis.prior)
    exact = spreads(covariance, mean.shape)
    assert np.abs(interactions(hypothesis.prior.mean - mean) / exact).max() > 0.8
    assert np.abs(interactions(fast.mean - mean) / exact).max() < 0.15
    assert spreads(fast.covariance, mean.shape) == pytest.approx(exact, rel=0.15)
