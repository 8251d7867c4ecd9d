"""Reads each table that a file holds into the columns and types of its layout."""

import pkgutil
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fnmatch import fnmatch
from pathlib import Path

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import Layout, UnknownTable
from hustings.readers.recognition import Match, best_match, is_known_by
from hustings.readers.sheets import TABLE_SUFFIXES, check_size, read_sheets
from hustings.readers.values import typed_rows
from hustings.readers.wide import has_blocks
from hustings.readers.years import with_year
from hustings.reading.numbers import is_text
from hustings.reading.rows import rows_below, rows_of_shape
from hustings.reading.sheet import Sheet


@dataclass(frozen=True)
class Table:
    layout: Layout
    sheet: str | None
    rows: pd.DataFrame
    skipped: pd.Series  # the reason, by row number
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Contents:
    tables: list[Table] = field(default_factory=list)
    unread: dict[str | None, str] = field(default_factory=dict)  # the reason, by sheet


def read_file(
    path: Path, layouts: Sequence[Layout], polling_days: Collection[date] = ()
) -> list[Table]:
    """Every table of these layouts in a file. One that only nearly fits is an error."""
    return read_contents(path, layouts, polling_days).tables


def read_contents(
    path: Path, layouts: Sequence[Layout], polling_days: Collection[date] = ()
) -> Contents:
    """A file's tables, and why each other sheet is not one. Its name counts only at the last."""
    named = [x for x in layouts if x.file_name and fnmatch(path.name.lower(), x.file_name.lower())]
    if path.suffix.lower() not in TABLE_SUFFIXES:
        if named:
            return Contents([_read_whole(path, named[0])])
        return Contents(unread={None: "it is not CSV, a workbook or Parquet"})
    sheets = read_sheets(path)
    for layout in layouts:
        if any(is_known_by(sheet, layout) for sheet in sheets):
            return Contents([_read_whole(path, layout)])
    matches = [(sheet, best_match(sheet, layouts)) for sheet in sheets]
    whole = {match.layout.name for _, match in matches if match and not match.missing}
    if named and not whole:
        return Contents([_read_whole(path, named[0])])
    # Beside a publisher's tables, other sheets are its summaries. Beside a user's, they are data.
    offered = [x for x in layouts if x.last_resort and (not whole or x.name in whole)]
    nearest = next((Match(x, 0, {}) for x in layouts if x.is_for_own_data), None)
    contents, near_misses = Contents(), []
    for sheet, match in matches:
        try:
            contents.tables.append(_read_sheet(sheet, match or nearest, offered, polling_days))
        except UnknownTable as reason:
            is_like_a_layout = match and (match.is_near or not match.missing)
            is_summary = whole and not offered and not is_like_a_layout
            contents.unread[sheet.name] = "it holds no known table" if is_summary else str(reason)
            if match and match.is_near:
                near_misses.append((len(match.columns), f"{sheet.place(match.row)} {match.lack}."))
    if near_misses and not contents.tables:
        raise InputError(max(near_misses)[1])
    return contents


def _read_sheet(
    sheet: Sheet, match: Match | None, last_resorts: Sequence[Layout], days: Collection[date]
) -> Table:
    if match and not match.missing:
        layout = match.layout
        if layout.sheet_reader and not layout.last_resort:
            table = _hand_over(sheet, match.row, layout, days)
        elif layout.contest and layout.last_resort and has_blocks(sheet):
            table = _hand_over(sheet, None, layout, days)
        else:
            table = (_read_shaped if layout.shapes else read_headed)(sheet, match, days)
        return replace(table, rows=with_year(table.rows, layout, sheet, match.row))
    reason = f"it {match.lack}" if match else "it has no column that Hustings knows"
    for layout in last_resorts:
        try:
            table = _hand_over(sheet, None, layout, days)
        except UnknownTable as declined:
            if str(declined) and not (match and match.is_near):
                reason = str(declined)
        else:
            first_row = int(table.rows["file_row"].min())
            return replace(table, rows=with_year(table.rows, layout, sheet, first_row))
    raise UnknownTable(reason)


def _read_whole(path: Path, layout: Layout) -> Table:
    check_size(path)
    rows = pkgutil.resolve_name(str(layout.reader))(path)
    return _handed_back(rows.assign(file=path.name), layout, None)


def _hand_over(sheet: Sheet, row: int | None, layout: Layout, days: Collection[date]) -> Table:
    rows = pkgutil.resolve_name(str(layout.sheet_reader))(sheet, row, layout, days)
    return _handed_back(rows.assign(file=sheet.file, sheet=sheet.name), layout, sheet.name)


def _handed_back(rows: pd.DataFrame, layout: Layout, sheet: str | None) -> Table:
    rows = rows.assign(skipped=rows.get("skipped"), note=rows.get("note")).reset_index(drop=True)
    skipped = rows.set_index("file_row")["skipped"].dropna()
    is_data = rows["skipped"].isna() & rows["note"].isna()
    return Table(layout, sheet, layout.conform(rows[is_data]), skipped, list(rows["note"].dropna()))


def _read_shaped(sheet: Sheet, match: Match, polling_days: Collection[date]) -> Table:
    body, skipped = rows_of_shape(sheet, match.layout.shapes, match.offset)
    cells = body.reindex(columns=[p for (p,) in match.columns.values()], fill_value="")
    cells.columns = pd.Index(match.columns)
    return _typed(sheet, match.layout, cells, skipped, polling_days)


def read_headed(sheet: Sheet, header: Match, polling_days: Collection[date]) -> Table:
    body, skipped = rows_below(sheet, header.row)
    titles = sheet.cells.loc[header.row]
    columns = dict(header.columns)
    if pattern := header.layout.others:
        taken = {position for positions in columns.values() for position in positions}
        for position, title in titles.items():
            spaced = title.replace("_", " ")
            if position in taken or not title or not re.fullmatch(pattern, spaced, re.IGNORECASE):
                continue
            if is_text(body[position]):
                reason = pd.Series(f"the column {title} is text", [header.row])
                skipped = pd.concat([skipped, reason])
            else:
                columns.setdefault(title, []).append(position)
    for name, positions in columns.items():
        if any(not body[other].equals(body[positions[0]]) for other in positions[1:]):
            raise InputError(f"{sheet.place(header.row)} has two columns for {name}. Remove one.")
    cells = pd.DataFrame({name: body[positions[0]] for name, positions in columns.items()})
    return _typed(sheet, header.layout, cells, skipped, polling_days)


def _typed(
    sheet: Sheet,
    layout: Layout,
    cells: pd.DataFrame,
    skipped: pd.Series,
    polling_days: Collection[date],
) -> Table:
    rows, others, notes = typed_rows(sheet, layout, cells, polling_days)
    return Table(layout, sheet.name, rows, pd.concat([skipped, others]), notes)
