"""Predictions from one matrix."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from hustings.core.arrays import Floats, as_shares
from hustings.core.intervals import tails
from hustings.predictor import Areas, Prediction

_HALF_NORMAL_MEAN = np.sqrt(2 / np.pi)


@dataclass(frozen=True)
class LinearPredictor:
    flows: Floats
    covariances: Floats  # destinations x origins x origins
    noise_variance: float
    new: int | None = None  # the latent model's new party, among the origins
    hidden_shift: Floats | None = None  # what one prior scale of hidden support adds

    @classmethod
    def from_draws(cls, flows: Floats, noise: Floats) -> "LinearPredictor":
        errors = flows - flows.mean(axis=0)
        covariances = errors.transpose(2, 1, 0) @ errors.transpose(2, 0, 1) / len(flows)
        return cls(flows.mean(axis=0), covariances, float(np.mean(noise**2)))

    def __call__(self, areas: Areas, interval: float) -> Prediction:
        before = as_shares(areas.before)
        mean: Floats = before @ self.flows
        variance = np.stack([(before @ c * before).sum(axis=1) for c in self.covariances], axis=1)
        if self.hidden_shift is not None:
            # An unseen area's hidden support is known only from its prior.
            shift = np.outer(before[:, self.new] == 0, self.hidden_shift)
            mean = as_shares(np.maximum(mean + _HALF_NORMAL_MEAN * shift, 0))
            variance += (1 - _HALF_NORMAL_MEAN**2) * shift**2
        reach = NormalDist().inv_cdf(tails(interval)[1]) * np.sqrt(variance + self.noise_variance)
        return Prediction(mean, np.clip(mean - reach, 0, 1), np.clip(mean + reach, 0, 1))
