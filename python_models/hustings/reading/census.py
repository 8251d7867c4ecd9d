"""A table of figures that describe areas, in any units."""

from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.limits import MAX_AREAS
from hustings.reading import headings
from hustings.reading.account import LeftOut, Reading
from hustings.reading.areas import first_naming
from hustings.reading.freaks import is_missing_code, is_outsize, is_undersize
from hustings.reading.hints import Hints
from hustings.reading.parsing import as_grid, typed
from hustings.reading.results import unused_labels
from hustings.reading.table import Table
from hustings.reading.total_rows import total_rows

MAX_VARIABLES = 1_000
_DIGIT = 5  # a figure this many times any other, or as much less, has a digit too many or few
_HEADCOUNTS = (
    "it looks like headcounts, so its archetypes will mostly describe size. "
    "Divide each area's counts by its population."
)


def read_census(source: Any, name: str, screened: bool = False) -> tuple[pd.DataFrame, Reading]:
    """Areas x variables, with no gaps. Unless `screened`, totals and freaks are left out."""
    grid = as_grid(source, name, Hints())
    rows, columns = grid.sheet.cells.shape
    if rows > MAX_AREAS or not 0 < columns <= MAX_VARIABLES:
        raise InputError(
            f"{name} has {rows:,} rows and {columns:,} columns. Give a row per area, "
            f"up to {MAX_AREAS:,}, and from 1 to {MAX_VARIABLES:,} columns."
        )
    # A rank looks like a code, so here a column of numbers is one only if it is called so.
    variables = [
        title
        for title, dtype in zip(grid.titles, grid.sheet.cells.dtypes, strict=True)
        if dtype.kind in "biuf" and title != "" and (screened or not headings.CODE(title))
    ]
    table = typed(grid, Hints(parties=tuple(variables)))
    titles = pd.Index(table.titles, tupleize_cols=False)
    if titles.has_duplicates:
        raise InputError(f"{name} has the column {titles[titles.duplicated()][0]} twice. Drop one.")
    reasons = {} if screened else _not_areas(table)
    kept = np.delete(np.arange(len(table.values)), list(reasons))
    naming = first_naming(table, kept)
    is_gap = np.isnan(table.values)
    is_gap[list(reasons)] = False
    table.refuse_cells(list(range(len(titles))), is_gap, "Fill it, or drop its row or column.")
    left_out = [LeftOut("row", table.row_name(row), why) for row, why in sorted(reasons.items())]
    left_out += [*table.left_out, *unused_labels(table, naming)]
    values = table.values[kept] if reasons else table.values
    notes = () if screened or not _are_headcounts(values) else (_HEADCOUNTS,)
    reading = Reading(name, len(kept), "areas", "figures", {}, tuple(left_out), notes)
    return pd.DataFrame(values, naming.areas, titles), reading


def _are_headcounts(values: Floats) -> bool:
    is_large = np.nanmax(values, axis=0, initial=0) > 100
    return bool(is_large.size and is_large.mean() > 0.5 and not (values % 1 > 0).any())


def _not_areas(table: Table) -> dict[int, str]:
    values = table.values
    is_total = total_rows(table, np.abs(values) if _are_headcounts(values) else None)
    is_empty = ~np.nan_to_num(values).any(axis=1) & (values.shape[1] > 1)
    reasons = dict.fromkeys(np.flatnonzero(is_total).tolist(), "a total")
    if 4 * is_empty.sum() < len(is_empty):  # else the variables are flags, or rare
        reasons |= dict.fromkeys(np.flatnonzero(is_empty).tolist(), "has nothing in any column")
    rows = np.delete(np.arange(len(values)), list(reasons))
    is_code = np.zeros(values.shape, dtype=bool)
    for at, (title, column) in enumerate(zip(table.titles, values[rows].T, strict=True)):
        # A signed variable has many negative values. Just one, such as -1, marks a gap.
        is_lone = len(np.unique(column[column < 0])) == 1
        is_code[rows, at] = is_missing_code(column) | (is_lone & (column < 0))
        is_freak = is_outsize(column, _DIGIT) | is_undersize(column, _DIGIT)
        for row in rows[is_freak & ~(column < 0).any()]:
            reasons[row] = f"its {title} of {values[row, at]:,.6g} is far from every other area's"
    remedy = "If that stands for a gap, fill it; if not, add a constant to the column."
    table.refuse_cells(list(range(values.shape[1])), is_code, remedy)
    return reasons
