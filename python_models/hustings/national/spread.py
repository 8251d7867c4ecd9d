"""How far a share can stray, and joint draws of shares that never sum past one."""

import numpy as np

from hustings.core.arrays import Floats, as_shares
from hustings.core.raking import rake

REFERENCE_SHARE = 0.4  # spreads in this package are stated for a party of this size
SMALL_SHARE = 0.02  # a smaller party moves as much as one of this size
# A party of this size counts as a whole observation of its country's volatility.
MAJOR_SHARE = 0.25
SIZE_POWER = 1.25  # a variance grows with size a little faster than a binomial's
LEAST_MEAN = 1e-4  # a gamma variable's mean must be positive
DRAW_TAIL_DEGREES = 6  # of Student's t
# Heavy tails come on top of the usual error: draws with this multiple of a normal's variance have
# the same central 80%.
HEAVY_TAILS = 1.19
MATCHING_ROUNDS = 20  # of adjusting the draws to the variances, and then the means, wanted


def size_factor(share: Floats) -> Floats:
    """A party's variance, up to a constant. It is `share * (1 - share)` at the reference."""
    share = np.clip(share, SMALL_SHARE, 1 - SMALL_SHARE)
    reference = REFERENCE_SHARE * (1 - REFERENCE_SHARE)
    return reference * (share * (1 - share) / reference) ** SIZE_POWER


def relative_variance(share: Floats) -> Floats:
    """A party's variance over that of a party of the reference size."""
    return size_factor(share) / size_factor(np.array(REFERENCE_SHARE))


def draw_vote(
    mean: Floats, variance: Floats, is_whole: bool, draws: int, rng: np.random.Generator
) -> Floats:
    """Draws x parties. One with no variance is gone; unless the vote is whole, others have some."""
    standing = np.flatnonzero(variance > 0)
    means, variances = mean[standing], variance[standing]
    if not is_whole:
        rest = np.array([1 - means.sum()])
        volatility = variances.sum() / size_factor(means).sum()
        means = np.append(means, rest)
        variances = np.append(variances, volatility * size_factor(rest))
    drawn = np.zeros((draws, len(mean)))
    drawn[:, standing] = _draw_shares(means, variances, draws, rng)[:, : len(standing)]
    return drawn


def _draw_shares(mean: Floats, variance: Floats, draws: int, rng: np.random.Generator) -> Floats:
    """Draws (rows) that sum to one, with these means and about these variances.

    They are independent gamma variables over their total, like a Dirichlet's but each with its
    own spread. One party's gain is the others' loss, and small parties can surge but not go
    negative. A scale shared within each draw gives heavy tails.
    """
    mean = np.maximum(mean, LEAST_MEAN)
    mean /= mean.sum()
    # To first order, dividing by the total mixes the gammas' variances by this matrix.
    mixing = (np.eye(len(mean)) - mean[:, None]) ** 2
    own = variance.copy()
    for _ in range(MATCHING_ROUNDS):
        own *= variance / np.maximum(mixing @ own, variance / 10)
    upheaval = (DRAW_TAIL_DEGREES - 2) / rng.chisquare(DRAW_TAIL_DEGREES, (draws, 1))
    shape = mean**2 / (own * upheaval)
    shares = rng.gamma(shape, mean / shape) + np.finfo(float).tiny
    # Dividing by the total moves the means a little; raking puts them back.
    raked = rake(shares, np.ones(draws), mean * draws, tolerance=1e-5, max_sweeps=MATCHING_ROUNDS)
    return as_shares(raked)
