"""A DataFrame or a sheet as cells whose columns bear their titles, with a row for each date."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.limits import MAX_COLUMNS
from hustings.reading.account import LeftOut
from hustings.reading.dates import YEARS, precisions
from hustings.reading.grid import as_text, grid_of_sheet
from hustings.reading.header import find_header
from hustings.reading.numbers import looks_numeric
from hustings.reading.rows import rows_below
from hustings.reading.series.cells import bare_figures
from hustings.reading.sheet import HEAD_ROWS, Sheet

_FOOTNOTE = r"\[[^]]{1,8}\]"  # as [a], [12] or [note 3]
_INDEX = "the row's label"


class NotASeries(InputError):
    """A table has no dates or no figures, and so may be another kind of table."""

    def __init__(self, sheet: Sheet, lack: str) -> None:
        super().__init__(f"{sheet.place()} {lack}.")
        self.lack = lack


def titled_frame(table: Any, name: str) -> Sheet:
    """Numbers stay numbers, and all else is text. Rows keep their labels, for messages."""
    table = as_pandas(table)
    if isinstance(table, pd.Series):
        table = table.to_frame("the party" if table.name is None else table.name)
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"{name} is a {type(table).__name__}. Give a table or Series of shares by date."
        )
    _check_width(name, table.shape[1])
    levels = [table.index.get_level_values(level) for level in range(table.index.nlevels)]
    levels = [level for level in levels if not _counts_rows(level)]
    titles = [*(level.name or _INDEX for level in levels), *_one_level(list(table.columns))]
    columns = [_tidy(cells) for cells in (*map(pd.Series, levels), *(c for _, c in table.items()))]
    rows = pd.Index(columns[0].array) if levels else table.index.to_flat_index()
    return _turned(_titled(Sheet(name, None, pd.DataFrame(index=rows)), titles, columns))


def titled_sheet(sheet: Sheet) -> tuple[Sheet, tuple[LeftOut, ...]]:
    """The rows below a file's headings, and those among them that are not data."""
    _check_width(sheet.place(), sheet.cells.shape[1])
    for row, *cells in sheet.cells.head(HEAD_ROWS).itertuples(name=None):
        if _are_dates(cells[1:], fewest=2) and not any(precisions(cells[:1])):
            body = sheet.cells[(sheet.cells != "").sum(axis="columns") > 1].drop(index=row)
            titles, left_out = cells, tuple[LeftOut, ...]()
            break
    else:
        plain, repeats = _plainer(sheet.cells)
        if plain.shape[0] == 1 < plain.shape[1]:
            rows_below(sheet, plain.index[0])  # refuses a header without rows
        if find_header(plain) is None:
            raise NotASeries(sheet, "has no row of headings above rows of figures")
        grid = grid_of_sheet(replace(sheet, cells=plain))
        body = sheet.cells.loc[grid.sheet.cells.index, grid.sheet.cells.columns]
        titles, left_out = _one_level(grid.titles), (*grid.left_out, *repeats)
    columns = [cells for _, cells in body.items()]
    return _turned(_titled(replace(sheet, cells=body), titles, columns)), left_out


def _plainer(cells: pd.DataFrame) -> tuple[pd.DataFrame, list[LeftOut]]:
    """So that the headings can be found: figures bare, and no row of words that comes again."""
    bare = cells.apply(lambda column: bare_figures(column.str.replace(_FOOTNOTE, "", regex=True)))
    is_figure = bare.apply(looks_numeric)
    is_repeat = cells.duplicated() & ~is_figure.any(axis="columns")
    repeats = [LeftOut("row", row, "a repeated header") for row in cells.index[is_repeat]]
    return cells.mask(is_figure, bare)[~is_repeat], repeats


def _check_width(name: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"{name} has {columns:,} columns; the limit is {MAX_COLUMNS:,}. Give it a row per date."
        )


def _counts_rows(level: pd.Index) -> bool:
    return level.name is None and level.dtype.kind in "iu" and not (level >= YEARS.start).all()


def _one_level(titles: list[Hashable]) -> list[Hashable]:
    """Of several rows of headings, the lowest that tells the columns apart, as on a web page."""
    stacks = [title if isinstance(title, tuple) else (title,) for title in titles]
    if all(isinstance(part, str) for stack in stacks for part in stack):
        named = [[x for x in each if x and not x.startswith("Unnamed")] or [""] for each in stacks]
        for position in (-1, 0):
            if len({each[position] for each in named}) == len(set(map(tuple, named))):
                return [each[position] for each in named]
    return titles


def _tidy(cells: pd.Series) -> pd.Series:
    if cells.dtype.kind in "iuf":
        return cells if isinstance(cells.dtype, np.dtype) else cells.astype(float)
    if cells.dtype.kind == "M":
        # A time zone is dropped, not converted: the day is the one that was written.
        days = pd.DatetimeIndex(cells).tz_localize(None).to_numpy().astype("datetime64[D]")
        return pd.Series(pa.array(days).cast(pa.string()).fill_null(""), dtype="str")
    return as_text(cells)


def _titled(sheet: Sheet, titles: Sequence[Hashable], given: Sequence[pd.Series]) -> Sheet:
    """These columns as the sheet's cells, without footnotes, and each with a title of its own."""
    columns: dict[Hashable, Any] = {}
    for number, (title, cells) in enumerate(zip(titles, given, strict=True), 1):
        if isinstance(title, str) and "[" in title:
            title = re.sub(_FOOTNOTE, "", title).strip()
        if cells.dtype == "str" and cells.str.contains("[", regex=False).any():
            cells = cells.str.replace(_FOOTNOTE, "", regex=True).str.strip()
        if title in columns:
            if cells.dtype != "str" or looks_numeric(cells).any():
                raise InputError(f"{sheet.place()} has the column {title} twice. Give it once.")
            title = f"{title} (column {number})"
        columns[f"unnamed {number}" if title == "" else title] = cells.array
    cells = pd.DataFrame(dict(enumerate(columns.values())), sheet.cells.index)
    cells.columns = pd.Index(list(columns), tupleize_cols=False, dtype=object)
    return replace(sheet, cells=cells)


def _turned(sheet: Sheet) -> Sheet:
    """A table with a row per party and a column per date, the other way round."""
    dates = [str(title) for title in sheet.cells.columns[1:]]
    if not _are_dates(dates, fewest=1) or (parties := sheet.cells.iloc[:, 0]).dtype != "str":
        return sheet
    if any(precisions(list(parties[:3]))):  # the titles are parties' numbers
        return sheet
    shares = sheet.cells.iloc[:, 1:].astype("str").fillna("").to_numpy()
    columns = [pd.Series(cells, dtype="str") for cells in (dates, *shares)]
    return _titled(replace(sheet, cells=pd.DataFrame(index=dates)), ["date", *parties], columns)


def _are_dates(titles: Sequence[str], fewest: int) -> bool:
    is_dated = all(re.search(r"(?<!\d)(1[7-9]|20)\d\d(?!\d)", title) for title in titles)
    return len(titles) >= fewest and is_dated and all(precisions(titles))
