"""Which of a table's rows are totals: by their names, and by their arithmetic."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats
from hustings.core.errors import InputError
from hustings.reading import headings
from hustings.reading.areas import label_keys
from hustings.reading.hints import settle_with
from hustings.reading.subtotals import find_subtotals, times_counted
from hustings.reading.table import Table

_NAMES_CHECKED = 1_000  # of the largest rows, and of the last, are looked at for the word total


def total_rows(table: Table, counts: Floats | None) -> Flags:
    """By name, and by the arithmetic of any columns that can be added up."""
    length = len(table.values)
    sizes = np.nansum(table.values if counts is None else counts, axis=1)
    looked_at = np.arange(length)
    if length > 2 * _NAMES_CHECKED:
        looked_at = np.union1d(sizes.argsort()[-_NAMES_CHECKED:], looked_at[-_NAMES_CHECKED:])
    is_named = np.zeros(length, dtype=bool)
    has_words = table.is_indexed and table.rows.dtype.kind == "O"
    for cells in [*table.labels.values(), *([table.rows] if has_words else [])]:
        names = cells.take(looked_at).tolist()
        is_total = np.fromiter(map(headings.TOTAL_ROW, names), bool)
        if 2 * is_total.sum() <= len(is_total):  # else it says how the votes were cast
            is_named[looked_at] |= is_total
    if counts is None:
        return is_named
    counts = np.nan_to_num(counts)
    orders = [label_keys(cells).argsort(kind="stable") for cells in _groupings(table)]
    is_total = find_subtotals(counts, is_named, orders)
    if times_counted(counts, is_total) > 1:
        raise InputError(
            f"{table.name} counts each vote more than once: some of its rows are totals of others, "
            f"and it does not show which. Remove them, or choose one level with "
            f"{settle_with('where', 'COLUMN=VALUE')}."
        )
    return is_total


def _groupings(table: Table) -> Iterable[pd.Series]:
    """Labels by which a shuffled table's totals may come beside their parts."""
    for cells in list(table.labels.values())[:6]:
        head = cells.head(_NAMES_CHECKED)
        is_code = head.str.contains(r"\d").mean() > 0.9
        if (is_code or 1 < head.nunique() < len(head) / 2) and not cells.is_monotonic_increasing:
            yield cells
