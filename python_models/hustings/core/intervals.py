"""Central intervals, under the column names that every table uses."""

import numpy as np

from hustings.core.arrays import Floats
from hustings.core.errors import InputError

DEFAULT_INTERVAL = 0.8  # it misses often enough for a backtest to measure its coverage


def tails(interval: float) -> tuple[float, float]:
    """The two quantiles that bound a central interval."""
    if not 0 < interval < 1:
        raise InputError(f"interval is {interval}. Give it as a fraction, such as 0.8.")
    return (1 - interval) / 2, (1 + interval) / 2


def summarise(draws: Floats, name: str, interval: float = DEFAULT_INTERVAL) -> dict[str, Floats]:
    """Flat columns `name`, `name_lower` and `name_upper` from draws along the first axis."""
    ordered = np.sort(draws, axis=0)  # vectorised, so quicker than the quantile's own partition
    lower, upper = np.quantile(ordered, tails(interval), axis=0, overwrite_input=True)
    return {
        name: np.ravel(draws.mean(axis=0)),
        f"{name}_lower": np.ravel(lower),
        f"{name}_upper": np.ravel(upper),
    }
