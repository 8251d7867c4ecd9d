"""A posterior in coordinates where it is close to a standard normal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import minimize

from hustings.core.arrays import Floats, Integers
from hustings.core.sampling.geometry import NO_ROW, constrain, pull_back

_STEP = 1e-5  # of the finite differences that give the curvature
_LEAST_CURVATURE = 1e-3  # so that a flat direction is not stretched without limit


@dataclass(frozen=True)
class Target:
    """The last four fields are the change of coordinates that `geometry.constrain` makes."""

    density: Callable[..., Any]  # (flattened parameters, *data) -> (log density, gradient)
    data: tuple[Floats, ...]
    shapes: list[tuple[int, ...]]  # of the parameters
    rows: Integers  # the row of shares that each flattened parameter is in, or NO_ROW
    centre: Floats
    axes: Floats  # parameters x free coordinates
    units: Floats

    @property
    def size(self) -> int:
        return self.axes.shape[1]

    def log_density(self, point: Floats) -> tuple[float, Floats]:
        axes, units, rows = self.axes, self.units, self.rows
        values, slopes, totals, log_jacobian = constrain(point, self.centre, axes, units, rows)
        density, gradient = self.density(values, *self.data)
        pulled = pull_back(gradient, values, slopes, totals, axes, rows)
        return float(density) + log_jacobian, pulled

    def values(self, points: Floats) -> Floats:
        """The flattened parameters at each of many points."""
        frame = (self.centre, self.axes, self.units, self.rows)
        values = [constrain(point, *frame)[0] for point in points.reshape(-1, self.size)]
        return np.reshape(values, (*points.shape[:-1], -1))

    def split(self, values: Floats) -> list[Floats]:
        """Flattened parameters in their own shapes."""
        ends = np.cumsum([np.prod(shape, dtype=int) for shape in self.shapes])
        pieces = zip(np.split(values, ends[:-1], axis=-1), self.shapes, strict=True)
        return [piece.reshape(values.shape[:-1] + shape) for piece, shape in pieces]


def standardise(
    density: Callable[..., Any], data: Sequence[Floats], start: Sequence[Floats]
) -> Target:
    """Centre on the mode and scale by the curvature. An array in `start` is rows of shares."""
    rows = _row_numbers(start)
    values = np.concatenate([np.ravel(piece) for piece in start])
    blank = Target(density, tuple(data), [np.shape(p) for p in start], rows, values, values, values)
    spreads = values / 2
    # The best unit is each value's standard deviation, which the first pass finds.
    for _ in range(2):
        target = _at_mode(_centred_on(blank, values, spreads))
        values = target.values(np.zeros(target.size))
        steps = np.eye(target.size)
        spreads = np.linalg.norm(target.values(steps) - target.values(-steps), axis=0) / 2
    return target


def _row_numbers(start: Sequence[Floats]) -> Integers:
    numbers: list[int] = []
    for piece in start:
        if np.ndim(piece) == 0:
            numbers.append(NO_ROW)
            continue
        first = max(numbers, default=NO_ROW) + 1
        numbers += list(first + np.arange(piece.size) // piece.shape[-1])
    return np.array(numbers, dtype=np.int64)


def _centred_on(target: Target, values: Floats, spreads: Floats) -> Target:
    """Coordinates that are zero at `values`, with the largest share of each row held fixed."""
    is_free = np.ones(len(values), dtype=bool)
    largest = np.ones(len(values))
    for row in range(target.rows.max() + 1):
        fixed = np.where(target.rows == row, values, -1).argmax()
        is_free[fixed] = False
        largest[target.rows == row] = values[fixed]
    units = np.where(is_free, spreads / largest, 1)
    softplus = np.arcsinh(values / largest) / units
    centre = softplus + np.log(-np.expm1(-softplus))
    axes = np.ascontiguousarray(np.eye(len(values))[:, is_free])
    return replace(target, centre=centre, axes=axes, units=units)


def _at_mode(target: Target) -> Target:
    """Coordinates that are zero at the mode, and in which the curvature there is the identity."""

    def loss(point: Floats) -> tuple[float, Floats]:
        density, gradient = target.log_density(point)
        return -density, -gradient

    def curvature(point: Floats) -> Floats:
        shifted = np.array([loss(point + step)[1] for step in _STEP * np.eye(target.size)])
        hessian = (shifted - loss(point)[1]) / _STEP
        return (hessian + hessian.T) / 2

    mode = minimize(
        loss, np.zeros(target.size), jac=True, hess=curvature, method="trust-exact", tol=1e-2
    ).x
    sizes, directions = np.linalg.eigh(curvature(mode))
    root = directions / np.sqrt(np.maximum(sizes, _LEAST_CURVATURE)) @ directions.T
    return replace(target, centre=target.centre + target.axes @ mode, axes=target.axes @ root)
