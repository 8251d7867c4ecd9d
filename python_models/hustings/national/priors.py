"""The results model's priors. They are the same for every country."""

from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from hustings.core.arrays import Floats

TERM_YEARS = 4
# A term's drift, over the floating vote's standard deviation, is uniform up to this. The paper's
# model has none.
MOST_DRIFT = 2.5

# Each is (mean, standard deviation).
STUBBORN_LOG_ODDS = (0.5, 1.0)  # of the part of all voters who are stubborn
LOG_CLOCK = (np.log(2), 1.0)  # changes of mind a year; the paper fixes one
COST_MEANS, COST_SPREADS = np.transpose(
    [
        (-0.02, 0.01),  # every party loses this part of its vote a term, to newcomers
        (-0.01, 0.005),  # the party that came first loses this share a term, to the others
        (-0.01, 0.02),  # and this much more once it has come first twice running
    ]
)


@dataclass(frozen=True)
class Settings:
    """Points at which the model is tried, and the weight that the prior gives each."""

    scores: Floats  # points x 3: the three settings, transformed to a standard normal prior
    log_prior_weight: Floats  # the prior's density over that from which the points came

    @property
    def stubborn_total(self) -> Floats:
        return 1 / (1 + np.exp(-STUBBORN_LOG_ODDS[0] - STUBBORN_LOG_ODDS[1] * self.scores[:, 0]))

    @property
    def clock(self) -> Floats:
        return np.exp(LOG_CLOCK[0] + LOG_CLOCK[1] * self.scores[:, 1])

    @property
    def drift(self) -> Floats:
        return MOST_DRIFT * np.fromiter(map(NormalDist().cdf, self.scores[:, 2]), float)


@cache
def prior_settings(count: int) -> Settings:
    """Points that cover the prior evenly."""
    # Multiples of the powers of the root of x^4 = x + 1 fill a cube evenly, with no randomness.
    evenly = (0.5 + np.arange(1, count + 1)[:, None] / 1.2207440846057596 ** np.arange(1, 4)) % 1
    return Settings(np.vectorize(NormalDist().inv_cdf)(evenly), np.zeros(count))


def focused_settings(count: int, centre: Floats, spreads: Floats) -> Settings:
    """The prior's points, which earlier elections need, and as many again about `centre`."""
    even = prior_settings(count).scores
    scores = np.vstack([even, centre + spreads * even])
    prior = -np.square(scores).sum(axis=1) / 2
    focus = -np.square((scores - centre) / spreads).sum(axis=1) / 2 - np.log(spreads).sum()
    return Settings(scores, prior - np.logaddexp(prior, focus))


def posterior_weights(deviance: Floats) -> Floats:
    """Probabilities of settings, given minus twice the logs of their unscaled ones."""
    weights = np.exp((deviance.min() - deviance) / 2)
    return weights / weights.sum()
