"""What is known on the eve of an election, and what has been counted since.

Errors are in angles: the arcsine of a share's root varies about as much whatever the share. An
angle of 0.01 is a point on a share of 50%, and 0.6 of a point on 10%.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Self

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers, as_shares
from hustings.core.intervals import tails
from hustings.seats.result import SeatProjection
from hustings.seats.simulation import Simulated

# Standard deviations over the whole country: of a party's change between elections, of a new
# party's vote, and of the miss of a forecast that does not state its own.
UNPOLLED, NEWCOMER, FORECAST = 0.07, 0.15, 0.04
SPREAD = 0.07  # of an area about that, until the night shows better
NEW_HERE = 1.5  # times as much, for a party that did not stand there last time
_FIRST_SHARE = 0.03  # where a new party starts


@dataclass(frozen=True, eq=False)
class Eve:
    """Arrays are areas x parties, unless a comment says otherwise."""

    areas: pd.Index
    parties: pd.Index
    previous: Floats  # shares
    voters: Floats  # by area, in any unit
    expected: Floats  # shares; 0 where the party is not expected to stand
    is_settled: Flags  # whether it is known to stand, or known not to
    doubt: Floats  # by party: the standard deviation of its miss over the whole country
    spreads: Floats  # and of the rest of its miss in each area
    largest: Floats  # the part of a column's vote that its best candidate takes
    holders: Integers  # by area: the party that won last time, or -1
    members: Integers  # by area: how many it elects
    regions: Integers  # by area: 0, 1, ...
    councils: Integers | None = None
    covariates: Floats | None = None  # areas x any; NaN where not known
    forecast: Simulated | None = None  # of the expected shares, if the seat model gave them

    @classmethod
    def after(cls, previous: pd.DataFrame) -> Self:
        """With only the last result to go on. A party that is new has a column of zeros."""
        votes = previous.to_numpy(float)
        return cls(
            areas=previous.index,
            parties=previous.columns,
            previous=as_shares(votes),
            voters=votes.sum(axis=1),
            expected=as_shares(votes),
            is_settled=np.zeros(votes.shape, bool),
            doubt=np.where(votes.any(axis=0), UNPOLLED, NEWCOMER),
            spreads=SPREAD * np.where(votes > 0, 1, NEW_HERE),
            largest=np.ones_like(votes),
            holders=votes.argmax(axis=1),
            members=np.ones(len(votes), int),
            regions=np.zeros(len(votes), int),
        )

    def expecting(self, shares: Floats) -> Self:
        doubt = np.where(shares.any(axis=0), FORECAST, NEWCOMER)
        return replace(self, expected=as_shares(shares), doubt=doubt)

    def between(self, lower: Floats, upper: Floats, interval: float) -> Self:
        """With the forecast's own intervals, which hold the doubt over the whole country too."""
        whole = (angles(upper) - angles(lower)) / (2 * NormalDist().inv_cdf(tails(interval)[1]))
        rest = np.sqrt(np.maximum(whole**2 - self.doubt**2, whole**2 / 4))
        return replace(self, spreads=np.where(rest > 0, rest, self.spreads))

    def projected(self, projection: SeatProjection) -> Self:
        """As the seat model expects, of these same areas."""
        simulated, parties = projection.simulated, projection.shares.columns
        votes = as_shares(simulated.votes_won)
        shares, lower, upper, votes = (
            pd.DataFrame(table, columns=parties)
            .reindex(columns=self.parties, fill_value=0)
            .to_numpy()
            for table in (projection.shares, simulated.lower, simulated.upper, votes)
        )
        eve, reach = self.expecting(shares), np.average(shares > 0, axis=0, weights=self.voters)
        if not projection.is_forecast:  # a stated vote has no doubt of its own, but may be wrong
            return eve
        doubt = np.where(reach > 0, angles(votes / np.maximum(reach, 1e-9)).std(axis=0), NEWCOMER)
        eve = replace(
            eve, doubt=doubt, forecast=simulated if parties.equals(self.parties) else None
        )
        return eve.between(lower, upper, projection.interval)

    def with_candidates(self, standing: Floats) -> Self:
        """`standing` is 1 or 0, or NaN where it is not known."""
        is_settled = ~np.isnan(standing)
        stands = np.where(is_settled, standing > 0, self.expected > 0)
        if (stands == (self.expected > 0)).all():
            return replace(self, is_settled=is_settled)
        expected = as_shares(self.strengths * stands)
        return replace(self, expected=expected, is_settled=is_settled, forecast=None)

    @property
    def groups(self) -> Integers:
        """The smallest places whose areas err together."""
        return self.regions if self.councils is None else self.councils

    @cached_property
    def strengths(self) -> Floats:
        """The expected shares; and should a party stand elsewhere, those of its weaker areas."""
        weak = [np.quantile(x[x > 0], 0.25) if x.any() else _FIRST_SHARE for x in self.expected.T]
        return np.where(self.expected > 0, self.expected, weak)


@dataclass(frozen=True, eq=False)
class Counted:
    """Areas x parties, with a row of zeros for an area that has not declared."""

    votes: Floats  # or shares
    won: Integers  # seats
    is_counts: bool = True

    @classmethod
    def by_leader(cls, eve: Eve, votes: Floats, is_counts: bool = True) -> Self:
        leads = np.equal.outer(votes.argmax(axis=1), np.arange(votes.shape[1])) & (votes > 0)
        return cls(votes, leads * eve.members[:, None], is_counts)

    @cached_property
    def is_declared(self) -> Flags:
        return np.asarray(self.votes.any(axis=1))

    @cached_property
    def shares(self) -> Floats:
        return as_shares(self.votes)


def angles(shares: Floats) -> Floats:
    return np.arcsin(np.sqrt(np.clip(shares, 0, 1)))
