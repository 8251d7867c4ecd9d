"""Refuses a file that is past a limit, having read as little of it as will tell."""

import glob
import re
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from hustings.core.errors import InputError
from hustings.core.limits import MAX_AREAS, MAX_COLUMNS
from hustings.readers.layout import Layout
from hustings.readers.recognition import best_match
from hustings.readers.sheets import TEXT_SUFFIXES, check_size, has_more_rows, read_sheets
from hustings.reading.sheet import HEAD_ROWS, Sheet

_BLOCK = 2**20
# A workbook's sheet begins by stating its extent. Columns from AAA on are past the 702nd.
_WIDE_SHEET = re.compile(rb'<dimension ref="[A-Z]+\d+:[A-Z]{3}')


def check_limits(path: Path, layouts: Sequence[Layout]) -> None:
    check_size(path)
    # Whatever else is wrong with a file, reading it says so better.
    with suppress(zipfile.BadZipFile, pa.ArrowException, duckdb.Error):
        if _may_be_too_wide(path):
            read_sheets(path, head_only=True)
        if has_more_rows(path, MAX_AREAS) and (areas := _most_areas(path, layouts)) > MAX_AREAS:
            raise InputError(
                f"{path.name} has {areas:,} areas in one election; the limit is {MAX_AREAS:,}. "
                "Add them up into larger ones."
            )


def _may_be_too_wide(path: Path) -> bool:
    if path.suffix.lower() == ".parquet":
        return len(pq.read_schema(path)) > MAX_COLUMNS
    if path.suffix.lower() in TEXT_SUFFIXES:
        lines = _head(path).splitlines()[:HEAD_ROWS]
        return any(line.count(mark) >= MAX_COLUMNS for line in lines for mark in b",;\t|")
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        return False
    with zipfile.ZipFile(path) as workbook:
        sheets = [name for name in workbook.namelist() if name.startswith("xl/worksheets/")]
        return any(_WIDE_SHEET.search(workbook.open(name).read(2000)) for name in sheets)


def _most_areas(path: Path, layouts: Sequence[Layout]) -> int:
    sheet = _first_rows(path)
    match = best_match(sheet, [layout for layout in layouts if layout.area])
    if match is None:
        return 0
    areas, elections = (
        [f"#{match.columns[name][0] + 1}" for name in names if name in match.columns]
        for names in (match.layout.area, ["election_date", "year"])
    )
    if not areas:
        return 0
    pattern = glob.escape(str(path))
    with duckdb.connect() as connection:
        if sheet.separator is None:
            rows = connection.read_parquet(pattern).select(*map(_column, sheet.cells.iloc[0]))
        else:
            rows = connection.read_csv(
                pattern,
                sep=sheet.separator,
                skiprows=match.row,
                columns={str(position): "varchar" for position in sheet.cells.columns},
                header=False,
                auto_detect=False,
                ignore_errors=True,
            )
        keys = rows.select(f"hash({', '.join(elections) or 0}) as e, hash({', '.join(areas)}) as a")
        return int(keys.aggregate("count(distinct a) as n", "e").max("n").fetchall()[0][0] or 0)


def _column(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _first_rows(path: Path) -> Sheet:
    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder, path.name)
        if path.suffix.lower() == ".parquet":
            pq.write_table(pq.read_schema(path).empty_table(), start)
        else:
            start.write_bytes(b"".join(_head(path).splitlines(keepends=True)[:HEAD_ROWS]))
        return read_sheets(start)[0]


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_BLOCK)
