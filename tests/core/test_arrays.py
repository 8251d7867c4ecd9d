"""What the models do to arrays."""

import numpy as np
import pytest

from hustings.core.arrays import principal_axes


@pytest.mark.parametrize("seed", range(5))
def test_principal_axes_point_the_same_way_however_the_variables_are_ordered(seed):
    random = np.random.default_rng(seed)
    covariance, order = np.cov(random.normal(size=(6, 40))), random.permutation(6)
    variances, axes = principal_axes(covariance)
    assert axes * variances @ axes.T == pytest.approx(covariance)
    assert list(variances) == sorted(variances, reverse=True)
    assert principal_axes(covariance[np.ix_(order, order)])[1] == pytest.approx(axes[order])
