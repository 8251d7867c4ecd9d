"""The predictor's first step: the flows, context included, that best reproduce the later shares."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.predictor.areas import Areas, spread_evenly
from hustings.predictor.transitions import Transitions, barriers

_FEWEST_AREAS, _MOST_AREAS, _MOST_WORK = 200, 3000, 2e9
_STEPS = 6
_LOYALTY = 2.5
_PATTERN_SPREAD, _SLOPE_SPREAD = 1.5, 0.7
_STANDING_SCALE, _COVARIATE_SCALE = 0.3, 0.1
_FREAK_DISTANCE = 3.0  # in typical residuals; an area further out counts for less


@dataclass(frozen=True)
class Trend:
    """Penalised least squares on shares. Its log odds mix loyalty with context: not flows."""

    coefficients: Floats  # (origins + features) x destinations
    allowed: Flags
    varies: Flags  # which features differ between the fitted areas
    centre: Floats
    fitted_fraction: float = 0.0  # of the data's degrees of freedom

    @classmethod
    def fit(
        cls, areas: Areas, after: Floats, weights: Floats, same_party: Flags, allowed: Flags
    ) -> Self:
        """`areas.before` and `after` are shares, for some of the problem's areas."""
        affordable = _MOST_WORK / (allowed.shape[1] * allowed.size**2)
        rows = spread_evenly(len(after), int(np.clip(affordable, _FEWEST_AREAS, _MOST_AREAS)))
        areas, after, weights = areas.take(rows), after[rows], weights[rows]
        features = _features(areas)
        varies = np.ptp(features, axis=0) > 0
        features = features[:, varies]
        centre = features.mean(axis=0)
        level = (after.sum(axis=0) + 1e-3) / (areas.stood_after.sum(axis=0) + 1e-2)
        pattern = np.log(level) + _LOYALTY * same_party
        prior = np.vstack([pattern, np.zeros((len(centre), len(level)))])
        spreads = np.repeat(
            [_PATTERN_SPREAD, _SLOPE_SPREAD], [pattern.size, prior[len(pattern) :].size]
        )

        trend = cls(prior, allowed, varies, centre)
        for _ in range(_STEPS):
            transitions = trend._transitions(areas)
            residuals = after - transitions.after
            distances = weights * (residuals**2).mean(axis=1)
            typical = np.median(distances) + 1e-8
            trust = weights / np.maximum(2 * typical, 2 * distances / _FREAK_DISTANCE**2)
            slopes = [transitions.by_cell(), transitions.by_slope(features - centre)]
            design = (np.concatenate(slopes, axis=1) * np.sqrt(trust)[:, None, None]).mT
            design = design.reshape(-1, prior.size)
            covariance = np.linalg.inv(design.T @ design + np.diag(spreads**-2))
            gradient = (np.sqrt(trust)[:, None] * residuals).ravel() @ design
            step = covariance @ (gradient - (trend.coefficients - prior).ravel() / spreads**2)
            step /= max(1, np.abs(step).max())
            used = prior.size - np.sum(np.diag(covariance) / spreads**2)
            fraction = used / (areas.stood_after.sum() - len(after) + 1)
            trend = cls(
                trend.coefficients + step.reshape(prior.shape), allowed, varies, centre, fraction
            )
        return trend

    def __call__(self, areas: Areas) -> Floats:
        return self._transitions(areas).after * areas.stood_after

    def _transitions(self, areas: Areas) -> Transitions:
        pattern, slopes = np.split(self.coefficients, [len(self.allowed)])
        pull = (_features(areas)[:, self.varies] - self.centre) @ slopes
        closed = barriers(areas.stood_after, self.allowed)
        return Transitions(areas.before, pattern + pull[:, None] + closed)


def _features(areas: Areas) -> Floats:
    standing = np.hstack([areas.stood_before, areas.stood_after])
    return np.hstack(
        [np.sqrt(areas.before), _STANDING_SCALE * standing, _COVARIATE_SCALE * areas.covariates]
    )
