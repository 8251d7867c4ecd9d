"""Features whose products say how alike two areas are: a low-rank Gaussian process."""

import numpy as np

from hustings.core.arrays import Floats
from hustings.predictor.areas import Areas, spread_evenly

_LANDMARKS = 80
_OWN_FEATURES = 30  # the smoothest ones, on which each group has its own slopes
_STOOD_BEFORE_SCALE, _STOOD_AFTER_SCALE, _COVARIATE_SCALE = 0.05, 0.1, 0.03


class Similarity:
    """Areas are alike if their earlier shares, expected shares, candidates and covariates are."""

    def __init__(self, areas: Areas, expected: Floats) -> None:
        traits = _traits(areas, expected)
        self._centre = traits.mean(axis=0)
        self._typical_distance = np.sqrt(2 * traits.var(axis=0).sum() + 1e-4)
        self._landmarks = self._scaled(traits[spread_evenly(len(traits), _LANDMARKS)])
        variances, axes = np.linalg.eigh(self._kernel(self._landmarks))
        self._basis = (axes / np.sqrt(variances + 1e-3))[:, ::-1]

    def features(self, areas: Areas, expected: Floats) -> tuple[Floats, Floats]:
        """Those with shared coefficients, and those on which each group has its own."""
        traits = self._scaled(_traits(areas, expected))
        shared = np.hstack([np.ones((len(traits), 1)), self._kernel(traits) @ self._basis, traits])
        return shared, shared[:, : 1 + min(_OWN_FEATURES, len(self._basis))]

    def _scaled(self, traits: Floats) -> Floats:
        return (traits - self._centre) / self._typical_distance

    def _kernel(self, traits: Floats) -> Floats:
        lengths = (traits**2).sum(axis=1)[:, None] + (self._landmarks**2).sum(axis=1)
        return np.exp(2 * traits @ self._landmarks.T - lengths)


def _traits(areas: Areas, expected: Floats) -> Floats:
    return np.hstack(
        [
            np.sqrt(areas.before),
            np.sqrt(expected),
            _STOOD_BEFORE_SCALE * areas.stood_before,
            _STOOD_AFTER_SCALE * areas.stood_after,
            _COVARIATE_SCALE * areas.covariates,
        ]
    )
