"""How far to believe the polls, learned from how they did this far ahead of earlier elections.

The polls and the results model are two readings of the same vote, weighted by their precision.
The polls' error has a part that they all share, which no number of polls removes, and a part
that grows with the time left. A Gaussian regression on earlier elections then corrects the
weight, the polls' lasting biases and the size of the errors. With no earlier polls, it returns
its prior.
"""

from dataclasses import dataclass, replace

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.national.average import FINAL_DAYS
from hustings.national.fundamentals import Fundamentals
from hustings.national.opinion import PollAverage, Polls, average_polls
from hustings.national.priors import posterior_weights
from hustings.national.spread import REFERENCE_SHARE, relative_variance
from hustings.reading.dates import DAYS_A_YEAR

# Standard deviations for a party of the reference size.
SHARED_ERROR = 0.015  # new at each election
PARTY_BIAS = 0.012  # lasting: a party that the polls keep overstating
TOTAL_BIAS = 0.02  # lasting: undecided voters left in, or a region left out
BIAS_YEARS = 30
# A year out, the variance of what is yet to happen over that of the results model's error.
YEAR_AHEAD_ERROR = 1.0
TAIL_DEGREES = 4  # of Student's t, for the results model's error
# Governments poll badly in mid-term. This is both the recovery expected and the doubt about it.
LEADER_RECOVERY = 0.01
# Prior standard deviations of the corrections, which are centred on zero.
WEIGHT_LOG_ODDS = 0.6
TOTAL_WEIGHT = 0.3
# Multiples of the errors' size: equally likely values of a log-normal prior.
ERROR_SCALES = np.exp(0.3 * np.array([-1.6, -0.97, -0.59, -0.28, 0, 0.28, 0.59, 0.97, 1.6]))


@dataclass(frozen=True)
class Blend:
    """One election's two readings combined, before correction. Rows are the polled parties."""

    election: int
    year: float
    parties: Integers
    mean: Floats
    variance: Floats
    corrections: Floats
    """What one prior standard deviation of each correction would add to the mean."""


def blend_polls(
    fundamentals: Fundamentals, days: Integers, election: int, polls: Polls
) -> tuple[Blend, PollAverage]:
    """Weigh the results model against the polls, for the election at this position in `days`."""
    mean, variance = fundamentals.mean[election], fundamentals.variance[election]
    polled = average_polls(polls, days[election])
    years_left = (days[election] - polls.days[-1]) / DAYS_A_YEAR
    parties = np.flatnonzero(~np.isnan(polled.share))
    expected, reading = mean[parties], polled.share[parties]
    gap = reading - expected
    size = relative_variance((expected + reading) / 2)
    volatility = variance.sum() / relative_variance(mean[variance > 0]).sum()
    is_new = variance[parties] == 0
    # A party with no result could have any support, so its polls are all there is to go on.
    results_error = volatility * size + is_new * reading**2
    ahead = YEAR_AHEAD_ERROR * np.sqrt(years_left)
    polls_error = polled.variance[parties] + size * (SHARED_ERROR**2 + ahead * volatility)
    # Results have heavy tails: polls far from them mean that the old pattern has broken.
    surprise = (gap**2).sum() / (results_error + polls_error).sum()
    results_error *= max(1, (TAIL_DEGREES + surprise) / (TAIL_DEGREES + 1))
    weight = results_error / (results_error + polls_error)
    recovery = (
        LEADER_RECOVERY * fundamentals.leader[election, parties] * np.sqrt(min(years_left, 1))
    )
    blended = expected + weight * gap + recovery
    corrections = [
        WEIGHT_LOG_ODDS * weight * (1 - weight) * gap,
        TOTAL_WEIGHT * gap.sum() * blended / max(blended.sum(), 1e-9),
        recovery,
    ]
    year, error = days[election] / DAYS_A_YEAR, weight * polls_error
    return Blend(election, year, parties, blended, error, np.column_stack(corrections)), polled


def replay(fundamentals: Fundamentals, days: Integers, polls: Polls) -> list[Blend]:
    """Each earlier election, blended from as far out as the last of `days` is from its polls."""
    # A poll dated on an earlier polling day may be an exit poll.
    days_left = max(days[-1] - polls.days[-1], 1)
    blends = []
    for election in range(1, len(days) - 1):
        previous, day = days[election - 1 : election + 1]
        known, final = (polls.between(previous, day - left) for left in (days_left, 1))
        if len(known.days):
            blends.append(blend_polls(fundamentals, days, election, known)[0])
        # A lasting bias shows most clearly in final polls, which say nothing of this horizon's
        # other corrections.
        if days_left > FINAL_DAYS and len(final.days) > len(known.days):
            eve, _ = blend_polls(fundamentals, days, election, final)
            blends.append(replace(eve, corrections=np.zeros_like(eve.corrections)))
    return blends


def correct(now: Blend, earlier: list[Blend], results: Floats) -> tuple[Floats, Floats]:
    """The mean and variance for `now`'s parties, given how the `earlier` blends turned out."""
    blends = [*earlier, now]
    misses = [results[old.election, old.parties] - old.mean for old in earlier]
    missed = np.concatenate([*misses, np.full(len(now.parties), np.nan)])
    known = np.flatnonzero(~np.isnan(missed))
    wanted = np.arange(len(missed) - len(now.parties), len(missed))
    lasting = _lasting_covariance(blends)
    spread = np.sqrt(np.concatenate([each.variance for each in blends]))[known]

    # In units of each miss's own spread, one eigendecomposition serves every error scale.
    strengths, axes = np.linalg.eigh(lasting[np.ix_(known, known)] / np.outer(spread, spread))
    seen = axes.T @ (missed[known] / spread)
    link = lasting[np.ix_(wanted, known)] / spread @ axes
    totals = strengths + ERROR_SCALES[:, None] ** 2
    weights = posterior_weights((np.log(totals) + seen**2 / totals).sum(axis=1))
    inverse = weights @ (1 / totals)
    unexplained = lasting[wanted, wanted] - link**2 @ inverse
    mean = now.mean + link @ (inverse * seen)
    return mean, unexplained + weights @ ERROR_SCALES**2 * now.variance


def _lasting_covariance(blends: list[Blend]) -> Floats:
    """The covariance of the errors that carry over from one election to another."""
    parties = np.concatenate([each.parties for each in blends])
    years = np.concatenate([np.full(len(each.parties), each.year) for each in blends])
    shares = np.concatenate([each.mean for each in blends])
    corrections = np.vstack([each.corrections for each in blends])
    size = np.sqrt(relative_variance(shares))
    bias = PARTY_BIAS**2 * np.outer(size, size) * (parties[:, None] == parties)
    bias += (TOTAL_BIAS / REFERENCE_SHARE) ** 2 * np.outer(shares, shares)
    fading = np.exp(-np.abs(years[:, None] - years) / BIAS_YEARS)
    return corrections @ corrections.T + bias * fading
