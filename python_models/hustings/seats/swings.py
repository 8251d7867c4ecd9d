"""The two textbook rules, against which the flows are judged."""

import numpy as np

from hustings.core.arrays import Floats
from hustings.seats.contest import Contest, as_shares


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


def _among_candidates(contest: Contest, shares: Floats) -> Floats:
    return as_shares(np.maximum(shares, 1e-12) * contest.standing)
