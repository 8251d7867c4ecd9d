"""Prints rows as a table, CSV or JSON, so that users' text stays text in each."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain, count
from typing import Any, TextIO

Rows = Iterable[Sequence[Any]]


def print_rows(columns: Sequence[str], rows: Rows, output_format: str = "table") -> None:
    writer = {"table": _write_table, "csv": write_csv, "json": _write_json}[output_format]
    writer(columns, ([_plain(value) for value in row] for row in rows), sys.stdout)


def print_frame(frame: Any, output_format: str = "table") -> None:
    """A DataFrame, without its index."""
    print_rows(list(frame.columns), _cells(frame), output_format)


def print_json(parts: Mapping[str, Any]) -> None:
    """One object, in which a DataFrame is a list of rows."""
    print(_json(parts))


def in_points(frame: Any) -> Any:
    """Its fractions as per cents, for a reader."""
    fractions = frame.select_dtypes(float)
    return frame.assign(**(100 * fractions).round(1).add(0))  # adding makes -0 into 0


def print_grid(title: str, grid: Any) -> None:
    """A DataFrame of text, with its index."""
    print(printable(title))
    print_rows(["from \\ to", *grid.columns], grid.itertuples())


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def result_rows(result: Any) -> tuple[list[str], Rows]:
    """A DuckDB result's columns and rows, fetched as they are needed."""
    rows = chain.from_iterable(iter(lambda: result.fetchmany(10_000), []))
    return [column[0] for column in result.description], rows


def write_csv(columns: Sequence[str], rows: Rows, file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_defused, columns))
    writer.writerows(map(_defused, row) for row in rows)


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that none can drive the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def _cells(frame: Any) -> Rows:
    """Whatever is missing is None, and a day has no time."""
    days = {name: column.dt.date for name, column in frame.select_dtypes("datetime").items()}
    return frame.assign(**days).astype(object).where(frame.notna(), None).itertuples(index=False)


def _defused(value: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if is_formula else value


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _write_json(columns: Sequence[str], rows: Rows, file: TextIO) -> None:
    names = _distinct(columns)
    records = [dict(zip(names, row, strict=True)) for row in rows]
    print(_json(records), file=file)


def _json(value: Any) -> str:
    def known(other: Any) -> Any:
        if not hasattr(other, "columns"):
            return str(other)
        return [dict(zip(other.columns, row, strict=True)) for row in _cells(other)]

    return json.dumps(value, default=known, ensure_ascii=False, indent=1)


def _distinct(columns: Sequence[str]) -> list[str]:
    """A second `seats` is `seats_1`, as DuckDB has it."""
    names: list[str] = []
    for column in columns:
        numbered = (f"{column}_{n}" for n in count(1) if f"{column}_{n}" not in columns)
        names.append(next(name for name in chain([column], numbered) if name not in names))
    return names


def _write_table(columns: Sequence[str], rows: Rows, file: TextIO) -> None:
    rows = list(rows)
    is_number = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(columns))]
    lines = [[_shown(value) for value in row] for row in [columns, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        cells = zip(line, widths, is_number, strict=True)
        padded = (text.rjust(width) if right else text.ljust(width) for text, width, right in cells)
        print("  ".join(padded).rstrip(), file=file)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "" if value is None else printable(str(value)).replace("\n", " ")
