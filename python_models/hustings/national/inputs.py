"""Checks on the results, polls and dates that users pass in."""

import warnings
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats
from hustings.core.errors import InputError
from hustings.core.labels import NOT_A_PARTY, listed, named, spelt_like
from hustings.core.limits import MAX_OPTIONS
from hustings.core.numbers import as_numbers, refuse_cells, refuse_repeats

Day = str | date | np.datetime64 | int
DAYS_A_YEAR = 365.25
POLL_DETAILS = ["pollster", "sample_size"]
_SAMPLE_SIZE = r"n|sample([ _]?size)?"
# Rounding can take a row past one. Beyond these totals, some party is counted twice.
LARGEST_RESULT_TOTAL = 1.05
LARGEST_POLL_TOTAL = 1.25


def as_day(value: Day, name: str) -> pd.Timestamp:
    """One date, without its time of day."""
    if isinstance(value, pd.Timestamp):
        return value.tz_localize(None).normalize()
    return _as_days(pd.Index([value]), name)[0]


def checked_results(results: pd.DataFrame | pd.Series, name: str = "results") -> pd.DataFrame:
    """Fractions in date order, with one row for each election."""
    table = _dated(results, name)
    if not isinstance(results, pd.Series):
        table = _without(table, named(table.columns, NOT_A_PARTY), name)
    shares = _as_fractions(table, name).dropna(how="all")
    totals = shares.sum(axis=1).to_frame("the total")
    is_over = totals.to_numpy() > LARGEST_RESULT_TOTAL
    refuse_cells(totals, is_over, name, "Check that no party is counted twice.")
    refuse_repeats(shares.index, "election", name)
    return shares


def checked_polls(polls: pd.DataFrame | pd.Series, parties: pd.Index) -> pd.DataFrame:
    """Fractions in date order, then both of `POLL_DETAILS` (missing where unknown).

    A column that is not one of `parties` is a new party, unless it cannot be one.
    """
    table = _dated(polls, "polls")
    columns = spelt_like(table.columns, [*parties, *POLL_DETAILS])
    if "sample_size" not in columns:
        columns = columns.where(columns.isin(parties) | ~_is_size(table), "sample_size")
    table = table.set_axis(columns, axis=1)
    refuse_repeats(columns, "column", "polls")
    details = table.reindex(columns=POLL_DETAILS)
    sizes = as_numbers(details[["sample_size"]], "polls")
    remedy = "Give the number of people asked, or leave it empty."
    refuse_cells(sizes, sizes.to_numpy() < 1, "polls", remedy)

    table = table.loc[:, ~columns.isin(POLL_DETAILS)]
    is_extra = named(table.columns, NOT_A_PARTY) | ~_could_be_shares(table, parties)
    shares = _as_fractions(
        _without(table, is_extra & ~table.columns.isin(parties), "polls"), "polls"
    )
    is_impossible = shares.sum(axis=1).to_numpy() > LARGEST_POLL_TOTAL
    if is_impossible.any():
        # Long public series have a few such rows, and one poll is not worth stopping for.
        first = shares.index[is_impossible][0]
        warnings.warn(
            f"Left out {is_impossible.sum()} of the polls, whose shares sum past "
            f"{LARGEST_POLL_TOTAL:.0%}. The first is dated {first:%Y-%m-%d}.",
            stacklevel=3,
        )
    return shares.assign(
        pollster=details["pollster"].to_numpy(), sample_size=sizes["sample_size"].to_numpy()
    )[~is_impossible]


def _dated(table: Any, name: str) -> pd.DataFrame:
    if isinstance(table, pd.Series):
        table = table.to_frame()
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"{name} is a {type(table).__name__}. Give a pandas table of shares indexed by date."
        )
    days = _as_days(table.index, f"The index of {name}")
    flat = table.set_axis(table.columns.to_flat_index(), axis=1)
    return flat.set_axis(days).sort_index(kind="stable")


def _as_days(values: pd.Index, name: str) -> pd.DatetimeIndex:
    """Dates, years, ISO text, or text that names its month: 01/02/2024 has two meanings."""
    days = values
    if not isinstance(values, pd.DatetimeIndex):
        text = values.to_flat_index().astype("str")
        is_clear = text.str.match(r"[12]\d{3}($|[-/]|\d{4}$)|.*[A-Za-z]{3}.*\b\d{4}\b")
        # A time zone is dropped, not converted: the day is the one that was written.
        written = text.where(is_clear).str.replace(r"[T ]\d\d:.*", "", regex=True)
        days = pd.to_datetime(written, format="mixed", errors="coerce")
    if days.hasnans:
        raise InputError(
            f"{name} holds {values[days.isna()].tolist()[0]!r}, which is not a date. "
            "Give dates, or text such as '2024-07-04'."
        )
    return days.tz_localize(None).normalize().as_unit("s")


def _without(table: pd.DataFrame, is_extra: Flags, name: str) -> pd.DataFrame:
    if is_extra.any():
        extras = listed(table.columns[is_extra], MAX_OPTIONS)
        warnings.warn(f"{name}: left out {extras}, as no party's shares.", stacklevel=4)
    return table.loc[:, ~is_extra]


def _is_size(table: pd.DataFrame) -> Flags:
    return named(table.columns, _SAMPLE_SIZE) & (_largest(table) > 100)


def _could_be_shares(table: pd.DataFrame, parties: pd.Index) -> Flags:
    """Numbers no larger than the whole vote, in the units of the known parties."""
    largest = _largest(table)
    whole = 100 if (largest[table.columns.isin(parties)] > 1).any() else 1
    return (largest <= whole) | table.isna().all().to_numpy()


def _largest(table: pd.DataFrame) -> Floats:
    """Each column's largest number; NaN for text, dates and flags."""
    largest = [
        np.nan if cells.dtype.kind in "bmM" else pd.to_numeric(cells, errors="coerce").max()
        for _, cells in table.items()
    ]
    return pd.array(largest, dtype="Float64").to_numpy(float, na_value=np.nan)


def _as_fractions(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """From fractions, or from per cents if every row has a share over one."""
    shares = as_numbers(table, name)
    values = shares.to_numpy()
    is_percent = ((values > 1).any(axis=1) | ~(values > 0).any(axis=1)).all()
    whole = 100 if is_percent else 1
    remedy = "Give fractions from 0 to 1 throughout, or per cents throughout."
    refuse_cells(shares, (values < 0) | (values > whole), name, remedy)
    return shares / whole
