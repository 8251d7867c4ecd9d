"""A user's tables and settings as plain numbers, or an error that names the one at fault."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags
from hustings.core.errors import InputError


def as_numbers(table: Any, name: str) -> pd.DataFrame:
    """Finite floats, NaN where blank, in columns that each come once."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"{name} is a {type(table).__name__}. Give a DataFrame.")
    refuse_repeats(table.columns, "column", name)
    if all(dtype.kind in "biuf" for dtype in table.dtypes):
        values = table.to_numpy(float, na_value=np.nan)
        is_bad = np.isinf(values)
    else:
        # As objects, so that a date does not pass for its count of microseconds.
        cells = table.to_numpy(object)
        numbers = pd.to_numeric(pd.Series(cells.ravel(), dtype=object), errors="coerce")
        values = numbers.to_numpy(float, na_value=np.nan).reshape(table.shape)
        is_bad = pd.notna(cells) & ~np.isfinite(values)
    refuse_cells(table, is_bad, name, "Give a number, and keep names in the index.")
    return pd.DataFrame(values, table.index, table.columns.to_flat_index())


def require_whole(name: str, value: Any, least: int, most: float = np.inf) -> None:
    """Raise unless a setting, such as a seed or a number of draws, is an integer in its range."""
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        allowed = f"of at least {least:,}" if most == np.inf else f"from {least:,} to {most:,}"
        raise InputError(f"{name} is {value!r}. Give a whole number {allowed}.")


def refuse_repeats(labels: pd.Index, kind: str, name: str) -> None:
    if labels.has_duplicates:
        twice = _shown(labels[labels.duplicated()][0])
        raise InputError(f"{name} has the {kind} {twice} twice. Give each one once.")


def refuse_cells(table: pd.DataFrame, is_bad: Flags, name: str, remedy: str) -> None:
    """Raise for the first of these cells, if there are any."""
    if is_bad.any():
        row, column = np.argwhere(is_bad)[0]
        cell, others = table.iat[row, column], is_bad.sum() - 1
        raise InputError(
            f"{name}, row {_shown(table.index[row])}: {table.columns[column]} is "
            f"{'missing' if pd.isna(cell) else _shown(cell)}"
            f"{f' ({others:,} more cells are at fault)' if others else ''}. {remedy}"
        )


def _shown(value: Any) -> str:
    if isinstance(value, pd.Timestamp):
        return f"{value:%Y-%m-%d}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
