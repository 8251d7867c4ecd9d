"""The predictor's mean function: a multinomial logit for each origin's voters, summed.

    after[area] = sum over origins of before[area, origin] * softmax(A[origin] + features @ B)

A and B mix loyalty with context, so they are not flows. They have normal priors, and are fitted
to the later shares by Gauss-Newton steps with Huber-style weights. SciPy's `least_squares` would
factorise the whole Jacobian at each step, where the normal equations are enough.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.predictor.areas import Areas, spread_evenly

STEPS = 6  # twice as many predict no better
LOYALTY = 2.5  # the prior's log odds of staying: about 70% stay, among six like options
INTERCEPT_SD, SLOPE_SD = 1.5, 0.45  # priors on A and B; a wider one on B predicts worse
# So who stands, or a standard deviation of a covariate, moves the odds by about 20%, or 3%.
STANDING_SCALE, COVARIATE_SCALE = 0.3, 0.05
OUTLIER = 3.0  # median residuals; an area further out counts for less
# An area has one equation per destination, but they share its errors. They count for half.
OVERDISPERSION = 2.0
CLOSED = -30.0  # log odds; finite, so that voters with no open destination still go somewhere
# A fit reads as many areas as about a second's arithmetic allows, within these limits.
FEWEST_AREAS, MOST_AREAS, MOST_OPERATIONS = 200, 3000, 2e9


@dataclass(frozen=True)
class Trend:
    coefficients: Floats  # A, then B: (origins + features) x destinations
    allowed: Flags  # origins x destinations
    varies: Flags  # which features differ between the fitted areas
    centre: Floats  # their means
    mean_leverage: float = 0.0  # the part of the data's degrees of freedom that the fit used

    @classmethod
    def fit(
        cls, areas: Areas, after: Floats, weights: Floats, same_party: Flags, allowed: Flags
    ) -> Self:
        """`areas.before` and `after` are shares."""
        affordable = MOST_OPERATIONS / (allowed.shape[1] * allowed.size**2)
        rows = spread_evenly(len(after), int(np.clip(affordable, FEWEST_AREAS, MOST_AREAS)))
        areas, after, weights = areas.take(rows), after[rows], weights[rows]
        features = _features(areas)
        varies = np.ptp(features, axis=0) > 0
        centre = features[:, varies].mean(axis=0)
        # Each option's mean share where it stood; a tenth, if that was in none of these areas.
        popularity = (after.sum(axis=0) + 1e-3) / (areas.stood_after.sum(axis=0) + 1e-2)
        intercepts = np.log(popularity) + LOYALTY * same_party
        slopes = np.zeros((len(centre), len(popularity)))
        prior = np.vstack([intercepts, slopes])
        precision = np.repeat([INTERCEPT_SD**-2, SLOPE_SD**-2], [intercepts.size, slopes.size])

        trend = cls(prior, allowed, varies, centre)
        for _ in range(STEPS):
            expected, jacobian = trend._linearised(areas)
            residuals = after - expected
            squares = weights * (residuals**2).mean(axis=1)
            noise = np.maximum(np.median(squares) + 1e-8, squares / OUTLIER**2)
            roots = np.sqrt(weights / (OVERDISPERSION * noise))[:, None]
            design = (jacobian * roots[..., None]).reshape(-1, prior.size)
            covariance = np.linalg.inv(design.T @ design + np.diag(precision))
            gradient = (roots * residuals).ravel() @ design
            step = covariance @ (gradient - precision * (trend.coefficients - prior).ravel())
            step /= max(1, np.abs(step).max())  # the line holds for about one unit of log odds
            trend = replace(trend, coefficients=trend.coefficients + step.reshape(prior.shape))
        effective_parameters = prior.size - np.diag(covariance) @ precision
        degrees = areas.stood_after.sum() - len(after) + 1  # an area's shares sum to one
        return replace(trend, mean_leverage=effective_parameters / degrees)

    def __call__(self, areas: Areas) -> Floats:
        return (areas.before[:, None] @ self._rates(areas))[:, 0] * areas.stood_after

    def _centred(self, areas: Areas) -> Floats:
        return _features(areas)[:, self.varies] - self.centre

    def _rates(self, areas: Areas) -> Floats:
        """Areas x origins x destinations. An absent party is more closed than a closed cell."""
        intercepts, slopes = np.split(self.coefficients, [len(self.allowed)])
        by_area = self._centred(areas) @ slopes + 2 * CLOSED * ~areas.stood_after
        odds = np.exp(np.clip(intercepts + CLOSED * ~self.allowed + by_area[:, None], -200, 200))
        return as_shares(odds)

    def _linearised(self, areas: Areas) -> tuple[Floats, Floats]:
        """The later shares, and their Jacobian: areas x destinations x coefficients."""
        rates = self._rates(areas)
        flows = rates * areas.before[..., None]
        identity = np.eye(rates.shape[2])[:, None]
        by_intercept = flows[:, None] * (identity - rates.mT[..., None])
        by_slope = by_intercept.sum(axis=2, keepdims=True) * self._centred(areas)[:, None, :, None]
        jacobian = np.concatenate([by_intercept, by_slope], axis=2)
        return flows.sum(axis=1), jacobian.reshape(*jacobian.shape[:2], -1)


def _features(areas: Areas) -> Floats:
    standing = np.hstack([areas.stood_before, areas.stood_after])
    return np.hstack(
        [np.sqrt(areas.before), STANDING_SCALE * standing, COVARIATE_SCALE * areas.covariates]
    )
