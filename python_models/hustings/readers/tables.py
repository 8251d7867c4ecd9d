"""Finds a declared layout in a file by its columns, and reads it into a typed table."""

import pkgutil
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatch
from pathlib import Path

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.totals import TOTAL
from hustings.readers import values
from hustings.readers.layout import Layout
from hustings.readers.rows import rows_below
from hustings.readers.sheets import HEAD_ROWS, TABLE_SUFFIXES, Sheet, check_size, read_sheets


@dataclass(frozen=True)
class Table:
    layout: Layout
    sheet: str | None
    rows: pd.DataFrame
    skipped: pd.Series  # the reason, by row number


@dataclass(frozen=True)
class _Header:
    layout: Layout
    row: int
    columns: dict[str, list[int]]

    @property
    def missing(self) -> list[str]:
        return [name for name in self.layout.required if name not in self.columns]


def read_file(
    path: Path, layouts: Sequence[Layout], polling_days: Collection[date] = ()
) -> list[Table]:
    """Every table of these layouts in a file. One that only nearly fits is an error."""
    for layout in layouts:
        if layout.file_name and fnmatch(path.name.lower(), layout.file_name.lower()):
            return [_read_declared(path, layout, polling_days)]
    if path.suffix.lower() not in TABLE_SUFFIXES:
        return []
    sheets = read_sheets(path)
    for layout in layouts:
        if layout.known_by and any(set(layout.known_by) <= set(s.cells.iloc[0]) for s in sheets):
            return [_read_declared(path, layout, polling_days)]
    by_header = [layout for layout in layouts if not layout.file_name]
    found = [(s, header) for s in sheets if (header := _best_header(s, by_header))]
    if found and all(header.missing for _, header in found):
        sheet, header = max(found, key=lambda pair: len(pair[1].columns))
        raise InputError(
            f"{sheet.place(header.row)} looks like {header.layout.description}, but has no "
            f"column for {' or '.join(header.missing)}. Add it, or rename the one that holds it."
        )
    return [_read_headed(s, header, polling_days) for s, header in found if not header.missing]


def _best_header(sheet: Sheet, layouts: Sequence[Layout]) -> _Header | None:
    headers = [
        _Header(layout, row, layout.find_columns(cells))
        for row, *cells in sheet.cells.head(HEAD_ROWS).itertuples(name=None)
        for layout in layouts
    ]
    near = [h for h in headers if 2 * len(h.missing) < len(h.layout.required)]
    return max(near, key=lambda h: (not h.missing, len(h.columns)), default=None)


def _read_declared(path: Path, layout: Layout, polling_days: Collection[date]) -> Table:
    if layout.reader:
        check_size(path)
        rows = pkgutil.resolve_name(layout.reader)(path).assign(file=path.name)
        rows = rows.assign(skipped=rows.get("skipped")).reset_index(drop=True)
        skipped = rows.set_index("file_row")["skipped"].dropna()
        return Table(layout, None, layout.conform(rows[rows["skipped"].isna()]), skipped)
    sheet = read_sheets(path)[0]
    positions = {name: (column.position or 0) - 1 for name, column in layout.columns.items()}
    cells = sheet.cells.reindex(columns=list(positions.values()), fill_value="")
    cells.columns = pd.Index(positions)
    return _typed(sheet, layout, cells, pd.Series(dtype="str"), "", polling_days)


def _read_headed(sheet: Sheet, header: _Header, polling_days: Collection[date]) -> Table:
    body, skipped = rows_below(sheet, header.row)
    titles = sheet.cells.loc[header.row]
    columns = dict(header.columns)
    if pattern := header.layout.others:
        taken = {position for positions in columns.values() for position in positions}
        for position, title in titles.items():
            if position in taken or not title or not re.fullmatch(pattern, title, re.IGNORECASE):
                continue
            if values.is_text(body[position]):
                reason = pd.Series(f"the column {title} is text", [header.row])
                skipped = pd.concat([skipped, reason])
            else:
                columns.setdefault(title, []).append(position)
    for name, positions in columns.items():
        if any(not body[other].equals(body[positions[0]]) for other in positions[1:]):
            raise InputError(f"{sheet.place(header.row)} has two columns for {name}. Remove one.")
    cells = pd.DataFrame({name: body[positions[0]] for name, positions in columns.items()})
    title = " ".join(sheet.cells.loc[: header.row - 1].to_numpy().ravel())
    return _typed(sheet, header.layout, cells, skipped, title, polling_days)


def _typed(
    sheet: Sheet,
    layout: Layout,
    cells: pd.DataFrame,
    skipped: pd.Series,
    title: str,
    polling_days: Collection[date],
) -> Table:
    kinds = {n: layout.columns[n].type if n in layout.columns else "number" for n in cells}
    unwanted = _unwanted_rows(layout, cells, kinds)
    cells = cells.drop(index=unwanted.index)
    for name in layout.required:
        if not layout.columns[name].blank:
            kept = cells[name] if kinds[name] == "text" else values.filled(cells[name])
            is_blank = (cells[name] == "") | ~cells.index.isin(kept.index)
            values.refuse(sheet, cells[name][is_blank], ". Fill it in, or remove the row.")
    numeric = [name for name, kind in kinds.items() if kind in ("count", "number")]
    counts = [name for name, kind in kinds.items() if kind == "count"]
    rows = values.to_numbers(sheet, cells[numeric], counts)
    for name, kind in kinds.items():
        if kind == "text":
            rows[name] = cells[name].where(cells[name] != "")
        elif kind == "flag":
            rows[name] = values.to_flags(sheet, cells[name])
        elif kind == "date":
            rows[name] = values.to_dates(sheet, cells[name], polling_days)
    rows = rows.rename_axis("file_row").reset_index()
    if layout.others:
        rows = rows.melt(["file_row", *(name for name in kinds if name in layout.columns)])
    rows = rows.assign(file=sheet.file, sheet=sheet.name, file_year=_year(title, sheet.file))
    return Table(layout, sheet.name, layout.conform(rows), pd.concat([skipped, unwanted]))


def _unwanted_rows(layout: Layout, cells: pd.DataFrame, kinds: dict[str, str]) -> pd.Series:
    reasons = pd.Series(None, index=cells.index, dtype="str")
    for name in layout.required:
        reasons[cells[name].str.fullmatch(TOTAL)] = "a total"
    for name, pattern in layout.keep.items():
        if name in kinds:
            is_other = ~cells[name].str.fullmatch(pattern, case=False)
            reasons[is_other] = f"{name} is " + cells[name][is_other].replace("", "blank")
    return reasons.dropna()


def _year(*texts: str) -> int | None:
    for text in texts:
        years = set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", text))
        if len(years) == 1:
            return int(years.pop())
    return None
