"""The latent model's hidden support: its place in the likelihood, and its draws."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_ndtr, ndtri_exp

from hustings.core.arrays import Floats


@dataclass(frozen=True)
class Hidden:
    """The areas where the new party was absent. Parameters come as draws along the first axis."""

    results: Floats  # areas x (later shares, then earlier shares)
    swaps: Floats  # substitutes x origins: +1 for the new party, -1 for the option chosen instead
    scale: float  # of the support's half-normal prior

    def exact_data(self) -> list[Floats]:
        """What `models.latent` takes beyond the baseline's data."""
        width = self.results.shape[1]
        return self._data(self.results, np.zeros(width), np.zeros((width, width)))

    def expanded_data(self, direction: Floats) -> list[Floats]:
        """The same, with the sum over areas expanded to second order about one direction.

        Many areas pin the direction down, so this is nearly exact, and its cost is fixed.
        """
        scores = self.results @ direction
        # The inverse Mills ratio: the normal's density over its distribution function.
        ratio = np.exp(-(scores**2 + np.log(2 * np.pi)) / 2 - log_ndtr(scores))
        slopes = scores + ratio
        curvature = (self.results.T * (1 - ratio * slopes)) @ self.results
        slope = slopes @ self.results - curvature @ direction
        return self._data(self.results[:0], slope, curvature)

    def shifts(self, flows: Floats, substitution: Floats) -> Floats:
        """How one unit of hidden support moves the later result."""
        return np.einsum("do,dok->dk", substitution @ self.swaps, flows)

    def directions(
        self, flows: Floats, noise: Floats, substitution: Floats
    ) -> tuple[Floats, Floats]:
        """Each draw's direction and spread.

        An area's support is a normal that is cut off at zero. Its standard deviation is the
        spread, and its mean is `results @ direction` times that.
        """
        shifts = self.shifts(flows, substitution)
        spreads = ((shifts**2).sum(axis=1) / noise**2 + 1 / self.scale**2)[:, None] ** -0.5
        along = np.hstack([shifts, -np.einsum("dok,dk->do", flows, shifts)])
        return along * spreads / noise[:, None] ** 2, spreads

    def direction_at(self, flows: Floats, noise: Floats, substitution: Floats) -> Floats:
        """The direction for one value of each parameter."""
        return self.directions(flows[None], noise[None], substitution[None])[0][0]

    def draw(self, flows: Floats, noise: Floats, substitution: Floats, seed: int) -> Floats:
        """Draws x areas of the support, by inverting the truncated normal's distribution."""
        directions, spreads = self.directions(flows, noise, substitution)
        scores = directions @ self.results.T
        log_uniform = -np.random.default_rng(seed).exponential(size=scores.shape)
        return spreads * (scores - ndtri_exp(log_uniform + log_ndtr(scores)))

    def _data(self, results: Floats, slope: Floats, curvature: Floats) -> list[Floats]:
        count, scale = np.array(float(len(self.results))), np.array(float(self.scale))
        return [results, slope, curvature, self.swaps, np.ones(len(self.swaps)), count, scale]
