"""The Laplace approximation against NUTS on the same density."""

import numpy as np
import pytest

from hustings import fit_flows
from hustings.flows.hierarchical import Settings
from hustings.flows.hierarchical.pattern import build_density
from hustings.flows.hierarchical.results import arrange
from hustings.flows.hierarchical.simulate import simulate_areas
from tests.flows.hierarchical_nuts import laplace_and_nuts


def simulated_problem(voters):
    areas = simulate_areas(60, "ABC", voters=voters, area_effect=0.15, group_effect=0.2, context=1)
    return fit_flows(areas.before, areas.after, groups=areas.groups).problem


@pytest.mark.parametrize("voters", [100, 2000])
def test_the_gradient_is_that_of_the_density(voters):
    density, _ = build_density(arrange(simulated_problem(voters))[0], Settings())
    offset, *directions = np.random.default_rng(0).normal(size=(6, len(density.prior.centre)))
    point = density.prior.centre + 0.1 * offset
    for direction in directions:
        rise = density(point + 1e-6 * direction)[0] - density(point - 1e-6 * direction)[0]
        assert density(point)[1] @ direction == pytest.approx(rise / 2e-6, rel=1e-4)


@pytest.mark.parametrize("voters", [200, 5000])
def test_laplace_is_close_to_nuts(voters):
    approximate, exact = laplace_and_nuts(simulated_problem(voters), draws=400)
    gaps = (approximate.mean(axis=0) - exact.mean(axis=0)) / exact.sum(axis=2).mean(axis=0)[:, None]
    # The posterior is skewed, so its mode is up to three points less loyal than its mean.
    assert np.abs(gaps).max() < 0.035
    spreads = approximate.std(axis=0) / exact.std(axis=0)
    assert 0.85 < spreads.min() <= spreads.max() < 1.4
