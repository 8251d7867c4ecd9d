import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.archetypes.unmixing import unmix

TRIANGLE = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])


@pytest.mark.parametrize(
    ("area", "weights"),
    [
        ([0.2, 0.3], [0.5, 0.2, 0.3]),  # inside
        ([1.0, 1.0], [0.0, 0.5, 0.5]),  # beyond an edge
        ([3.0, -1.0], [0.0, 1.0, 0.0]),  # beyond a corner
    ],
)
def test_an_area_gets_the_nearest_mixture(area, weights):
    np.testing.assert_allclose(unmix(np.array([area]), TRIANGLE), [weights], atol=1e-9)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(1, 13), st.integers(1, 20), st.integers(0, 10**6), st.booleans())
def test_no_step_towards_any_profile_improves_a_mixture(k, variables, seed, has_twins):
    rng = np.random.default_rng(seed)
    profiles, areas = rng.normal(size=(k, variables)), 2 * rng.normal(size=(30, variables))
    if has_twins:
        profiles[-1] = profiles[0]
    for start in (None, rng.dirichlet(np.full(k, 0.1), 30), np.eye(k)[rng.integers(k, size=30)]):
        weights = unmix(areas, profiles, start)
        assert (weights >= 0).all()
        np.testing.assert_allclose(weights.sum(axis=1), 1)
        mixtures = weights @ profiles
        gains = np.einsum("av,akv->ak", areas - mixtures, profiles - mixtures[:, None])
        assert gains.max() < 1e-6
