"""Adjusts flows by the least amount that makes the seats add up to the target vote.

The least change in relative entropy multiplies every flow into a party by one factor per region.
That is raking, but Newton's method finds the factors in far fewer steps when most voters are
loyal, and leaves the derivatives that learning needs.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.seats.contest import Contest

_TOLERANCE = 1e-8
_MAX_STEPS = 100
_LONGEST_STEP = 2.0  # in log odds: a longer one can overshoot


@dataclass(frozen=True)
class Matched:
    contest: Contest
    pulls: Floats  # regions x parties: the log factors
    origins: Floats  # seats x origins: each one's share of the seat
    rates: Floats  # seats x origins x parties: where each origin's voters go

    @cached_property
    def voters(self) -> Floats:
        """The rates as shares of the seat's vote."""
        return self.rates * self.origins[..., None]

    @cached_property
    def shares(self) -> Floats:
        """Seats x parties."""
        return (self.origins[:, None, :] @ self.rates)[:, 0]

    @cached_property
    def response(self) -> Floats:
        """Seats x parties x parties: the change in shares per unit of log pull."""
        response = (self.rates * -self.origins[..., None]).mT @ self.rates
        diagonal = np.arange(response.shape[-1])
        response[:, diagonal, diagonal] += self.shares
        return response

    def holding_totals(self, changes: Floats) -> Floats:
        """Small changes (seats x parties x any), after the pulls have restored the totals."""
        drift = np.tensordot(self.contest.weights, changes, axes=1)
        return changes - self.response @ self.pulls_for(drift)[self.contest.region]

    def pulls_for(self, changes: Floats) -> Floats:
        """The log pulls that would change the totals by this much: regions x parties x any."""
        slopes = np.tensordot(self.contest.weights, self.response, axes=1)
        # Equal pulls cancel, so the slopes alone are singular.
        return np.linalg.solve(slopes + 1e-11 * np.eye(slopes.shape[-1]), changes)


def match(contest: Contest, origins: Floats, odds: Floats, near: Matched | None = None) -> Matched:
    """`origins` (seats x origins) vote in proportion to `odds` (seats x origins x parties).

    The search starts from `near`, a match of the same contest with similar odds.
    """
    odds = odds * contest.standing[:, None, :]
    pulls = near.pulls if near else np.zeros_like(contest.target)
    for _ in range(_MAX_STEPS):
        matched = _flow(contest, origins, odds, pulls)
        missing = contest.target - contest.weights @ matched.shares
        if np.abs(missing).max() < _TOLERANCE:
            return matched
        step = matched.pulls_for(missing[..., None])[..., 0]
        pulls = pulls + step / np.maximum(np.ptp(step, axis=1, keepdims=True) / _LONGEST_STEP, 1)
    region, party = np.unravel_index(np.abs(missing).argmax(), missing.shape)
    raise InputError(
        f"{contest.parties[party]} cannot have {contest.target[region, party]:.1%} of the vote in "
        f"{contest.regions[region]}, given who stands where and any stated flows. "
        "Change the target, or who stands."
    )


def match_shares(contest: Contest, shares: Floats) -> Floats:
    """The nearest positive shares that add up to the target."""
    everyone = np.ones((len(shares), 1))
    return match(contest, everyone, np.maximum(shares, 1e-9)[:, None, :]).shares


def _flow(contest: Contest, origins: Floats, odds: Floats, pulls: Floats) -> Matched:
    factors = np.exp(pulls)[contest.region]
    rates = odds * factors[:, None, :]
    rates /= odds @ factors[..., None]
    return Matched(contest, pulls, origins, rates)
