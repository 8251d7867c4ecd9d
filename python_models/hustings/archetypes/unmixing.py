"""Fully constrained least squares: each area's weights, non-negative and summing to one.

An area enters only through its products with the k profiles, so each is a k x k problem. A
primal active-set method solves it exactly, in one step when it starts from the right support.
"""

import numpy as np
from numba import njit

from hustings.core.arrays import Floats, Integers
from hustings.core.kernels import kernel

RIDGE = 1e-12  # relative; keeps coincident profiles solvable
TOLERANCE = 1e-10  # relative; a smaller gain does not bring an archetype into the mixture


def unmix(areas: Floats, profiles: Floats, start: Floats | None = None) -> Floats:
    """The weights (areas x archetypes) whose mixture of `profiles` is nearest to each area."""
    centre = profiles.mean(axis=0)
    corners = profiles - centre
    gram = corners @ corners.T
    size = np.trace(gram) / len(gram) or 1.0
    products = (areas @ corners.T - centre @ corners.T) / size
    # On the simplex, a constant added to the Gram matrix changes nothing but makes it definite.
    definite = gram / size + 1 + RIDGE * np.eye(len(gram))
    weights = np.full(products.shape, 1 / len(gram)) if start is None else start.copy()
    _solve_each(definite, products, weights)
    return weights


@kernel
def _solve_each(gram: Floats, products: Floats, weights: Floats) -> None:
    k = len(gram)
    support = np.empty(k, np.int64)
    factor, target, ones = np.empty((k, k)), np.empty(k), np.empty(k)
    for area in range(len(products)):
        mixture, product = weights[area], products[area]
        entering = -1
        for _ in range(20 * k):  # a bound against cycling through rounding; it takes about k
            used = 0
            for archetype in range(k):
                if mixture[archetype] > 0 or archetype == entering:
                    support[used] = archetype
                    used += 1
            multiplier = _solve_face(gram, product, support, used, factor, target, ones)
            entering = -1
            if _step_towards(mixture, target, support, used):
                entering = _best_to_enter(gram, product, mixture, multiplier)
                if entering < 0:
                    break


@njit(inline="always")
def _solve_face(
    gram: Floats,
    product: Floats,
    support: Integers,
    used: int,
    factor: Floats,
    target: Floats,
    ones: Floats,
) -> float:
    """Fill `target` with the best weights of any sign on a face; return the sum's multiplier.

    Cholesky is written out because a LAPACK call costs more than a whole problem of this size.
    """
    total, norm = 0.0, 0.0
    for row in range(used):
        target[row], ones[row] = product[support[row]], 1.0
        for column in range(row + 1):
            entry = gram[support[row], support[column]]
            for inner in range(column):
                entry -= factor[row, inner] * factor[column, inner]
            if column < row:
                factor[row, column] = entry * factor[column, column]
                target[row] -= factor[row, column] * target[column]
                ones[row] -= factor[row, column] * ones[column]
            else:
                factor[row, row] = 1 / np.sqrt(max(entry, RIDGE))  # kept as its reciprocal
        target[row] *= factor[row, row]
        ones[row] *= factor[row, row]
        total += target[row] * ones[row]
        norm += ones[row] * ones[row]
    multiplier = (total - 1) / norm
    for row in range(used - 1, -1, -1):
        entry = target[row] - multiplier * ones[row]
        for later in range(row + 1, used):
            entry -= factor[later, row] * target[later]
        target[row] = entry * factor[row, row]
    return multiplier


@njit(inline="always")
def _step_towards(mixture: Floats, target: Floats, support: Integers, used: int) -> bool:
    """Move as far as the weights stay non-negative, and say whether that was all the way."""
    step, blocking = 1.0, -1
    for row in range(used):
        weight = mixture[support[row]]
        if target[row] < 0 and weight < step * (weight - target[row]):
            step, blocking = weight / (weight - target[row]), support[row]
    for row in range(used):
        weight = mixture[support[row]]
        mixture[support[row]] = max(weight + step * (target[row] - weight), 0.0)
    if blocking >= 0:
        mixture[blocking] = 0.0
    return blocking < 0


@njit(inline="always")
def _best_to_enter(gram: Floats, product: Floats, mixture: Floats, multiplier: float) -> int:
    """The absent archetype that would improve the fit fastest, or -1 at the optimum."""
    best, best_gain = -1, TOLERANCE
    for archetype in range(len(gram)):
        if mixture[archetype] == 0:
            gain = product[archetype] - multiplier
            for other in range(len(gram)):
                gain -= gram[archetype, other] * mixture[other]
            if gain > best_gain:
                best, best_gain = archetype, gain
    return best
