"""A DataFrame or a sheet as one grid, whose columns bear their titles."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.limits import MAX_COLUMNS
from hustings.reading.dates import YEARS, precisions
from hustings.reading.numbers import looks_numeric
from hustings.reading.sheet import HEAD_ROWS, Sheet

FOOTNOTE = r"\[[^]]*\]"
_NARROWEST_ROW = 3  # of figures; "Polls, 2026" is a title
INDEX = "the row's label"


class NotASeries(InputError):
    """A table has no dates or no figures, and so may be another kind of table."""

    def __init__(self, sheet: Sheet, lack: str) -> None:
        super().__init__(f"{sheet.place()} {lack}.")
        self.lack = lack


def grid_of_frame(table: Any, name: str) -> Sheet:
    """Numbers stay numbers, and all else is text. Rows keep their labels, for messages."""
    table = as_pandas(table)
    if isinstance(table, pd.Series):
        table = table.to_frame("the party" if table.name is None else table.name)
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"{name} is a {type(table).__name__}. Give a table or Series of shares by date."
        )
    levels = [table.index.get_level_values(level) for level in range(table.index.nlevels)]
    levels = [level for level in levels if not _counts_rows(level)]
    titles = [*(level.name or INDEX for level in levels), *_titles(table.columns)]
    _check_width(name, len(titles))
    columns = [*map(pd.Series, levels), *(cells for _, cells in table.items())]
    cells = pd.DataFrame({at: _tidy(each).array for at, each in enumerate(columns)})
    rows = cells[0].to_numpy() if levels else table.index.to_flat_index()
    return _turned(_titled(Sheet(name, None, cells.set_axis(rows)), titles))


def grid_of_sheet(sheet: Sheet, header_row: int) -> Sheet:
    body = replace(sheet, cells=sheet.cells.loc[header_row + 1 :])
    return _turned(_titled(body, list(sheet.cells.loc[header_row])))


def with_header(sheet: Sheet) -> tuple[Sheet, int]:
    """The sheet with its headings in one row, and that row.

    It is the lowest above the figures that tells the most columns apart, once its blanks have
    the headings above them.
    """
    _check_width(sheet.place(), sheet.cells.shape[1])
    head = sheet.cells.head(HEAD_ROWS)
    figures = looks_numeric(head.stack().str.replace(FOOTNOTE, "", regex=True)).unstack()
    widths = (head != "").sum(axis="columns")
    is_data = figures.any(axis="columns") & (widths >= min(widths.max(), _NARROWEST_ROW))
    for row in head.index[is_data][:1]:
        if _are_dates(list(head.loc[row][figures.loc[row]]), fewest=2):
            return sheet, int(row)  # years, across the top
    above = head[~is_data.cummax() & (widths > 1)].replace("", None)
    if above.empty:
        raise NotASeries(sheet, "has no row of headings above its figures")
    # An event, dated like a poll, may come straight after the headings.
    is_event = [any(precisions(list(cells.dropna()))) for _, cells in above.iterrows()]
    above = above if all(is_event) else above[~np.array(is_event)]
    headers = above.fillna(above.shift())
    row = int(headers.nunique(axis="columns")[::-1].idxmax())
    cells = sheet.cells.copy()
    cells.loc[row] = headers.loc[row].fillna("")
    return replace(sheet, cells=cells), row


def _check_width(name: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"{name} has {columns:,} columns; the limit is {MAX_COLUMNS:,}. Give it a row per date."
        )


def _counts_rows(level: pd.Index) -> bool:
    return level.name is None and level.dtype.kind in "iu" and not (level >= YEARS.start).all()


def _titles(columns: pd.Index) -> list[Hashable]:
    """Of several header rows, the lowest that tells the columns apart, as on a web page."""
    if isinstance(columns, pd.MultiIndex) and all(isinstance(x, str) for c in columns for x in c):
        named = [[x for x in each if x and not x.startswith("Unnamed")] or [""] for each in columns]
        for position in (-1, 0):
            if len({each[position] for each in named}) == len(set(columns)):
                return [each[position] for each in named]
    return list(columns)


def _tidy(cells: pd.Series) -> pd.Series:
    if cells.dtype.kind in "iuf":
        return cells.astype(float) if cells.hasnans else cells
    if cells.dtype.kind == "M":
        # A time zone is dropped, not converted: the day is the one that was written.
        days = pd.DatetimeIndex(cells).tz_localize(None).to_numpy().astype("datetime64[D]")
        return pd.Series(days.astype(str), dtype="str").replace("NaT", "")
    return cells.astype("str").fillna("").str.strip()


def _titled(sheet: Sheet, titles: Sequence[Hashable]) -> Sheet:
    """Without footnotes or empty columns, and with a title for each column that had none."""
    columns: dict[Hashable, pd.Series] = {}
    for number, (title, (_, cells)) in enumerate(zip(titles, sheet.cells.items(), strict=True), 1):
        if isinstance(title, str):
            title = re.sub(FOOTNOTE, "", title).strip() if "[" in title else title
        if cells.dtype == "str":
            cells = cells.str.replace(FOOTNOTE, "", regex=True).str.strip()
        if title == "" and (cells == "").all():
            continue
        if title in columns:
            if cells.dtype != "str" or looks_numeric(cells).any():
                raise InputError(f"{sheet.place()} has the column {title} twice. Give it once.")
            title = f"{title} (column {number})"
        columns[f"unnamed {number}" if title == "" else title] = cells
    cells = pd.DataFrame({at: each.array for at, each in enumerate(columns.values())})
    names = pd.Index(list(columns), tupleize_cols=False, dtype=object)
    return replace(sheet, cells=cells.set_axis(names, axis=1).set_axis(sheet.cells.index))


def _turned(sheet: Sheet) -> Sheet:
    """A table with a row per party and a column per date, the other way round."""
    titles = [str(title) for title in sheet.cells.columns]
    if not _are_dates(titles[1:], fewest=1) or sheet.cells.iloc[:, 0].dtype != "str":
        return sheet
    if any(precisions(list(sheet.cells.iloc[:3, 0]))):  # the titles are parties' numbers
        return sheet
    cells = sheet.cells.iloc[:, 1:].astype("str").fillna("").T.set_axis(titles[1:])
    cells.insert(0, "date", pd.array(titles[1:], dtype="str"))
    return _titled(replace(sheet, cells=cells), ["date", *sheet.cells.iloc[:, 0]])


def _are_dates(titles: Sequence[str], fewest: int) -> bool:
    is_dated = all(re.search(r"(?<!\d)(1[7-9]|20)\d\d(?!\d)", title) for title in titles)
    return len(titles) >= fewest and is_dated and all(precisions(titles))
