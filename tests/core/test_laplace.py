"""The normal approximation, on a posterior that is normal."""

from dataclasses import replace

import numpy as np
import pytest

from hustings.core.diagnostics import failure
from hustings.core.sampling.samplers import sample_laplace
from hustings.core.sampling.target import standardise


def density(scale):
    return -0.5 * ((scale[0] - 0.5) / 0.01) ** 2, -(scale - 0.5) / 0.01**2


def test_it_is_right_at_the_mode_and_withheld_away_from_it():
    target = standardise(density, [], [np.array(0.3)])
    [draws], verdict = sample_laplace(target, 4000, 0)
    assert (draws.mean(), draws.std()) == pytest.approx((0.5, 0.01), rel=0.05)
    assert failure(verdict) is None
    astray = replace(target, centre=target.centre + 3 * target.axes[:, 0])
    assert "mode" in failure(sample_laplace(astray, 100, 0)[1])
