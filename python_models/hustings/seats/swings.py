"""The textbook rules, against which the flows are judged and towards which they are shrunk."""

import numpy as np

from hustings.core.arrays import Floats, as_shares
from hustings.seats.contest import Contest

_CUTS = 8  # Newton steps: each shares out what the emptied seats could not give


def uniform_swing(contest: Contest) -> Floats:
    """Every seat changes by as many points as its region."""
    return _among_candidates(contest, contest.previous + contest.swing)


def proportional_swing(contest: Contest) -> Floats:
    """A falling party loses the same fraction everywhere, and rising parties share what it lost."""
    before = contest.previous_totals[contest.region]
    losses = contest.previous * np.maximum(-contest.swing, 0) / np.maximum(before, 1e-12)
    gainers = as_shares(np.maximum(contest.swing, 0) * contest.standing)
    gains = losses.sum(axis=1, keepdims=True) * gainers
    return _among_candidates(contest, contest.previous - losses + gains)


def steadied(contest: Contest, shares: Floats) -> Floats:
    """Shares from the flows, moved towards uniform swing where the flows know no better.

    That is where little has changed, and in a falling pool of others: it falls by equal points,
    so that a strong independent is the last to lose by it. One who holds the seat loses only what
    the rest cannot give, since a poll's "others" hardly measures a local following.
    """
    shares = contest.flow_weight * shares + (1 - contest.flow_weight) * uniform_swing(contest)
    for pool in np.flatnonzero(contest.pooled):
        before, target = (contest.previous * contest.standing)[:, pool], contest.target[:, pool]
        fall = np.maximum(1 - target / np.maximum(contest.weights @ before, 1e-12), 0)
        held = _cut_evenly(contest, before * contest.holder[:, pool], target)
        unheld, left = before * ~contest.holder[:, pool], target - contest.weights @ held
        kept, weight = held + _cut_evenly(contest, unheld, left.clip(min=0)), fall[contest.region]
        rest = as_shares(shares * (np.arange(shares.shape[1]) != pool))
        share = (1 - weight) * shares[:, pool] + weight * kept
        shares = rest * (1 - share[:, None])
        shares[:, pool] = 1 - shares.sum(axis=1)
    return shares


def _cut_evenly(contest: Contest, shares: Floats, totals: Floats) -> Floats:
    """One party's shares, less the same points in every seat that has them to lose."""
    for _ in range(_CUTS):
        excess = np.maximum(contest.weights @ shares - totals, 0)
        cut = excess / np.maximum(contest.weights @ (shares > 0), 1e-12)
        shares = np.maximum(shares - cut[contest.region], 0)
    return shares


def _among_candidates(contest: Contest, shares: Floats) -> Floats:
    return as_shares(np.maximum(shares, 1e-12) * contest.standing)
