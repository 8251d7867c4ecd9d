"""Everything that is known about an election before its seats are counted, as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers, as_shares

# Where a party stood in too few seats to have a geography, it is given this share everywhere.
_FEWEST_SEATS = 10
_UNKNOWN_STRENGTH = 0.02
_MOST_WHERE_ABSENT = 0.2  # a party that stood aside was not strong there, whatever it is elsewhere
_SMALLEST_SHARE = 0.003  # a floor under a log, so that a handful of votes does not set a level
_GROUP_RIDGE = 0.0005  # for each seat. Groups' shares sum to one, so their slopes need a penalty.
# The upheaval at which the flows and uniform swing count equally. Real elections have at least
# twice as much, and 0.03 scores the same.
SLIGHT_UPHEAVAL = 0.01
WHOLE_COUNTRY = pd.Index(["the whole country"])


@dataclass(frozen=True)
class Contest:
    """Arrays are seats x parties, unless a comment says otherwise."""

    seats: pd.Index
    parties: pd.Index
    previous: Floats  # shares last time; 0 where the party did not stand
    votes: Floats  # by seat: votes cast last time
    candidates: Flags  # who stands, whatever the target
    regions: pd.Index  # the places that have a target of their own
    region: Integers  # by seat: its row of `target`
    target: Floats  # regions x parties
    locality: Integers  # by seat: neighbours whose errors move together
    largest: Floats  # the part of a column's vote that its best candidate takes
    pooled: Flags  # by party: whether the column is "others", and no party
    allies: Floats  # parties x parties: 1 for two parties of one bloc
    groups: pd.DataFrame  # seats x voter groups, perhaps with no columns
    terms_served: Floats | None  # by the party's candidate here: 0, 1, or 2 for more
    signals: Mapping[str, Floats]  # what elections since the last have shown of each seat
    ward_volatility: float  # of the swing in the wards that showed it

    @cached_property
    def standing(self) -> Flags:
        """A party with no vote in a region is as good as absent from it."""
        return self.candidates & (self.target > 0)[self.region]

    @cached_property
    def is_new(self) -> Flags:
        """By party: whether it is a party with no vote in any seat last time."""
        return np.asarray(~self.previous.any(axis=0) & ~self.pooled)

    @cached_property
    def weights(self) -> Floats:
        """Regions x seats: each seat's part of its region's vote."""
        votes = (self.region == np.arange(len(self.target))[:, None]) * self.votes
        return as_shares(votes)

    @cached_property
    def previous_totals(self) -> Floats:
        return self.weights @ self.previous

    @cached_property
    def swing(self) -> Floats:
        """The change in each party's share of the seat's region."""
        return (self.target - self.previous_totals)[self.region]

    @cached_property
    def growth(self) -> Floats:
        """The same as a log ratio, damped so that a tiny party's is not vast."""
        return np.log((self.target + 0.02) / (self.previous_totals + 0.02))[self.region]

    @cached_property
    def volatility(self) -> Floats:
        """Seats x 1: the net share of the region's vote that changes party (Pedersen's index)."""
        return np.abs(self.swing).sum(axis=1, keepdims=True) / 2

    @cached_property
    def flow_weight(self) -> Floats:
        """Seats x 1: how much the flows count, against uniform swing.

        It is 0 with no swing and the same candidates, and soon near 1 with a change in either.
        """
        arrivals_and_departures = self.strength * (self.standing != (self.previous > 0))
        upheaval = self.volatility + arrivals_and_departures.sum(axis=1, keepdims=True)
        return upheaval / (upheaval + SLIGHT_UPHEAVAL)

    @cached_property
    def holder(self) -> Flags:
        return self.winners(self.previous)[:, None] == np.arange(len(self.parties))

    @cached_property
    def centred_groups(self) -> Floats:
        return self.centred(self.groups.to_numpy(float))

    @cached_property
    def group_lean(self) -> Floats:
        """Groups x parties: how a party's log share rose with each group's, where it stood."""
        return self.group_slopes(np.log(self.previous + 0.01), (self.previous > 0) & ~self.pooled)

    @cached_property
    def strength(self) -> Floats:
        """Shares last time; where a party did not stand, what the seat's groups suggest."""
        stood = self.previous > 0
        counts = stood.sum(axis=0)
        logs = np.log(np.maximum(self.previous, _SMALLEST_SHARE))
        lean = self.centred_groups @ self.group_lean
        level = ((logs - lean) * stood).sum(axis=0) / np.maximum(counts, 1)
        guess = np.where(counts < _FEWEST_SEATS, _UNKNOWN_STRENGTH, np.exp(level + lean))
        return np.where(stood, self.previous, np.minimum(guess, _MOST_WHERE_ABSENT) * self.standing)

    def winners(self, shares: Floats) -> Integers:
        """One candidate wins a seat, so a pool of several counts only as its largest."""
        return (shares * self.largest).argmax(axis=1)

    def centred(self, values: Floats) -> Floats:
        """Values by seat, less their region's mean."""
        return values - (self.weights @ values)[self.region]

    def group_slopes(self, values: Floats, chosen: Flags) -> Floats:
        """Groups x parties: a ridge regression of each party's values, in its chosen seats."""
        slopes = np.zeros((self.groups.shape[1], len(self.parties)))
        for party, rows in enumerate(chosen.T):
            if rows.sum() < _FEWEST_SEATS:
                continue
            groups = self._centred_among(self.centred_groups, rows)[rows]
            own = self._centred_among(values[:, [party]], rows)[rows]
            spread = groups.T @ groups + _GROUP_RIDGE * rows.sum() * np.eye(len(slopes))
            slopes[:, party] = np.linalg.solve(spread, groups.T @ own)[:, 0]
        return slopes

    def nationally(self) -> "Contest":
        """The same election, knowing only the vote of the whole country."""
        region_votes = np.bincount(self.region, self.votes)
        target = np.average(self.target, axis=0, weights=region_votes, keepdims=True)
        whole = np.zeros_like(self.region)
        return replace(self, regions=WHOLE_COUNTRY, region=whole, target=target)

    def _centred_among(self, values: Floats, chosen: Flags) -> Floats:
        weights = self.weights * chosen
        means = weights @ values / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
        return values - means[self.region]
