"""Simulates an election many times, with errors that seats share and errors of their own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hustings.core.arrays import Floats, Integers, as_shares
from hustings.core.intervals import tails
from hustings.seats.contest import Contest
from hustings.seats.errors import error_sizes, shared_patterns
from hustings.seats.tactics import Tactics, leaders

LOGISTIC_SPREAD = np.pi / np.sqrt(3)  # the standard logistic distribution's standard deviation
_LEAST_OWN_VARIANCE = 0.1  # the part of an error that is the seat's own, whatever is learned
_BLOCK = 250_000  # seats x parties x simulations: a megabyte, which stays in the CPU's cache
_LEAST_POOL = 100_000  # of errors: so many that their own mean and spread are right
_NUDGE = 0.1  # of a typical error in the national vote: the step by which a slope is measured
_LONGEST_TO_SHORTEST = 50  # an axis of doubt shorter than this has too little variance to matter

Draw = Callable[[slice, int], Floats]  # one party's root shares in some seats x simulations
Move = Callable[[Floats, slice], None]  # changes the shares of parties x some seats x simulations


@dataclass(frozen=True)
class Simulated:
    lower: Floats  # seats x parties, as are the next two
    upper: Floats
    win_probability: Floats
    seats_won: Integers  # simulations x parties
    votes_won: Floats  # the same
    mean_shares: Floats  # seats x parties, before any tactics


@dataclass(frozen=True)
class NationalDoubt:
    """Doubt about the target itself, as a few directions in which it may move."""

    responses: Floats  # seats x parties x directions: change in the root of each share
    draws: Floats  # draws x directions


def national_doubt(
    contest: Contest, shares: Floats, draws: Floats, project: Callable[[Contest], Floats]
) -> NationalDoubt:
    """The slope of the projection, which gave `shares`, along each principal axis of the draws."""
    national = np.average(contest.target[contest.region], axis=0, weights=contest.votes)
    centre = np.sqrt(national)
    scores, lengths, axes = np.linalg.svd(np.sqrt(draws) - centre, full_matrices=False)
    steps = axes * lengths[:, None] / np.sqrt(len(draws))
    matters = lengths >= lengths[0] / _LONGEST_TO_SHORTEST

    def roots(step: Floats) -> Floats:
        growth = np.maximum(1 + step / np.maximum(centre, 1e-12), 0.1) ** 2
        return np.sqrt(project(replace(contest, target=as_shares(contest.target * growth))))

    start = np.sqrt(shares)
    responses = np.stack([(roots(_NUDGE * x) - start) / _NUDGE for x in steps[matters]], axis=-1)
    return NationalDoubt(responses, scores[:, matters] * np.sqrt(len(draws)))


def simulate_seats(
    contest: Contest,
    shares: Floats,
    errors: Mapping[str, float],
    doubt: NationalDoubt | None,
    *,
    simulations: int,
    interval: float,
    seed: int,
    tactics: Tactics | None = None,
) -> Simulated:
    """`shares` are before any `tactics`."""
    generator = np.random.default_rng(seed)
    own = OwnErrors.drawn(shares.shape, simulations, generator)
    roots, own_sizes = _shared_errors(contest, shares, errors, doubt, simulations, generator)

    def draw(seats: slice, party: int) -> Floats:
        loadings, factors = roots[party]
        return loadings[seats] @ factors + own.of(seats, party, own_sizes)

    count = Count(tactics.after(shares) if tactics else shares, contest.largest, contest.votes)
    return count.simulate(draw, simulations, interval, tactics.apply if tactics else None)


@dataclass(frozen=True)
class Count:
    """Seats that are to be counted many times."""

    shares: Floats  # seats x parties: what is expected, which is 0 for a party that cannot stand
    largest: Floats  # the part of a column's vote that its best candidate takes
    voters: Floats  # by seat
    members: Integers | int = 1  # by seat. Its winner takes them all.

    def simulate(
        self, draw: Draw, simulations: int, interval: float, move: Move | None = None
    ) -> Simulated:
        """A few seats at a time, in single precision."""
        shape = self.shares.shape
        ranks = np.round(np.array(tails(interval)) * (simulations - 1)).astype(int)
        bounds, wins, means = np.zeros((*shape, 2)), np.zeros(shape), np.zeros(shape)
        seats_won, votes_won = np.zeros((2, shape[1], simulations))
        largest, voters = self.largest.astype(np.float32), self.voters.astype(np.float32)
        members = np.broadcast_to(self.members, shape[0]).astype(np.float32)
        step = max(_BLOCK // (simulations * shape[1]), 1)
        for seats in (slice(start, start + step) for start in range(0, shape[0], step)):
            parties = np.flatnonzero(self.shares[seats].any(axis=0) | bool(move))
            votes = np.empty((len(parties), len(voters[seats]), simulations), np.float32)
            for rows, party in zip(votes, parties.tolist(), strict=True):
                np.square(draw(seats, party), out=rows)
            votes /= votes.sum(axis=0)
            means[seats, parties] = votes.mean(axis=2).T
            if move:
                move(votes, seats)
            won = leaders(votes * largest[seats, parties].T[..., None]).astype(np.float32)
            seats_won[parties] += members[seats] @ won
            votes_won[parties] += voters[seats] @ votes
            wins[seats, parties] = won.sum(axis=2).T
            votes.sort(axis=2)
            bounds[seats, parties] = votes[..., ranks].swapaxes(0, 1)
        # Squaring folds a tiny share's draws upwards, which could leave it outside its interval.
        lower = np.minimum(bounds[..., 0], self.shares)
        upper = np.maximum(bounds[..., 1], self.shares)
        return Simulated(
            lower, upper, wins / simulations, seats_won.T.astype(np.int32), votes_won.T, means
        )


def _shared_errors(
    contest: Contest,
    shares: Floats,
    errors: Mapping[str, float],
    doubt: NationalDoubt | None,
    simulations: int,
    generator: np.random.Generator,
) -> tuple[list[tuple[Floats, Floats]], Floats]:
    """By party, two matrices whose product is the root shares; then the size of what is left."""
    sizes = error_sizes(contest, shares, errors)
    doubt = doubt or NationalDoubt(np.zeros((*shares.shape, 0)), np.zeros((1, 0)))
    picked = doubt.draws[np.resize(generator.permutation(len(doubt.draws)), simulations)]
    national = (picked - picked.mean(axis=0) + doubt.draws.mean(axis=0)).T
    roots, own = [], np.empty(shares.shape[1])
    for party in range(shares.shape[1]):
        patterns = shared_patterns(contest, shares, party)
        own[party] = max(1 - sum(errors[part] for part in patterns), _LEAST_OWN_VARIANCE)
        shared = [sizes[:, [party]] * errors[part] ** 0.5 * patterns[part] for part in patterns]
        loadings = np.hstack([np.sqrt(shares[:, [party]]), doubt.responses[:, party], *shared])
        loadings *= contest.standing[:, [party]]
        normal = _paired_normal(sum(part.shape[1] for part in shared), simulations, generator)
        factors = np.vstack([np.ones(simulations), national, normal])
        roots.append((loadings.astype(np.float32), factors.astype(np.float32)))
    return roots, (contest.standing * sizes * np.sqrt(own)).astype(np.float32)


def _paired_normal(rows: int, simulations: int, generator: np.random.Generator) -> Floats:
    """Each draw comes with its opposite, which steadies the mean of few simulations."""
    half = generator.standard_normal((rows, (simulations + 1) // 2), dtype=np.float32)
    return np.hstack([half, -half])[:, :simulations]


@dataclass(frozen=True)
class OwnErrors:
    """Runs of errors, and each candidate's place among them.

    Drawing would take most of the time, so the runs are cut from one pool. Each starts at its own
    place, and so no two candidates share an error in any simulation. They are logistic: heavier
    in the tails than the normal, as seats are.
    """

    runs: Floats
    places: Integers

    @classmethod
    def drawn(
        cls, shape: tuple[int, ...], simulations: int, generator: np.random.Generator
    ) -> Self:
        starts = max(int(np.prod(shape)), _LEAST_POOL)
        pool = generator.logistic(0, 1 / LOGISTIC_SPREAD, starts + simulations).astype(np.float32)
        places = generator.choice(starts, shape, replace=False)
        return cls(sliding_window_view(pool, simulations), places)

    def of(self, seats: slice, party: int, sizes: Floats) -> Floats:
        """Seats x simulations. `sizes` has every candidate's standard deviation."""
        return self.runs[self.places[seats, party]] * sizes[seats, party, None]
