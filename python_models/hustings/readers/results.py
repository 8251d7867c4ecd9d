"""`read_results`: any table of results, in a file or a DataFrame."""

import os
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.core.limits import MAX_AREAS
from hustings.readers.sheets import check_size, has_more_rows, read_sheets
from hustings.reading.alone import read_alone
from hustings.reading.header import find_header
from hustings.reading.hints import Hints, find, settle_with
from hustings.reading.parsing import parse
from hustings.reading.results import Results
from hustings.reading.sheet import HEAD_ROWS
from hustings.reading.table import Table

Names = str | Iterable[Hashable]


def read_results(
    source: Any,
    *,
    area: Names = (),
    options: Names = (),
    ignore: Names = (),
    party: Hashable | None = None,
    votes: Hashable | None = None,
    where: Mapping[Hashable, Any] | None = None,
    electorate: Hashable | None = None,
    non_voter: Hashable | None = "DNV",
    sheet: str | None = None,
) -> Results:
    """Read one result as its publisher laid it out. The keywords settle what it leaves in doubt.

    Args:
        source: A pandas or Polars DataFrame, or the path of a CSV, workbook or Parquet file.
        area: The column, or columns, that name each area.
        options: The columns that hold votes; or, with a row per party, the parties wanted.
        ignore: Columns to leave out.
        party, votes: With a row per party or a block per candidate, the columns that hold them.
            Under a header of several rows, `votes` is the heading of each party's votes.
        where: Only the rows that have these values, such as `{"year": 2024}`.
        electorate: The column that holds the roll.
        non_voter: The column that means "did not vote".
        sheet: The workbook's sheet, if several have tables.
    """
    area, options, ignore = (
        (n,) if isinstance(n, str) else tuple(n) for n in (area, options, ignore)
    )
    hints = Hints(area, options, ignore, party, votes, where or {}, electorate, non_voter=non_voter)
    if isinstance(source, str | os.PathLike):
        return read_alone(file_table(Path(source), hints, sheet), "")
    return read_alone(parse(source, "The table", hints), "")


def file_table(path: Path, hints: Hints, sheet: str | None = None) -> Table:
    check_size(path)
    if has_more_rows(path, MAX_AREAS + HEAD_ROWS) and _has_a_row_per_area(path, hints):
        raise InputError(f"{path.name} has too many areas; the limit is {MAX_AREAS:,}.")
    sheets = read_sheets(path)
    names = [str(found.name) for found in sheets]
    if sheet is not None and sheets[0].name is not None:
        sheets = [sheets[at] for at in find(names, [sheet])]
        if not sheets:
            raise InputError(f"{path.name} has no sheet {sheet}. It has {listed(names, 12)}.")
    if len(sheets) > 1:
        sheets = [found for found in sheets if find_header(found.cells)] or sheets[:1]
    if len(sheets) > 1:
        raise InputError(
            f"{path.name} has a table on each of {listed([found.name for found in sheets], 12)}. "
            f"Choose one with {settle_with('sheet', 'NAME')}."
        )
    return parse(sheets[0], path.name, hints)


def _has_a_row_per_area(path: Path, hints: Hints) -> bool:
    """As far as its first rows show, so that a file past the limit need not be read."""
    try:
        head = parse(read_sheets(path, head_only=True)[0], path.name, hints)
    except InputError:
        return False
    return len(head.values) == head.length and len(head.titles) > 1 and not hints.where
