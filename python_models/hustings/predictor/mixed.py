"""A linear mixed model whose variances are learned from the data."""

from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.predictor.arrow import ArrowNormal, group_products

_ROUNDS = 3
_PRIOR_VARIANCES = np.array([0.5, 0.1, 1.0])  # shared, level and slope, relative to the noise
_PRIOR_WEIGHT = 4.0  # in degrees of freedom


@dataclass(frozen=True)
class MixedFit:
    shared: Floats  # the coefficients that every group has in common
    own_precision: Floats  # the prior on each group's own, relative to the noise
    left_out: Floats  # each row's residual had it been left out


def fit_mixed(shared: Floats, own: Floats, response: Floats, starts: Integers) -> MixedFit:
    """Rows are sorted by group and scaled to equal noise. `own` starts with the group's level.

    Shared effects, groups' levels and groups' slopes each have a variance, found by MacKay's
    updates, so data with no such effect soon switches it off.
    """
    count, width = shared.shape[1], own.shape[1]
    products = group_products(own, np.column_stack([shared, own, response]), starts)
    between, own_gram, own_target = (
        products[..., :count],
        products[..., count:-1],
        products[..., -1],
    )
    gram, target = shared.T @ shared, np.append(response @ shared, own_target)
    groups = np.repeat(np.arange(len(products)), np.diff(starts))
    own_kinds = 1 + (np.arange(width) > 0)
    kinds = np.append(np.zeros(count, int), np.tile(own_kinds, len(products)))

    updated = 1 / _PRIOR_VARIANCES
    for _ in range(_ROUNDS):
        precision = updated
        normal = ArrowNormal(
            gram + precision[0] * np.eye(count), own_gram + np.diag(precision[own_kinds]), between
        )
        coefficients = normal.colour(normal.pull_back(target))
        common, particular = normal.split(coefficients)
        residuals = response - shared @ common - np.vecdot(own, particular[groups])
        used = np.bincount(kinds, 1 - precision[kinds] * normal.variances(), 3)
        noise = (residuals @ response + 1e-12) / max(np.count_nonzero(own[:, 0]), 1)
        sizes = np.bincount(kinds, coefficients**2, 3) / noise
        updated = (used + _PRIOR_WEIGHT) / (sizes + _PRIOR_WEIGHT * _PRIOR_VARIANCES)

    leverage = np.empty(len(response))
    for group, rows in enumerate(map(slice, starts[:-1], starts[1:])):
        through_shared = (shared[rows] + own[rows] @ normal.response[group]) @ normal.shared_root
        through_own = own[rows] @ normal.own_roots[group]
        leverage[rows] = (through_shared**2).sum(axis=1) + (through_own**2).sum(axis=1)
    return MixedFit(common, precision[own_kinds], residuals / (1 - leverage))


def own_coefficients(own: Floats, residuals: Floats, starts: Integers, precision: Floats) -> Floats:
    """Each group's coefficients, given the residuals from the shared ones."""
    products = group_products(own, np.column_stack([own, residuals]), starts)
    return np.linalg.solve(products[..., :-1] + np.diag(precision), products[..., -1:])[..., 0]
