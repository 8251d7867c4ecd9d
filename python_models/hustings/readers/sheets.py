"""A CSV, workbook or Parquet file as grids of text, before any meaning is read into it."""

import codecs
import csv
import io
import zipfile
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import charset_normalizer
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineError, CalamineWorkbook

from hustings.core.errors import InputError
from hustings.core.limits import MAX_COLUMNS, MAX_FILE_BYTES, too_wide
from hustings.reading.sheet import HEAD_ROWS, Sheet

TEXT_SUFFIXES = {".csv", ".tsv", ".txt"}
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
TABLE_SUFFIXES = TEXT_SUFFIXES | WORKBOOK_SUFFIXES | {".parquet"}
_HEAD_LINES = 4 * HEAD_ROWS  # enough to hold the header and show the separator
_HEAD_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the last fits any bytes, so it comes last


def read_sheets(path: Path, head_only: bool = False) -> list[Sheet]:
    """Every sheet that holds anything; or, quickly, just its first rows."""
    check_size(path)
    suffix = path.suffix.lower()
    rows = _HEAD_LINES if head_only else None
    try:
        if suffix in WORKBOOK_SUFFIXES:
            sheets = _read_workbook(path, rows)
        else:
            sheets = [_read_parquet(path, rows) if suffix == ".parquet" else _read_text(path, rows)]
    except (CalamineError, pa.ArrowException, pd.errors.ParserError, csv.Error) as error:
        raise InputError(
            f"{path.name} is damaged, cut short or has a stray quote or separator "
            f"({str(error).strip()}). Mend it, or save or download it again."
        ) from error
    sheets = [sheet for sheet in sheets if not sheet.cells.empty]
    if not sheets:
        raise InputError(f"{path.name} is empty. Save or download it again, or remove it.")
    return sheets


def read_text(path: Path, head_only: bool = False) -> str:
    """A text file's content, in any encoding that a spreadsheet saves; or its first lines."""
    with path.open("rb") as file:
        content = file.read(_HEAD_BYTES if head_only else -1)
        # On to the end of a line, and of its last character if each has two bytes.
        content += file.readline()
        content += file.read(len(content) % 2 * content.startswith(codecs.BOM_UTF16_LE))
    matches = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1e9)
    if not matches:
        raise InputError(f"{path.name} is not text. Save it as CSV in UTF-8.")
    return str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding)))


def check_size(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path} is not a file. Check the path.")
    size = path.stat().st_size
    if size <= MAX_FILE_BYTES and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{path.name} holds {size / 1024**3:.1f} GB, over the limit of "
            f"{MAX_FILE_BYTES // 1024**3} GB. Split it by election."
        )


def has_more_rows(path: Path, rows: int) -> bool:
    if path.suffix.lower() == ".parquet":
        with suppress(pa.ArrowException):  # reading it says what is wrong
            return bool(pq.read_metadata(path).num_rows > rows)
    if path.suffix.lower() in TEXT_SUFFIXES and path.stat().st_size > rows:
        with path.open("rb") as file:
            for block in iter(partial(file.read, _HEAD_BYTES), b""):
                if (rows := rows - block.count(b"\n")) < 0:
                    return True
    return False


def _read_text(path: Path, rows: int | None) -> Sheet:
    text = read_text(path, head_only=bool(rows))
    head = text[:_HEAD_BYTES].lstrip().splitlines()[:_HEAD_LINES]
    if not head:
        return Sheet(path.name, None, pd.DataFrame())
    widths = {mark: [len(row) for row in csv.reader(head, delimiter=mark)] for mark in ",;\t|"}
    separator = max(widths, key=lambda mark: _regularity(widths[mark]))
    # Rows with a block per candidate are as long as each area's ballot paper.
    is_ragged = len(set(widths[separator][-HEAD_ROWS:])) > 1 and not rows
    width = _longest_row(text, separator) if is_ragged else max(widths[separator])
    try:
        cells = _split(path, text, separator, width, rows)
    except pd.errors.ParserError:  # a longer row further down is for the table's reader to name
        cells = _split(path, text, separator, _longest_row(text, separator), rows)
    last_line = "" if rows else text[max(text.rfind("\n"), text.rfind("\r")) + 1 :]
    cut_at = len(next(csv.reader([last_line], delimiter=separator))) or None
    return Sheet(path.name, None, _tidy(cells), separator, cut_at)


def _split(path: Path, text: str, separator: str, width: int, rows: int | None) -> pd.DataFrame:
    _check_width(path, width)
    return pd.read_csv(
        io.BytesIO(text.encode()),
        sep=separator,
        names=range(width),
        dtype="str",
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        nrows=rows,
    )


def _longest_row(text: str, separator: str) -> int:
    return max(map(len, csv.reader(io.StringIO(text, newline=""), delimiter=separator)))


def _check_width(path: Path, width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError(too_wide(path.name, width))


def _regularity(widths: list[int]) -> tuple[int, int]:
    """The true separator splits the most lines into the same number of fields."""
    counts = Counter(width for width in widths if width > 1)
    return max(((lines, width) for width, lines in counts.items()), default=(0, 0))


def _read_workbook(path: Path, rows: int | None) -> list[Sheet]:
    with CalamineWorkbook.from_path(path) as workbook:
        sheets = [
            workbook.get_sheet_by_name(n, load_merged_cells=False) for n in workbook.sheet_names
        ]
    _check_width(path, max((sheet.width for sheet in sheets), default=0))
    return [
        Sheet(path.name, s.name, _tidy(_as_text(s.to_python(skip_empty_area=False, nrows=rows))))
        for s in sheets
    ]


def _as_text(rows: list[list[Any]]) -> pd.DataFrame:
    # A workbook stores 2024 as 2024.0; fifteen digits are what a spreadsheet shows.
    text = [[f"{c:.15g}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    return pd.DataFrame(text, dtype="str")


def _read_parquet(path: Path, rows: int | None) -> Sheet:
    _check_width(path, len(pq.read_schema(path)))
    table = pq.read_table(path).slice(length=rows)
    # pandas saves an index, which names the areas, as the last column.
    index = (table.schema.pandas_metadata or {}).get("index_columns", [])
    first = [name for name in index if isinstance(name, str)]
    names = first + [name for name in table.column_names if name not in first]
    columns = {
        position: pa.chunked_array([[name], *table[name].cast(pa.string()).chunks]).to_pandas()
        for position, name in enumerate(names)
    }
    return Sheet(path.name, None, _tidy(pd.DataFrame(columns, dtype="str")))


def _tidy(cells: pd.DataFrame) -> pd.DataFrame:
    cells = cells.fillna("").apply(lambda column: column.str.replace("\u00a0", " ").str.strip())
    cells.index = pd.RangeIndex(1, len(cells) + 1)
    return cells[(cells != "").any(axis="columns")]
