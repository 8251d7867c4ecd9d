"""The model's parameters as one vector, and their prior."""

from typing import NamedTuple

import numpy as np

from hustings.core.arrays import Floats
from hustings.flows.hierarchical.prior import prior_pattern
from hustings.flows.hierarchical.results import Results
from hustings.flows.hierarchical.settings import Settings

GROUP_CELL_SPREAD = 0.3
_GROUP_PULL_SPREAD = 1.5  # wide, so that whole groups' swings say nothing about loyalty
_LEVEL_SPREAD = 3.0  # a destination's overall pull is left to the data
_CONTEXT_SPREAD = 0.1
_AREA_EFFECT = 0.1
_COMMON_EFFECT_SPREAD, _OWN_EFFECT_SPREAD = 0.5, 0.25  # of its logarithm, for each destination
_COUNTS_DISPERSION_SPREAD, _SHARES_DISPERSION_SPREAD = 0.05, 3.0


class Parameters(NamedTuple):
    """Views of the parameter vector. All but the last are shared by every area."""

    pattern: Floats  # origins x destinations
    slopes: Floats  # features x destinations
    context: Floats  # one number
    log_area_effects: Floats  # destinations
    log_dispersion: Floats  # one number: how far noise exceeds that of independent voters
    group_patterns: Floats  # groups x origins x destinations


class Prior:
    """Normal, but for the dispersion's Cauchy.

    Counts that are far too smooth or too rough then discredit the dispersion, not the pattern.
    """

    def __init__(
        self, results: Results, features: int, groups: int, group_power: float, settings: Settings
    ) -> None:
        pattern, self.pattern_covariance = prior_pattern(results, settings)
        origins, destinations = pattern.shape
        centre = Parameters(
            pattern,
            np.zeros((features, destinations)),
            np.array([settings.context]),
            np.full(destinations, np.log(_AREA_EFFECT)),
            np.zeros(1),
            np.zeros((groups, origins, destinations)),
        )
        ends = np.cumsum([part.size for part in centre])
        self._parts = [slice(end - part.size, end) for end, part in zip(ends, centre, strict=True)]
        self._shapes = [part.shape for part in centre]
        self.shared_count = int(ends[-2])
        self.centre = np.concatenate([part.ravel() for part in centre])

        same_destination = np.kron(np.ones((origins, origins)), np.eye(destinations))
        covariances = [
            self.pattern_covariance + _LEVEL_SPREAD**2 * same_destination,
            np.eye(centre.slopes.size),
            np.array([[_CONTEXT_SPREAD**2]]),
            _COMMON_EFFECT_SPREAD**2 + _OWN_EFFECT_SPREAD**2 * np.eye(destinations),
        ]
        self._precision = np.zeros((self.shared_count, self.shared_count))
        for part, covariance in zip(self._parts, covariances, strict=False):
            self._precision[part, part] = np.linalg.inv(covariance)
        self.group_precision = group_power * np.linalg.inv(
            GROUP_CELL_SPREAD**2 * np.eye(pattern.size) + _GROUP_PULL_SPREAD**2 * same_destination
        )
        self._dispersion_spread = (
            _COUNTS_DISPERSION_SPREAD if results.is_counts else _SHARES_DISPERSION_SPREAD
        )

    def unpack(self, vector: Floats) -> Parameters:
        parts = zip(self._parts, self._shapes, strict=True)
        return Parameters(*(vector[part].reshape(shape) for part, shape in parts))

    def __call__(self, vector: Floats) -> tuple[float, Floats]:
        """The log density, up to a constant, and its gradient."""
        offset = vector - self.centre
        shared, groups = offset[: self.shared_count], offset[self.shared_count :]
        groups = groups.reshape(-1, len(self.group_precision))
        gradient = -np.append(self._precision @ shared, groups @ self.group_precision)
        log_density = offset @ gradient / 2 + np.log(self._dispersion_precision(vector))
        gradient[self.shared_count - 1] = -shared[-1] * self._dispersion_precision(vector)
        return log_density, gradient

    def shared_precision(self, vector: Floats) -> Floats:
        precision = self._precision.copy()
        precision[-1, -1] = self._dispersion_precision(vector)
        return precision

    def _dispersion_precision(self, vector: Floats) -> float:
        return 2 / (self._dispersion_spread**2 + vector[self.shared_count - 1] ** 2)
