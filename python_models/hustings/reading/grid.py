"""A DataFrame or a sheet as titled columns, with the rows that the user did not ask for gone."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from hustings.core.arrays import Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.account import LeftOut
from hustings.reading.areas import MOST_PARTS, label_keys
from hustings.reading.header import find_header
from hustings.reading.headings import PARTY
from hustings.reading.hints import Hints, find
from hustings.reading.numbers import looks_numeric
from hustings.reading.rows import rows_below
from hustings.reading.sheet import HEAD_ROWS, Sheet

_MADE_UP = re.compile(r"Unnamed: \d+\w*|_duplicated_\d+|__UNNAMED__\d+")


class Stacked(tuple[str, ...]):
    """The title of a column under several rows of header."""

    def __str__(self) -> str:
        return " ".join(self)


@dataclass(frozen=True)
class Grid:
    sheet: Sheet  # its cells are numbers or text, and its index is what the source calls each row
    titles: list[Hashable]  # "" where a column has none
    positions: Integers  # of the rows in the source
    is_indexed: bool = False  # the index names the areas
    is_file: bool = False
    parties: tuple[Hashable, ...] = ()  # titles that the table's shape shows to be parties
    left_out: tuple[LeftOut, ...] = ()

    def column(self, at: int) -> pd.Series:
        return self.sheet.cells.iloc[:, at].rename(str(self.titles[at]) or f"column {at + 1}")

    def with_cells(self, cells: pd.DataFrame, titles: list[Hashable]) -> Self:
        return replace(self, sheet=replace(self.sheet, cells=cells), titles=titles)

    def without(self, reasons: dict[int, str]) -> Self:
        """Less these columns. One whose reason is blank is not worth telling of."""
        if not reasons:
            return self
        kept = [at for at in range(len(self.titles)) if at not in reasons]
        gone = [LeftOut("column", str(self.titles[at]), why) for at, why in reasons.items() if why]
        grid = self.with_cells(self.sheet.cells.iloc[:, kept], [self.titles[at] for at in kept])
        return replace(grid, left_out=(*self.left_out, *gone))


def as_text(cells: pd.Series) -> pd.Series:
    """Stripped, "" where blank, and with whole numbers as they were typed."""
    if cells.dtype.kind == "f" and not (cells.dropna() % 1).any():
        cells = cells.where(cells.abs() < 2**63).astype("Int64")
    return cells.astype("str").fillna("").str.strip()


def grid_of_sheet(sheet: Sheet) -> Grid:
    header = find_header(sheet.cells)
    if header is None:
        raise InputError(
            f"{sheet.place()} has no header over rows of numbers. It needs a row per area and a "
            "column per option, or a row per area and party."
        )
    titles: list[Hashable] = [Stacked(t) if len(t) > 1 else "".join(t) for t in header.titles]
    body, skipped = rows_below(sheet, header.last_row, _width(sheet, header.last_row, titles))
    left_out = tuple(LeftOut("row", row, str(why)) for row, why in skipped.items())
    grid = Grid(
        replace(sheet, cells=body), titles, np.arange(len(body)), is_file=True, left_out=left_out
    )
    return grid.without({at: "" for at, t in enumerate(titles) if not t and (body[at] == "").all()})


def _width(sheet: Sheet, header_row: int, titles: list[Hashable]) -> int:
    """The header's; or the sheet's, if most rows run on past it, as blocks of candidates do."""
    titled = max(at for at, title in enumerate(titles) if title) + 1
    beyond = sheet.cells.loc[header_row + 1 :].head(HEAD_ROWS).iloc[:, titled:] != ""
    return len(titles) if (beyond.sum(axis="columns") > 1).mean() > 0.5 else titled


def grid_of_frame(frame: pd.DataFrame, name: str, hints: Hints) -> Grid:
    titles = [_title(column) for column in frame.columns.tolist()]
    index, is_indexed = frame.index, _names_areas(frame.index)
    if index.nlevels > MOST_PARTS and not any(index.names):
        raise InputError(
            f"{name} has its figures in its index, as when a file's rows are longer than its first "
            "line. Give the file's path to read_results."
        )
    levels = [level for level in index.names if level is not None]
    is_said = find(levels, [column for _, column in hints.columns_named()])
    is_long = index.nlevels > 1 and (len(titles) == 1 or any(map(PARTY, levels)))
    if is_indexed and (is_said or is_long or not index.is_unique):  # then it is labels like others
        labels = index.to_frame(index=False).set_axis(index)
        unnamed = "" if index.dtype.kind == "i" else "area"
        titles = [*(level or unnamed for level in index.names), *titles]
        frame, is_indexed = pd.concat([labels, frame], axis="columns"), False
    grid = Grid(Sheet(name, None, frame), titles, np.arange(len(frame)), is_indexed)
    return _under_its_own_header(grid) if "" in titles and not is_indexed else grid


def _names_areas(index: pd.Index) -> bool:
    is_default = index.dtype.kind == "i" and index.name is None
    return not (is_default and np.array_equal(index, np.arange(len(index))))


def _title(column: Hashable) -> Hashable:
    """Without the titles that pandas and Polars make up for columns that have none."""
    if isinstance(column, str):
        return "" if _MADE_UP.fullmatch(column) else column
    if isinstance(column, tuple) and "" in map(_title, column):
        parts = [str(part) for part in column if _title(part) != ""]
        return Stacked(parts) if len(parts) > 1 else "".join(parts)
    return column


def _under_its_own_header(grid: Grid) -> Grid:
    """A file read plainly has the rest of its header, or all of it, among its first rows."""
    head = grid.sheet.cells.head(1).apply(as_text).stack()
    if head.empty or looks_numeric(head.astype("str")).sum() > 1:
        return grid
    rows = grid.sheet.cells.set_axis(range(len(grid.titles)), axis="columns").apply(as_text)
    top = pd.DataFrame([list(map(str, grid.titles))], index=[-1], dtype="str")
    cells = pd.concat([top, rows.reset_index(drop=True)])
    found = grid_of_sheet(replace(grid.sheet, cells=cells[(cells != "").any(axis="columns")]))
    return replace(found, positions=found.sheet.cells.index.to_numpy(), is_file=False)


def chosen_rows(grid: Grid, hints: Hints) -> Grid:
    for name, value in hints.where.items():
        for at in find(grid.titles, [name])[:1]:
            cells = as_text(grid.column(at))
            is_chosen = label_keys(cells) == label_keys(as_text(pd.Series([value])))[0]
            if not is_chosen.any():
                raise InputError(
                    f"{grid.sheet.place()} has no row whose {name} is {value}. "
                    f"It has {listed(cells.unique(), 6)}."
                )
            reason = f"{name} is not {value}"
            left_out = (LeftOut("row", row, reason) for row in cells.index[~is_chosen])
            grid = replace(
                grid.with_cells(grid.sheet.cells[is_chosen], grid.titles),
                positions=grid.positions[is_chosen],
                left_out=(*grid.left_out, *left_out),
            )
    return grid
