"""A normal distribution over shared parameters and groups that are independent given them."""

import numpy as np

from hustings.core.arrays import Floats, Integers


class ArrowNormal:
    """Built from a precision matrix that is zero between groups, in time linear in the groups.

    Vectors hold the shared parameters, then each group's own.
    """

    def __init__(self, shared: Floats, own: Floats, between: Floats) -> None:
        """`own` is groups x own x own, and `between` is groups x own x shared."""
        self.own_roots = _covariance_root(own)
        whitened = self.own_roots.mT @ between
        stacked = whitened.reshape(-1, len(shared))
        self.shared_root = _covariance_root(shared - stacked.T @ stacked)
        self.response = -self.own_roots @ whitened  # of each group's mean to the shared parameters

    def colour(self, standard: Floats) -> Floats:
        """Map a standard normal vector to one of this distribution."""
        shared, own = self.split(standard)
        shared = self.shared_root @ shared
        return np.append(
            shared, np.einsum("gij,gj->gi", self.own_roots, own) + self.response @ shared
        )

    def pull_back(self, gradient: Floats) -> Floats:
        """Turn a gradient by the parameters into one by the argument of `colour`."""
        shared, own = self.split(gradient)
        shared = shared + np.tensordot(own, self.response, 2)
        return np.append(shared @ self.shared_root, np.einsum("gi,gij->gj", own, self.own_roots))

    def variances(self) -> Floats:
        own = (self.own_roots**2).sum(axis=2) + ((self.response @ self.shared_root) ** 2).sum(
            axis=2
        )
        return np.append((self.shared_root**2).sum(axis=1), own)

    def split(self, vector: Floats) -> tuple[Floats, Floats]:
        count = len(self.shared_root)
        return vector[:count], vector[count:].reshape(self.own_roots.shape[:2])


def group_products(left: Floats, right: Floats, starts: Integers) -> Floats:
    """`left.T @ right` for each group of rows, where a group runs from one start to the next."""
    products = np.empty((len(starts) - 1, left.shape[1], right.shape[1]))
    for group, product in enumerate(products):
        rows = slice(starts[group], starts[group + 1])
        np.matmul(left[rows].T, right[rows], out=product)
    return products


def _covariance_root(precision: Floats) -> Floats:
    return np.linalg.inv(np.linalg.cholesky(precision)).mT
