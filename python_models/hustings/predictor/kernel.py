"""A Gaussian process over areas, as the features of its Nystroem approximation."""

import numpy as np

from hustings.core.arrays import Flags, Floats, principal_axes
from hustings.predictor.areas import Areas, spread_evenly

LANDMARKS = 80  # twice as many predict no better
GROUP_COMPONENTS = 15  # the smoothest components, on which each group has slopes of its own
# How far apart a difference puts two areas, against a difference of one in a root share.
STOOD_BEFORE_SCALE = 0.05  # small, since the earlier shares already show most of it
STOOD_AFTER_SCALE = 0.1  # so an absent party counts as ten points on a share of 25%
COVARIATE_SCALE = 0.03  # so one standard deviation counts as three points on a share of 25%
LEAST_VARIANCE = 1e-4  # for areas that are all alike


class KernelFeatures:
    """Areas are alike if their earlier shares, expected shares, candidates and covariates are.

    The kernel is a squared exponential, whose length is the typical distance between two areas,
    plus a linear one, which carries a trend on past the areas that were seen.
    """

    def __init__(self, areas: Areas, expected: Floats) -> None:
        from sklearn.kernel_approximation import Nystroem

        inputs = _inputs(areas, expected)
        self._centre = inputs.mean(axis=0)
        self._length = np.sqrt(2 * inputs.var(axis=0).sum() + LEAST_VARIANCE)
        landmarks = self._scaled(inputs[spread_evenly(len(inputs), LANDMARKS)])
        self._nystroem = Nystroem(gamma=1, n_components=len(landmarks), random_state=0)
        features = self._nystroem.fit_transform(landmarks)
        self._smoothest_first = principal_axes(features.T @ features)[1]

    def __call__(self, areas: Areas, expected: Floats) -> tuple[Floats, Floats]:
        """The designs of the fixed effects and of the groups' effects. Each starts with ones."""
        inputs = self._scaled(_inputs(areas, expected))
        components = self._nystroem.transform(inputs) @ self._smoothest_first
        fixed = np.hstack([np.ones((len(inputs), 1)), components, inputs])
        return fixed, fixed[:, : 1 + min(GROUP_COMPONENTS, components.shape[1])]

    @property
    def is_linear(self) -> Flags:
        """Which of the fixed effects are the intercept and the inputs themselves."""
        return np.repeat([True, False, True], [1, len(self._smoothest_first), len(self._centre)])

    def _scaled(self, inputs: Floats) -> Floats:
        return (inputs - self._centre) / self._length


def _inputs(areas: Areas, expected: Floats) -> Floats:
    """Roots, since the root of a share varies about as much whatever its size."""
    return np.hstack(
        [
            np.sqrt(areas.before),
            np.sqrt(expected),
            STOOD_BEFORE_SCALE * areas.stood_before,
            STOOD_AFTER_SCALE * areas.stood_after,
            COVARIATE_SCALE * areas.covariates,
        ]
    )
