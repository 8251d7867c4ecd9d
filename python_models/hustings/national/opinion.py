"""What one parliament's polls say, before allowing for the error that they all share.

Opinion is a random walk plus passing moods. A poll reads it with its pollster's lean and with
sampling noise. All of that is Gaussian, so the posterior is exact; how fast opinion moves and
how noisy the polls are is averaged over a small grid.
"""

from dataclasses import dataclass

import numpy as np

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
MOVEMENT, NOISE = np.array([0.5, 1, 2]), np.array([0.4, 1])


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
class Opinion:
    """By party; NaN for one that no poll asked about."""

    now: Floats
    """Where the polls stand, without their pollsters' leans."""
    ahead: Floats
    """Where they are expected to stand on the day forecast."""
    variance: Floats
    """The uncertainty about where they stand."""
    pollsters: Integers
    leans: Floats
    """Pollsters x parties: how far each reads above the others."""


@remembered(256)
def track_opinion(polls: Polls, day: int) -> Opinion:
    """The reading for `day`. The further off it is, the less the present mood counts."""
    latest = polls.days[-1]
    polls = polls.between(latest - WINDOW_DAYS, latest)
    ages = latest - polls.days
    _, period = np.unique(np.log1p(ages) // np.log(PERIOD_GROWTH), return_inverse=True)
    times = np.append(-np.bincount(period, ages) / np.bincount(period), day - latest)
    pollsters, pollster = np.unique(polls.pollsters, return_inverse=True)

    asked = ~np.isnan(polls.shares).all(axis=0)
    shares = polls.shares[:, asked].T
    level = np.nanmean(shares, axis=1, keepdims=True)
    scale = relative_variance(level)
    sampling = np.maximum(level * (1 - level), SMALL_SHARE) / polls.sample_sizes
    precision = ~np.isnan(shares) / (sampling / scale + DESIGN_NOISE**2)
    readings = np.nan_to_num(shares - level) / np.sqrt(scale)
    path, leans, variance = _posterior(times, period, pollster, readings, precision)

    ends = np.clip(path[:, [0, -1]] * np.sqrt(scale) + level, 0, 1)
    by_party = np.full((3 + len(pollsters), polls.shares.shape[1]), np.nan)
    by_party[:, asked] = np.hstack([ends, variance[:, None] * scale, leans * np.sqrt(scale)]).T
    return Opinion(by_party[0], by_party[1], by_party[2], pollsters, by_party[3:])


def _prior(times: Floats) -> Floats:
    """For each speed of movement, the covariance of opinion at `times`."""
    apart = np.abs(times[:, None] - times)
    since_start = times - times.min()
    movement = YEARLY_WALK**2 * np.minimum.outer(since_start, since_start) / DAYS_A_YEAR
    movement += MOOD**2 * np.exp(-apart / MOOD_DAYS)
    return UNKNOWN_LEVEL**2 + MOVEMENT[:, None, None] ** 2 * movement


def _posterior(
    times: Floats, period: Integers, pollster: Integers, readings: Floats, precision: Floats
) -> tuple[Floats, Floats, Floats]:
    """By party: the mean of opinion at `times` and of each lean, and the variance of opinion now.

    Axes are movement, noise, party, time and pollster. Given opinion the leans are independent, so
    they are eliminated first, and the cost is linear in the pollsters.
    """
    shape, noise = (len(times), pollster.max() + 1), NOISE[:, None, None, None] ** 2
    cell = np.ravel_multi_index((period, pollster), shape)
    weight, pull = (
        np.array([np.bincount(cell, row, shape[0] * shape[1]).reshape(shape) for row in rows])
        / noise
        for rows in (precision, precision * readings)
    )
    lean_precision, lean_pull = weight.sum(axis=-2) + POLLSTER_LEAN**-2, pull.sum(axis=-2)
    taken = weight / lean_precision[..., None, :]
    information = weight.sum(axis=-1)[..., None] * np.eye(len(times)) - taken @ weight.mT
    path_pull = pull.sum(axis=-1, keepdims=True) - taken @ lean_pull[..., None]

    prior = _prior(times)[:, None, None]
    system = np.eye(len(times)) + prior @ information
    wanted = np.concatenate(np.broadcast_arrays(prior @ path_pull, prior[..., :1]), axis=-1)
    solved = np.linalg.solve(system, wanted)
    path, variance = solved[..., 0], solved[..., 0, 1]
    leans = (lean_pull - (path[..., None, :] @ weight)[..., 0, :]) / lean_precision
    by_party = (
        np.linalg.slogdet(system)[1]
        - (path_pull[..., 0] * path).sum(axis=-1)
        + (np.log(lean_precision) - lean_pull**2 / lean_precision).sum(axis=-1)
    )
    deviance = by_party.sum(axis=-1) + (precision * readings**2).sum() / NOISE**2
    weights = posterior_weights(deviance + np.count_nonzero(precision) * np.log(NOISE**2))
    path, leans, variance = (np.tensordot(weights, each, 2) for each in (path, leans, variance))
    return path, leans, variance
