"""Simulates an election many times, with errors that seats share and errors of their own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.core.intervals import tails
from hustings.seats.contest import Contest, as_shares
from hustings.seats.errors import error_sizes, shared_patterns

_LOGISTIC_SPREAD = np.pi / np.sqrt(3)
_LEAST_OWN_VARIANCE = 0.1


@dataclass(frozen=True)
class Simulated:
    lower: Floats  # seats x parties, as are the next two
    upper: Floats
    win_probability: Floats
    seats_won: Integers  # simulations x parties
    mean_shares: Floats  # seats x parties


@dataclass(frozen=True)
class NationalDoubt:
    """Doubt about the target itself, as a few directions in which it may move."""

    responses: Floats  # seats x parties x directions: change in the root of each share
    draws: Floats  # draws x directions


def national_doubt(
    contest: Contest, draws: Floats, project: Callable[[Contest], Floats]
) -> NationalDoubt:
    """Projects at a typical distance either way along each principal axis of the draws."""
    centre = np.sqrt(contest.target[0])
    scores, lengths, axes = np.linalg.svd(np.sqrt(draws) - centre, full_matrices=False)
    steps = axes * lengths[:, None] / np.sqrt(len(draws))
    matters = lengths >= lengths[0] / 50

    def roots(step: Floats) -> Floats:
        moved = np.maximum(centre + step, centre / 10) ** 2
        return np.sqrt(project(replace(contest, target=as_shares(moved)[None])))

    responses = np.stack([(roots(step) - roots(-step)) / 2 for step in steps[matters]], axis=-1)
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
) -> Simulated:
    """One seat at a time and in single precision, so that the work stays in the CPU's cache."""
    generator = np.random.default_rng(seed)
    ranks = np.round(np.array(tails(interval)) * (simulations - 1)).astype(int)
    roots, own_sizes = _shared_errors(contest, shares, errors, doubt, simulations, generator)
    bounds, wins = np.zeros((*shares.shape, 2)), np.zeros(shares.shape)
    means = np.zeros(shares.shape)
    seats_won = np.zeros((shares.shape[1], simulations), dtype=np.int32)
    largest = contest.largest.astype(np.float32)
    for seat, standing in enumerate(contest.standing):
        parties = np.flatnonzero(standing)
        votes = _logistic(generator, (len(parties), simulations))
        votes *= own_sizes[seat, parties, None]
        for row, party in zip(votes, parties, strict=True):
            loadings, factors = roots[party]
            row += loadings[seat] @ factors
        np.square(votes, out=votes)
        won = (votes * largest[seat, parties, None]).argmax(axis=0)
        won = won == np.arange(len(parties))[:, None]
        seats_won[parties] += won
        wins[seat, parties] = np.count_nonzero(won, axis=1)
        votes /= votes.sum(axis=0)
        means[seat, parties] = votes.mean(axis=1)
        votes.sort(axis=1)
        bounds[seat, parties] = votes[:, ranks]
    # Squaring folds a tiny share's draws upwards, which could leave it outside its own interval.
    lower, upper = np.minimum(bounds[..., 0], shares), np.maximum(bounds[..., 1], shares)
    return Simulated(lower, upper, wins / simulations, seats_won.T, means)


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
    national = doubt.draws[np.resize(generator.permutation(len(doubt.draws)), simulations)].T
    roots, own = [], np.empty(shares.shape[1])
    for party in range(shares.shape[1]):
        patterns = shared_patterns(contest, shares, party)
        own[party] = max(1 - sum(errors[part] for part in patterns), _LEAST_OWN_VARIANCE)
        shared = [sizes[:, [party]] * errors[part] ** 0.5 * patterns[part] for part in patterns]
        loadings = np.hstack([np.sqrt(shares[:, [party]]), doubt.responses[:, party], *shared])
        normal = generator.standard_normal((sum(part.shape[1] for part in shared), simulations))
        factors = np.vstack([np.ones(simulations), national, normal])
        roots.append((loadings.astype(np.float32), factors.astype(np.float32)))
    return roots, (sizes * np.sqrt(own) / _LOGISTIC_SPREAD).astype(np.float32)


def _logistic(generator: np.random.Generator, shape: tuple[int, int]) -> Floats:
    """Heavier in the tails than the normal, as seats are, and quicker to draw."""
    uniform = generator.random(shape, dtype=np.float32)
    return np.log((uniform + np.float32(2**-25)) / (1 - uniform))
