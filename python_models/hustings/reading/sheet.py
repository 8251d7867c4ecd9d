"""A grid of text, before any meaning is read into it."""

from dataclasses import dataclass

import pandas as pd

from hustings.core.errors import InputError

HEAD_ROWS = 50  # a header lies within this many rows of the top


@dataclass(frozen=True)
class Sheet:
    """Stripped text, "" where blank, indexed by the row number that a spreadsheet shows."""

    file: str
    name: str | None
    cells: pd.DataFrame
    separator: str | None = None  # None where the file stores numbers as numbers
    cut_at: int | None = None  # how many fields a last line without a line ending has

    def place(self, row: object = None) -> str:
        sheet = f", sheet {self.name}" if self.name else ""
        return self.file + sheet + ("" if row is None else f", row {row}")


def refuse(sheet: Sheet, bad: pd.Series, problem: str) -> None:
    """Raise for the first of these cells, if there are any."""
    if not bad.empty:
        others = f" {len(bad) - 1:,} more rows are like it." if len(bad) > 1 else ""
        value = f'"{bad.iloc[0][:60]}"' if bad.iloc[0] else "blank"
        raise InputError(f"{sheet.place(bad.index[0])}: {bad.name} is {value}{problem}{others}")


def refuse_repeated_titles(sheet: Sheet, header_row: int, titles: pd.Series) -> None:
    if len(twice := titles[titles.duplicated()]):
        raise InputError(
            f"{sheet.place(header_row)} has two columns for {twice.iloc[0]}. Remove one."
        )
