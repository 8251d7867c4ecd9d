"""Checks on the results, polls and dates that users pass in."""

import warnings
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError

Day = str | date | np.datetime64
DAYS_A_YEAR = 365.25
POLL_DETAILS = ["pollster", "sample_size"]
# Rounding can take a row past one. Beyond these totals, some party is counted twice.
LARGEST_RESULT_TOTAL = 1.05
LARGEST_POLL_TOTAL = 1.25


def as_day(value: Day, name: str) -> pd.Timestamp:
    """One date, without its time of day."""
    if isinstance(value, pd.Timestamp):
        return value.tz_localize(None).normalize()
    return _as_days(pd.Index([value]), name)[0]


def checked_results(results: pd.DataFrame | pd.Series, name: str = "results") -> pd.DataFrame:
    """Shares as floats, in date order, with one row for each election."""
    table = results.to_frame() if isinstance(results, pd.Series) else results
    shares = _checked_shares(_dated(table, name), name).dropna(how="all")
    totals = shares.sum(axis=1).to_frame("the total")
    _refuse(totals > LARGEST_RESULT_TOTAL, totals, name, "Check that no party is counted twice.")
    if shares.index.has_duplicates:
        repeated = shares.index[shares.index.duplicated()][0]
        raise InputError(f"{name} has two rows for {repeated:%Y-%m-%d}. Give one per election.")
    return shares


def checked_polls(polls: pd.DataFrame) -> pd.DataFrame:
    """Shares as floats, in date order, then both of `POLL_DETAILS` (missing where unknown)."""
    table = _dated(polls, "polls")
    details = table.reindex(columns=POLL_DETAILS)
    sizes = _numbers(details[["sample_size"]], "polls")
    _refuse(sizes < 1, sizes, "polls", "Give the number of people asked, or leave it empty.")
    shares = _checked_shares(table.drop(columns=POLL_DETAILS, errors="ignore"), "polls")
    is_impossible = shares.sum(axis=1).to_numpy() > LARGEST_POLL_TOTAL
    if is_impossible.any():
        # Long public series have a few such rows, and one poll is not worth stopping for.
        first = shares.index[is_impossible][0]
        warnings.warn(
            f"Left out {is_impossible.sum()} of the polls, whose shares sum past "
            f"{LARGEST_POLL_TOTAL:.0%}. The first is dated {first:%Y-%m-%d}.",
            stacklevel=4,
        )
    return shares.assign(
        pollster=details["pollster"].to_numpy(), sample_size=sizes["sample_size"].to_numpy()
    )[~is_impossible]


def _dated(table: Any, name: str) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"{name} is a {type(table).__name__}. Give a pandas table of shares indexed by date."
        )
    if table.columns.has_duplicates:
        repeated = table.columns[table.columns.duplicated()][0]
        raise InputError(f"{name} has two columns named {repeated!r}. Give one per party.")
    days = _as_days(table.index, f"The index of {name}")
    return table.set_axis(days).sort_index(kind="stable")


def _as_days(values: pd.Index, name: str) -> pd.DatetimeIndex:
    # Only ISO text is read: 01/02/2024 has two meanings, and a number is not a date.
    is_numeric = pd.api.types.is_numeric_dtype(values)
    days = pd.to_datetime(
        values.astype(str) if is_numeric else values, format="ISO8601", errors="coerce"
    )
    unreadable = days.isna() | is_numeric
    if unreadable.any():
        raise InputError(
            f"{name} holds {values[unreadable].tolist()[0]!r}, which is not a date. "
            "Give dates, or text such as '2024-07-04'."
        )
    return days.tz_localize(None).normalize().as_unit("s")


def _checked_shares(table: pd.DataFrame, name: str) -> pd.DataFrame:
    shares = _numbers(table, name)
    _refuse((shares < 0) | (shares > 1), shares, name, "Give shares as fractions, from 0 to 1.")
    return shares


def _numbers(table: pd.DataFrame, name: str) -> pd.DataFrame:
    try:
        values = table.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        numbers = table.apply(pd.to_numeric, errors="coerce")
        _refuse(numbers.isna() & table.notna(), table, name, "Give a number, or leave it empty.")
        raise InputError(f"{name} has a column that is not numbers. Remove it.") from error
    return pd.DataFrame(values, table.index, table.columns)


def _refuse(is_bad: pd.DataFrame, table: pd.DataFrame, name: str, remedy: str) -> None:
    rows, columns = np.nonzero(is_bad.to_numpy())
    if len(rows):
        row, column = rows[0], columns[0]
        raise InputError(
            f"{name}, {table.index[row]:%Y-%m-%d}: {table.columns[column]} is "
            f"{table.iat[row, column]}. {remedy}"
        )
