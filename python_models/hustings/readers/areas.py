"""A plain results table from anywhere: a row per area, its name first, a column per option."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import header_key
from hustings.readers.rows import rows_below
from hustings.readers.sheets import read_sheets
from hustings.reading.numbers import is_text, looks_numeric, to_numbers
from hustings.reading.sheet import HEAD_ROWS, Sheet, refuse


@dataclass(frozen=True)
class AreaTable:
    numbers: pd.DataFrame  # by area; NaN where blank
    groups: pd.Series | None
    notes: list[str]


def read_areas(path: Path, group_column: str | None = None) -> AreaTable:
    found = [(sheet, row) for sheet in read_sheets(path) if (row := _header_row(sheet))]
    if not found:
        raise InputError(
            f"{path.name} has no header over rows of numbers. It needs a row per area: "
            "its name, then a column per option."
        )
    if len(found) > 1:
        names = ", ".join(str(sheet.name) for sheet, _ in found)
        raise InputError(
            f"{path.name} has a table on each of {names}. Save the one you mean alone."
        )
    sheet, header_row = found[0]
    body, skipped = rows_below(sheet, header_row)
    notes = [f"{sheet.place(row)} was skipped: {reason}." for row, reason in skipped.items()]
    titles = sheet.cells.loc[header_row]
    body = body.loc[:, (titles != "") | (body != "").any()]
    area_column, *others = body.columns
    # pandas and R save row numbers in an untitled first column; the names come after them.
    has_row_numbers = not titles[area_column] and body[area_column].str.isdigit().all()
    if has_row_numbers and not looks_numeric(body[others[0]]).any():
        area_column, *others = others
    areas = body[area_column].rename(titles[area_column] or "the area's name")
    refuse(sheet, areas[areas == ""], ". Name the area, or remove the row.")

    groups, options = None, {}
    for position in others:
        title, cells = titles[position], body[position].rename(titles[position])
        if group_column and header_key(title) == header_key(group_column):
            groups = cells.where(cells != "").set_axis(areas)
        elif is_text(cells):
            notes.append(f"{sheet.place()}: the column {title} is text, so it was skipped.")
        elif not title or title in options:
            raise InputError(
                f"{sheet.place(header_row)}: column {position + 1} has "
                f"{'the name of another' if title else 'no name'}. Give each option its own."
            )
        else:
            options[title] = cells
    numbers = to_numbers(sheet, pd.DataFrame(options, index=body.index))
    for title, cells in options.items():
        refuse(sheet, cells[numbers[title] < 0], ", which is negative. Correct it.")
    return AreaTable(numbers.set_axis(areas), groups, notes)


def _header_row(sheet: Sheet) -> int | None:
    """The first row that is about as wide as the table, if rows of numbers follow it."""
    head = sheet.cells.head(HEAD_ROWS)
    is_number = head.apply(looks_numeric)
    has_numbers = is_number.iloc[:, 1:].sum(axis="columns") >= 2
    if not has_numbers.any():
        return None
    first = has_numbers.idxmax()
    above = head.loc[: first - 1, is_number.loc[first] & (head.columns > 0)]
    names_them = above.index[(above != "").sum(axis="columns") >= 2]
    if len(names_them):
        return int(names_them[-1])
    # Lists known by their numbers: 1, 2, 3.
    labels = list(head.loc[first][is_number.loc[first]])
    return int(first) if labels == [str(n + 1) for n in range(len(labels))] else None
