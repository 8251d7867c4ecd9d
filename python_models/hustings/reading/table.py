"""A table's columns as labels and numbers, before it is known which numbers are votes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError
from hustings.reading.account import LeftOut
from hustings.reading.hints import Hints, find


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    name: str
    hints: Hints
    rows: pd.Index  # what the source calls each row: its index, or its number in a file
    positions: Integers  # of each row in the source
    length: int  # the source's number of rows
    is_indexed: bool  # `rows` names the areas
    labels: dict[str, pd.Series]  # text and codes, "" where blank, numbered from 0
    titles: list[Hashable]
    values: Floats  # rows x titles, NaN where blank
    parties: tuple[Hashable, ...]  # where the table's shape shows them, no other title is one
    headings: tuple[Hashable, ...]  # all that a hint could have named
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...] = ()

    def labels_called(self, names: Iterable[Hashable | None]) -> list[str]:
        """The titles of the labels that these names mean."""
        titles = list(self.labels)
        return [titles[at] for at in find(titles, names)]

    def row_name(self, row: int | np.integer) -> Hashable:
        """What a person would call it."""
        if self.is_indexed:
            return self.rows[row]
        names = [name for cells in self._telling_labels if (name := cells.iat[row])]
        return ", ".join(dict.fromkeys(names[:2])) or self.rows[row]

    @cached_property
    def _telling_labels(self) -> list[pd.Series]:
        labels = sorted(self.labels.values(), key=lambda cells: -cells.head(1000).nunique())
        return [cells for cells in labels if cells.head(1000).nunique() > 1]

    def refuse_cells(self, columns: list[int], is_bad: np.ndarray, problem: str) -> None:
        """Raise for the first of these cells of the columns, if there are any."""
        if is_bad.any():
            row, column = np.argwhere(is_bad)[0]
            others = f" ({is_bad.sum() - 1:,} more cells are at fault)" if is_bad.sum() > 1 else ""
            name = "" if self.row_name(row) == self.rows[row] else f" ({self.row_name(row)})"
            value = self.values[row, columns[column]]
            shown = "missing" if np.isnan(value) else f"{value:.10g}"
            raise InputError(
                f"{self.name}, row {self.rows[row]}{name}: {self.titles[columns[column]]} is "
                f"{shown}{others}. {problem}"
            )
