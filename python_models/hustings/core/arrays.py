"""The arrays that the models pass around, and what many of them do to one."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def as_shares(amounts: Floats, axis: int = -1) -> Floats:
    """Scaled to sum to one along an axis. A row of zeros stays so."""
    return amounts / np.maximum(amounts.sum(axis=axis, keepdims=True), 1e-300)


def day_numbers(dates: pd.Index | pd.Series) -> Integers:
    return dates.to_numpy().astype("datetime64[D]").astype(int)


def principal_axes(covariance: Floats) -> tuple[Floats, Floats]:
    """The variances, largest first, and their axes as columns.

    An axis could point either way, and a change in the last bit of the input may turn it, and so
    every seeded draw along it. So each is made to point the way of its largest element.
    """
    variances, axes = np.linalg.eigh(covariance)
    axes = axes * np.sign([axis[np.abs(axis).round(9).argmax()] for axis in axes.T])
    return variances[::-1], axes[:, ::-1]


def group_sums(values: Floats, groups: Integers) -> Floats:
    """The sum of each group's rows. Groups are numbered from 0."""
    sums = np.zeros((groups.max() + 1, *values.shape[1:]))
    np.add.at(sums, groups, values)
    return sums
