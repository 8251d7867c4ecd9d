"""Predictive intervals: quantiles of held-out errors, each scaled by how large it should be.

This is normalised conformal prediction, with leave-one-out errors as the calibration set.
"""

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.core.intervals import tails

RIDGE = 2.0  # a normal prior on each slope, with a factor of two as its standard deviation
LARGEST_ERROR, SMALLEST_ERROR = 10, 1e-6  # against the mean: one freak must not set the slopes
FEWEST_ERRORS = 20  # with fewer, their own quantiles are too narrow to trust alone


class ErrorModel:
    """`errors`, `offsets` and `observed` are areas x destinations; `features` has a third axis.

    An error's expected size is its offset, times a gamma regression on its features.
    """

    def __init__(self, errors: Floats, offsets: Floats, features: Floats, observed: Flags) -> None:
        from sklearn.linear_model import GammaRegressor

        design, relative = _design(features)[observed], errors[observed] / offsets[observed]
        self._centre = design.sum(axis=0) / max(len(design), 1)
        design -= self._centre
        self._slopes = np.zeros(design.shape[1])
        if relative.any():
            sizes = np.abs(relative) / np.abs(relative).mean()
            regression = GammaRegressor(alpha=RIDGE / len(sizes), solver="newton-cholesky")
            self._slopes = regression.fit(design, sizes.clip(SMALLEST_ERROR, LARGEST_ERROR)).coef_

        standardised = relative / np.exp(design @ self._slopes)
        # What is lacking is made up with errors as large as a single voter's.
        ignorance = np.linspace(-1, 1, max(FEWEST_ERRORS - len(standardised), 0))
        self._errors = np.append(standardised, ignorance)

    def scales(self, offsets: Floats, features: Floats) -> Floats:
        return offsets * np.exp((_design(features) - self._centre) @ self._slopes)

    def spreads(self, offsets: Floats, features: Floats) -> Floats:
        """Each error's standard deviation."""
        return np.sqrt(np.mean(self._errors**2)) * self.scales(offsets, features)

    def margins(self, offsets: Floats, features: Floats, interval: float) -> Floats:
        """How far the interval reaches below, then above, each prediction."""
        below, above = np.quantile(self._errors, tails(interval), method="weibull")
        return np.multiply.outer(np.maximum([-below, above], 0), self.scales(offsets, features))


def _design(features: Floats) -> Floats:
    """Each destination also has its own intercept."""
    areas, destinations, _ = features.shape
    intercepts = np.broadcast_to(np.eye(destinations), (areas, destinations, destinations))
    return np.concatenate([intercepts, features], axis=2)
