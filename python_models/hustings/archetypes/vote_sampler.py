"""Gibbs sampling of each archetype's vote, from sufficient statistics.

An area's shares are normal about its mixture of the archetypes' votes, with a variance for each
party. A move passes share between two parties within one archetype, so every draw sums to one.
"""

import numpy as np
from numba import njit

from hustings.core.arrays import Floats
from hustings.core.kernels import kernel

THINNING = 10  # sweeps per draw; one costs microseconds
WARM_UP = 100  # draws' worth of sweeps, to forget a random start; r-hat would show too few
PRIOR_ERROR = 0.01  # one pretend area missed by a point keeps an absent party's variance proper


@kernel
def sample_chain(
    gram: Floats,
    products: Floats,
    squares: Floats,
    areas: int,
    start: Floats,
    draws: int,
    rng: np.random.Generator,
) -> Floats:
    """Draws x archetypes x parties under a flat prior, from W'W, W'Y and the diagonal of Y'Y."""
    k, parties = products.shape
    votes, kept = start.copy(), np.empty((draws, k, parties))
    precision = np.empty(parties)
    # An area's shares sum to one, so its last residual repeats what the others have said.
    independent = (parties - 1) / parties
    for sweep in range(-WARM_UP * THINNING, draws * THINNING):
        for party in range(parties):
            error = squares[party] + PRIOR_ERROR**2
            for archetype in range(k):
                unexplained = _weighted_residual(gram, products, votes, archetype, party)
                error -= votes[archetype, party] * (unexplained + products[archetype, party])
            precision[party] = independent * rng.chisquare(areas + 1) / error
        for archetype in range(k):
            for party in range(parties):
                other = (party + 1 + int(rng.random() * (parties - 1))) % parties
                _pass_share(gram, products, votes, precision, archetype, party, other, rng)
        if sweep >= 0:
            for archetype in range(k):
                for party in range(parties):
                    kept[sweep // THINNING, archetype, party] = votes[archetype, party]
    return kept


@njit(inline="always")
def _weighted_residual(
    gram: Floats, products: Floats, votes: Floats, archetype: int, party: int
) -> float:
    """The party's residuals, summed over areas by their weight on the archetype."""
    residual = products[archetype, party]
    for other in range(len(gram)):
        residual -= gram[archetype, other] * votes[other, party]
    return residual


@njit(inline="always")
def _pass_share(
    gram: Floats,
    products: Floats,
    votes: Floats,
    precision: Floats,
    archetype: int,
    gainer: int,
    loser: int,
    rng: np.random.Generator,
) -> None:
    """The amount passed is a truncated normal, whose slices are intervals in closed form."""
    curvature = max(gram[archetype, archetype], 1e-12) * (precision[gainer] + precision[loser])
    centre = (
        precision[gainer] * _weighted_residual(gram, products, votes, archetype, gainer)
        - precision[loser] * _weighted_residual(gram, products, votes, archetype, loser)
    ) / curvature
    reach = np.sqrt(centre**2 + 2 * rng.exponential(1.0) / curvature)
    least = max(centre - reach, -votes[archetype, gainer])
    most = min(centre + reach, votes[archetype, loser])
    amount = rng.uniform(least, most)
    votes[archetype, gainer] += amount
    votes[archetype, loser] -= amount
