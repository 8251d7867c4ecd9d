"""What one parliament's polls say, before allowing for the error that they all share.

Opinion is a random walk plus passing moods. A poll reads it with its pollster's lean and with
sampling noise. All of that is Gaussian, so the posterior is exact; how fast opinion moves and
how noisy the polls are is averaged over a small grid.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.national.memory import remembered
from hustings.national.priors import posterior_weights
from hustings.national.spread import SMALL_SHARE, relative_variance
from hustings.reading.dates import DAYS_A_YEAR

WINDOW_DAYS = 730
# Older polls are pooled into ever longer periods, so the cost does not grow with their number.
PERIOD_GROWTH = 1.25
USUAL_SAMPLE = 1_000

# Standard deviations for a party of the reference size.
YEARLY_WALK = 0.02
MOOD, MOOD_DAYS = 0.025, 90
POLLSTER_LEAN = 0.012
DESIGN_NOISE = 0.008  # what a larger sample does not remove
UNKNOWN_LEVEL = 0.5
# Multiples of opinion's movement and of the polls' noise. Published averages have little noise.
MOVEMENT, NOISE = np.transpose(list(product([0.5, 1, 2], [0.4, 1])))


@dataclass(frozen=True)
class Polls:
    """Polls in date order. A share is NaN where the party was not asked about."""

    days: Integers
    shares: Floats
    pollsters: Integers
    """Positions in a list of names, or -1 where the pollster is unknown."""
    sample_sizes: Floats

    def between(self, after: int, until: int) -> "Polls":
        rows = slice(*np.searchsorted(self.days, [after, until], "right"))
        return Polls(
            self.days[rows], self.shares[rows], self.pollsters[rows], self.sample_sizes[rows]
        )


@dataclass(frozen=True)
class PollAverage:
    """By party; NaN for one that no poll asked about."""

    share: Floats
    """Where the polls are expected to stand on the day forecast."""
    variance: Floats
    """The uncertainty about where they stand now."""
    leans: pd.DataFrame
    """Pollsters (by position) x parties: how far each reads above the others."""


@remembered(256)
def average_polls(polls: Polls, day: int) -> PollAverage:
    """The reading for `day`. The further off it is, the less the present mood counts."""
    latest = polls.days[-1]
    polls = polls.between(latest - WINDOW_DAYS, latest)
    ages = latest - polls.days
    _, period = np.unique(np.log1p(ages) // np.log(PERIOD_GROWTH), return_inverse=True)
    times = np.append(-np.bincount(period, ages) / np.bincount(period), day - latest)
    pollsters, pollster = np.unique(polls.pollsters, return_inverse=True)
    design = np.hstack([np.eye(len(times))[period], np.eye(len(pollsters))[pollster]])

    asked = ~np.isnan(polls.shares).all(axis=0)
    shares = polls.shares[:, asked].T
    level = np.nanmean(shares, axis=1, keepdims=True)
    scale = relative_variance(level)
    sampling = np.maximum(level * (1 - level), SMALL_SHARE) / polls.sample_sizes
    precision = ~np.isnan(shares) / (sampling / scale + DESIGN_NOISE**2)
    readings = np.nan_to_num(shares - level) / np.sqrt(scale)
    mean, variance = _posterior(_prior(times, len(pollsters)), design, readings, precision)

    by_party = np.full((design.shape[1] + 1, polls.shares.shape[1]), np.nan)
    by_party[:-1, asked] = (mean * np.sqrt(scale)).T
    by_party[-1, asked] = variance * scale[:, 0]
    share = by_party[len(times) - 1]
    share[asked] = np.clip(share[asked] + level[:, 0], 0, 1)
    return PollAverage(share, by_party[-1], pd.DataFrame(by_party[len(times) : -1], pollsters))


def _prior(times: Floats, pollsters: int) -> Floats:
    """For each setting, the covariance of opinion at `times` and then of the leans."""
    apart = np.abs(times[:, None] - times)
    since_start = times - times.min()
    movement = YEARLY_WALK**2 * np.minimum.outer(since_start, since_start) / DAYS_A_YEAR
    movement += MOOD**2 * np.exp(-apart / MOOD_DAYS)
    prior = np.tile(POLLSTER_LEAN**2 * np.eye(len(times) + pollsters), (len(MOVEMENT), 1, 1))
    opinion = slice(len(times))
    prior[:, opinion, opinion] = UNKNOWN_LEVEL**2 + MOVEMENT[:, None, None] ** 2 * movement
    return prior


def _posterior(
    prior: Floats, design: Floats, readings: Floats, precision: Floats
) -> tuple[Floats, Floats]:
    """By party: the mean of every unknown, and the variance of the first (opinion now)."""
    noise = NOISE[:, None, None] ** 2
    information = (design.T * precision[:, None]) @ design / noise[..., None]
    pull = (precision * readings) @ design / noise
    system = np.eye(design.shape[1]) + prior[:, None] @ information
    wanted = np.stack([pull @ prior, np.broadcast_to(prior[:, :1], pull.shape)], axis=-1)
    solved = np.linalg.solve(system, wanted)
    mean, variance = solved[..., 0], solved[..., 0, 1]
    deviance = (
        (precision * readings**2).sum() / NOISE**2
        - (pull * mean).sum(axis=(1, 2))
        + np.linalg.slogdet(system)[1].sum(axis=1)
        + np.count_nonzero(precision) * np.log(NOISE**2)
    )
    weights = posterior_weights(deviance)
    return np.tensordot(weights, mean, 1), weights @ variance
