"""The year of a table that has no dates, from what is written around it."""

import re

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import Layout
from hustings.reading.sheet import Sheet

# Lines that date the file, not the election.
_ABOUT_THE_FILE = re.compile("export|generat|creat|download|updat|print|extract|copyright|©", re.I)


def with_year(rows: pd.DataFrame, layout: Layout, sheet: Sheet, header_row: int) -> pd.DataFrame:
    """The rows with `file_year`: the one year that the title and the names have in common."""
    lines = map(" ".join, sheet.cells.loc[: header_row - 1].to_numpy())
    title = " ".join(line for line in lines if not _ABOUT_THE_FILE.search(line))
    places = {"its title": title, "the sheet's name": sheet.name or "", "its name": sheet.file}
    found = {place: years for place, text in places.items() if (years := years_in(text))}
    shared = set.intersection(*found.values()) if found else set()
    # A workbook is often named for its latest election, and each sheet for its own.
    if not shared and "the sheet's name" in found:
        shared = found["the sheet's name"] & found.get("its title", found["the sheet's name"])
    if found and not shared and goes_by_year(rows, layout):
        said = " and ".join(f"{place} says {min(years)}" for place, years in found.items())
        raise InputError(
            f"{sheet.place()} has no dates, and {said}. Correct one, or add a column election_date."
        )
    year = min(shared) if len(shared) == 1 else None
    return rows.assign(file_year=pd.Series(year, rows.index, "Int64"))


def goes_by_year(rows: pd.DataFrame, layout: Layout) -> bool:
    stated = rows.filter(["election_date", "year"])
    return layout.needs_year and not stated.notna().any(axis=None)


def elections(rows: pd.DataFrame) -> pd.Series:
    """Each row's election, as well as it is known before the polling days are looked up."""
    known = pd.Series("", rows.index, dtype="str")
    for _, column in rows.filter(["file_year", "year", "election_date"]).items():
        spelt = {value: str(value).removesuffix(".0") for value in column.dropna().unique()}
        known = column.map(spelt).astype("str").replace("", None).fillna(known)
    return known.str.removesuffix(" 00:00:00")


def years_in(text: str) -> set[int]:
    return set(map(int, re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", text)))
