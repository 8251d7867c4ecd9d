"""The voter model with stubborn nodes on a complete graph, in closed form.

Of `n` voters, `s1` always back the party and `s0` never do. Each of the others copies a random
voter once a year on average. The number who back the party is then a Moran process with
mutation, whose eigenvalues are known and whose eigenvectors are Hahn polynomials. So a
transition probability is a short sum, with no matrix to exponentiate or decompose.
"""

from collections.abc import Iterator

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers

# A term of the sum is at most its decay factor, so one that has decayed by exp(-70) is dropped.
NEGLIGIBLE_DECAY = 70
# A sum that cancels to this part of its terms' size is mostly rounding error.
RESOLUTION = 1e-13


def log_stationary(support: Integers, s0: Integers | int, s1: Integers | int, n: int) -> Floats:
    """The log of the beta-binomial law that the party's support settles into."""
    log_factorial = np.log(np.arange(n + 1).clip(1)).cumsum()

    def log_choose(total: Integers | int, chosen: Integers | int) -> Floats:
        return log_factorial[total] - log_factorial[chosen] - log_factorial[total - chosen]

    return (
        log_choose(support - 1, s1 - 1)
        + log_choose(n - support - 1, s0 - 1)
        - log_choose(n - 1, s0 + s1 - 1)
    )


def log_transitions(
    support: Integers, years: Floats, s0: Integers, s1: Integers, n: int
) -> tuple[Floats, Flags]:
    """Log probabilities of each step of a series (rows) under each pair `s0`, `s1` (columns).

    Also says which are resolved. A step so unlikely that rounding error swamps it is given an
    upper bound instead.
    """
    states, visited = np.unique(support, return_inverse=True)
    gaps, gap = np.unique(years, return_inverse=True)
    log_weight = log_stationary(states[:, None], s0, s1, n)
    total = np.zeros((len(years), len(s0)))
    size = np.zeros_like(total)
    for rate, vector in _eigenvectors(states, np.exp(log_weight / 2), s0, s1, n):
        live = np.flatnonzero(years * rate.min() < NEGLIGIBLE_DECAY)
        if not len(live):
            break
        term = np.exp(-gaps[:, None] * rate)[gap[live]]
        term *= vector[visited[live]] * vector[visited[live + 1]]
        total[live] += term
        size[live] += np.abs(term)
    floor = np.maximum(size * RESOLUTION, np.finfo(float).tiny)
    tilt = np.diff(log_weight[visited], axis=0) / 2
    return np.log(np.maximum(total, floor)) + tilt, total > floor


def distribution_after(start: int, years: float, s0: int, s1: int, n: int) -> Floats:
    """The probability of each support from `s1` to `n - s0`, some years after `start`."""
    from scipy.linalg import expm  # one pair is quick this way, and accurate far into the tails

    support = np.arange(s1, n - s0 + 1)
    up = support * (n - support - s0) / (n - 1)
    down = (support - s1) * (n - support) / (n - 1)
    rates = np.diag(up[:-1], 1) + np.diag(down[1:], -1) - np.diag(up + down)
    return np.maximum(expm(rates * years)[start - s1], 0)


def _eigenvectors(
    states: Integers, first: Floats, s0: Integers, s1: Integers, n: int
) -> Iterator[tuple[Floats, Floats]]:
    """Decay rates, slowest first, each with its orthonormal eigenvector at `states`."""
    stubborn = (s0 + s1).astype(float)
    floating = n - stubborn
    position = states[:, None] - s1
    previous, vector = np.zeros_like(first), first
    lower = coupling = np.zeros(len(s0))
    for degree in range(int(floating.max()) + 1):
        yield degree * (degree + stubborn - 1) / (n - 1), vector
        # The three-term recurrence of the Hahn polynomials, which end at degree `floating`.
        span = 2 * degree + stubborn
        upper = (degree + stubborn - 1) * (degree + s1) * np.maximum(floating - degree, 0)
        upper /= (span - 1) * span
        following = (upper + lower - position) * vector - coupling * previous
        lower = (degree + 1) * (degree + n) * (degree + s0) / (span * (span + 1))
        coupling = np.sqrt(upper * lower)
        previous, vector = vector, following / np.where(coupling > 0, coupling, np.inf)
