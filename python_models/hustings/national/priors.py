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
    """Points that cover the prior evenly."""

    stubborn_total: Floats
    clock: Floats
    drift: Floats


@cache
def prior_settings(count: int) -> Settings:
    # Multiples of the powers of the root of x^4 = x + 1 fill a cube evenly, with no randomness.
    evenly = (0.5 + np.arange(1, count + 1)[:, None] / 1.2207440846057596 ** np.arange(1, 4)) % 1
    means, spreads = np.transpose([STUBBORN_LOG_ODDS, LOG_CLOCK])
    odds, clock = np.exp(means + spreads * np.vectorize(NormalDist().inv_cdf)(evenly[:, :2])).T
    return Settings(odds / (1 + odds), clock, MOST_DRIFT * evenly[:, 2])


def posterior_weights(deviance: Floats) -> Floats:
    """Probabilities of equally likely settings, given minus twice their log likelihoods."""
    weights = np.exp((deviance.min() - deviance) / 2)
    return weights / weights.sum()
