"""Pacts and tactical voting. They come after the vote is met, so they can move it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.core.errors import InputError
from hustings.seats.contest import Contest
from hustings.seats.what_if import WhatIf, joined


@dataclass(frozen=True)
class _Pact:
    partners: Flags  # by party
    candidate: Flags  # parties x seats: the partner that stands
    transfer: float

    def apply(self, votes: Floats, seats: slice) -> None:
        """Those who do not follow the pact divide as the seat's other voters do."""
        candidate = self.candidate[self.partners, seats, None]
        freed = (votes[self.partners] * ~candidate).sum(axis=0)
        outside = votes[~self.partners].sum(axis=0)
        strayed = (1 - self.transfer) * freed * (outside > 0)
        votes[~self.partners] *= 1 + strayed / np.maximum(outside, 1e-12)
        votes[self.partners] = (votes[self.partners] + freed - strayed) * candidate


@dataclass(frozen=True)
class _Against:
    party: int
    opponents: Flags  # by party
    share: float

    def apply(self, votes: Floats, sincere: Floats, largest: Floats) -> None:
        """The best opponent only gains, so the party wins nowhere that it would have lost."""
        best = votes * largest
        is_threat = ((best > best[self.party]).sum(axis=0) < 2) & (best[self.party] > 0)
        backed, theirs = leaders(best[self.opponents]), votes[self.opponents]
        # Those who have already moved against another party count among the share.
        lent = (theirs - (1 - self.share) * sincere[self.opponents]).clip(min=0)
        lent *= is_threat & ~backed
        votes[self.opponents] = theirs - lent + backed * lent.sum(axis=0)


@dataclass(frozen=True)
class Tactics:
    """Who stands down is settled on the projection. Voters act in each simulation's own race."""

    contest: Contest
    pacts: tuple[_Pact, ...] = ()
    against: tuple[_Against, ...] = ()

    @classmethod
    def of(cls, what_if: WhatIf, contest: Contest, shares: Floats) -> Self:
        parties, allies, pacts, against = contest.parties, contest.allies > 0, [], []
        for members, transfer in what_if.pacts.items():
            partners = parties.isin(members)
            candidate = leaders((shares * contest.largest * partners).T) & partners[:, None]
            pacts.append(_Pact(partners, candidate, transfer))
            allies = allies | np.outer(partners, partners)
        for name, share in what_if.against.items():
            party = list(parties).index(name)
            opponents = ~allies[party] & ~contest.pooled & ~parties.isin([name])
            if (opponents & contest.standing.any(axis=0)).sum() < 2:
                raise InputError(
                    f"Tactical voting against {name} needs two parties outside its bloc and any "
                    "pact. Change the blocs."
                )
            against.append(_Against(party, opponents, share))
        return cls(contest, tuple(pacts), tuple(against))

    def __bool__(self) -> bool:
        return bool(self.pacts or self.against)

    def apply(self, votes: Floats, seats: slice = slice(None)) -> None:
        """Changes `votes`, which is parties x these seats x simulations."""
        for pact in self.pacts:
            pact.apply(votes, seats)
        sincere = votes.copy() if len(self.against) > 1 else votes
        largest = self.contest.largest[seats].T[..., None].astype(votes.dtype)
        for against in self.against:
            against.apply(votes, sincere, largest)

    def after(self, shares: Floats) -> Floats:
        """The same for a projection: seats x parties."""
        votes = shares.T[..., None].copy()
        self.apply(votes)
        return votes[..., 0].T

    @property
    def notes(self) -> list[str]:
        parties, standing, notes = self.contest.parties, self.contest.standing.T, []
        for pact in self.pacts:
            seats = (standing & ~pact.candidate).sum(axis=1)
            down = zip(parties[pact.partners], seats[pact.partners], strict=True)
            notes.append(
                f"{joined(parties[pact.partners])}: the weaker stands down in each seat "
                f"({', '.join(f'{party} in {count:,}' for party, count in down)}). "
                f"{pact.transfer:.0%} of its voters follow the pact, and the rest go to rivals."
            )
        for against in self.against:
            opponents = parties[against.opponents & standing.any(axis=1)]
            notes.append(
                f"Where {parties[against.party]} is first or second, {against.share:.0%} of the "
                f"voters of {', '.join(map(str, opponents))} back the best placed of those."
            )
        return notes


def leaders(votes: Floats) -> Flags:
    """The one with most along the first axis. Quicker than `argmax`, as that axis is short."""
    is_first = votes == votes.max(axis=0)
    is_taken = is_first[0].copy()
    for row in is_first[1:]:
        row &= ~is_taken
        is_taken |= row
    return is_first
