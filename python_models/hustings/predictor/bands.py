"""Predictive intervals from leave-one-out errors, scaled to how hard each share is to predict."""

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.core.intervals import tails

_STEPS = 8
_RIDGE = 2.0
_FEWEST_ERRORS = 20  # with fewer, the errors' own quantiles are too narrow to trust alone


class Bands:
    """Errors and baselines are areas x destinations; `signs` of difficulty have a third axis."""

    def __init__(self, errors: Floats, baselines: Floats, signs: Floats, counted: Flags) -> None:
        design, relative = _design(signs)[counted], (errors[counted] / baselines[counted])
        self._centre = design.sum(axis=0) / max(len(design), 1)
        design -= self._centre

        # A gamma regression of the errors' sizes, whose Fisher information is constant.
        self._slopes = np.zeros(design.shape[1])
        information = design.T @ design + _RIDGE * np.eye(len(self._slopes))
        for _ in range(_STEPS):
            surprise = np.abs(relative) / np.exp(design @ self._slopes)
            surprise = np.minimum(surprise / (surprise.sum() + 1e-9) * len(surprise), 10) - 1
            self._slopes += np.linalg.solve(information, surprise @ design - _RIDGE * self._slopes)

        standardised = relative / np.exp(design @ self._slopes)
        ignorance = np.linspace(-1, 1, max(_FEWEST_ERRORS - len(standardised), 0))
        self._errors = np.append(standardised, ignorance)

    def scales(self, baselines: Floats, signs: Floats) -> Floats:
        return baselines * np.exp((_design(signs) - self._centre) @ self._slopes)

    def margins(self, baselines: Floats, signs: Floats, interval: float) -> Floats:
        """How far the interval reaches below, then above, each prediction."""
        below, above = np.quantile(self._errors, tails(interval), method="weibull")
        return np.multiply.outer(np.maximum([-below, above], 0), self.scales(baselines, signs))


def _design(signs: Floats) -> Floats:
    """Each destination also has its own level."""
    areas, destinations, _ = signs.shape
    levels = np.broadcast_to(np.eye(destinations), (areas, destinations, destinations))
    return np.concatenate([levels, signs], axis=2)
