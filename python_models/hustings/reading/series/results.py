"""A series of national results."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.dates import Day, as_span
from hustings.reading.series.dated import Dated
from hustings.reading.series.grid import titled_frame
from hustings.reading.series.table import read_dated

LARGEST_TOTAL = 1.05  # rounding can take a row past one; beyond this, a party is counted twice
_LARGE_PARTY = 0.1  # a smaller one may really fall to a tenth of its share
_NEAR = 1.5  # as a ratio: few large parties move further between two elections


def read_series(table: Any, name: str) -> Dated:
    """One country's results, from a pandas or Polars table."""
    grid = titled_frame(table, name)
    is_one_party = isinstance(table, pd.Series) and table.index.nlevels == 1
    dated = read_dated(
        grid, is_polls=False, parties=grid.cells.columns[-1:] if is_one_party else ()
    )
    keep_one_nation(dated)
    check_results(dated)
    return dated


def election_day(on: Day, results: Dated) -> pd.Timestamp:
    """A year or a month means the election that fell in it or, with none, its last day."""
    start, end, precision = as_span(on, "on")
    days = results.rows["end_date"]
    days = days[days.between(pd.Timestamp(start), pd.Timestamp(end))]
    day = days.iloc[0] if len(days) else pd.Timestamp(end)
    if precision != "day":
        results.notes.append(f"on is only a {precision}, so the forecast is for {day:%Y-%m-%d}.")
    return day


def keep_one_nation(dated: Dated) -> None:
    """Leaves out regions' rows. A table that is all of one region is that region's series."""
    countries, areas = dated.rows["country"], dated.rows["area"]
    for role, places in (("country", countries), ("area", areas if areas.notna().all() else None)):
        if places is not None and places.str.casefold().nunique() > 1:
            raise InputError(
                f"{dated.source} has rows for {listed(places.dropna().unique())}. "
                f"Give it the rows of one {role} only."
            )
    if areas.isna().any() and areas.notna().any():
        dated.drop_rows("of " + areas + ", not the nation")


def check_results(dated: Dated) -> None:
    """Refuses what cannot be a result, since each one moves a forecast."""
    rows, shares = dated.rows, dated.shares
    countries = rows["country"].fillna("").str.casefold()
    totals = shares.sum(axis="columns")
    for at in totals.index[totals > LARGEST_TOTAL]:
        raise InputError(
            f"{dated.source}, row {rows['row'][at]}: the shares sum to {totals[at]:.0%}. "
            "Check that no party is counted twice."
        )
    for at in rows.index[pd.concat([countries, rows["end_date"]], axis=1).duplicated()]:
        raise InputError(
            f"{dated.source}, row {rows['row'][at]}: the election of "
            f"{rows['end_date'][at]:%Y-%m-%d} comes twice. Give each party's result once, by its "
            "polling day, and name the party in a heading or in a column party."
        )
    for _, series in shares.groupby(countries):
        for at, party in _slips(series):
            share = dated.whole * series.at[at, party]
            raise InputError(
                f"{dated.source}, row {rows['row'][at]}: {party} is {share:.4g}, a tenth of its "
                "share at the elections beside it, and no other party has the rest. Correct it "
                f"to {10 * share:.4g} or, if it is right, add the parties that gained."
            )
    coarse = rows["date_precision"][rows["date_precision"] != "day"]
    if len(coarse):
        dated.notes.append(
            f"an election with only its {coarse.iloc[0]} is dated by the last day of that "
            f"{coarse.iloc[0]}, so that it never forecasts itself."
        )


def _slips(shares: pd.DataFrame) -> list[tuple[int, Hashable]]:
    """Cells whose decimal point has slipped. In a real collapse, other parties gain."""
    values, fits = shares.to_numpy(), []
    totals = np.nansum(values, axis=1, keepdims=True)
    for step in (1, -1):
        beside = shares.shift(step).to_numpy()
        lost = np.nansum(beside, axis=1, keepdims=True) - totals
        is_tenth = (beside >= _LARGE_PARTY) & (10 * values < _NEAR * beside)
        is_tenth &= _NEAR * 10 * values > beside
        fits.append(is_tenth & (lost > 0.7 * (beside - values)))
    # A new party's first results are small, and a party alone may have lost to any other.
    is_last = (shares.index == shares.index[-1])[:, None] & (values[-1] >= _LARGE_PARTY).any()
    is_slip = fits[0] & (fits[1] | is_last)
    return [(shares.index[row], shares.columns[at]) for row, at in np.argwhere(is_slip)]
