"""A user's own national results and polls, in whatever layout, as a row per date and party."""

from collections.abc import Collection
from datetime import date

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import Layout, UnknownTable
from hustings.readers.years import years_in
from hustings.reading.headings import OTHERS
from hustings.reading.series.dated import Dated
from hustings.reading.series.grid import NotASeries, titled_sheet
from hustings.reading.series.results import check_results
from hustings.reading.series.screening import in_the_future
from hustings.reading.series.table import read_dated
from hustings.reading.sheet import Sheet, refuse


def read_own_results(
    sheet: Sheet, _row: int | None, _layout: Layout | None, polling_days: Collection[date]
) -> pd.DataFrame:
    dated, header = _read(sheet, polling_days, is_polls=False)
    rows = dated.rows
    if rows["country"].isna().all() and rows["area"].notna().all():  # in German, both are Land
        dated.rows = rows = rows.assign(country=rows["area"], area=pd.Series(dtype="str"))
    if rows["country"].isna().all():
        raise InputError(f"{sheet.place(header)} has no column for country. Add one.")
    blank = pd.Series("", rows["row"][rows["country"].isna()], "str", "country")
    refuse(sheet, blank, ". Fill it in, or remove the row.")
    dated.drop_rows("of " + rows["area"] + ", not the nation")
    for at, why in in_the_future(dated.rows).items():
        raise InputError(f"{sheet.place(dated.rows['row'][at])}: {why}. Correct it, or remove it.")
    check_results(dated)
    rest = filter(OTHERS, dated.shares)
    dated.drop_columns(dict.fromkeys(rest, "the forecaster takes the rest of the vote"))
    return _handed_back(dated, header, str(dated.reading("elections")).splitlines())


def read_own_polls(
    sheet: Sheet, _row: int | None, _layout: Layout | None, polling_days: Collection[date]
) -> pd.DataFrame:
    dated, header = _read(sheet, polling_days, is_polls=True)
    # How many polls it gives is told once they have been screened beside the other files'.
    return _handed_back(dated, header, dated.reading("polls").cautions)


def _read(sheet: Sheet, polling_days: Collection[date], is_polls: bool) -> tuple[Dated, int]:
    """The table, and the row of its headings."""
    try:
        grid, left_out = titled_sheet(sheet)
        rows = sheet.cells.index
        body = rows.intersection([*grid.cells.index, *(each.label for each in left_out)])
        above = rows[rows < body.min()] if len(body) else rows[:1]
        title = " ".join(sheet.cells.loc[above[:-1]].to_numpy().ravel())
        years = years_in(title) or years_in(sheet.name or "") or years_in(sheet.file)
        year = min(years) if len(years) == 1 else None
        dated = read_dated(grid, is_polls=is_polls, polling_days=polling_days, year=year)
    except NotASeries as error:
        raise UnknownTable(f"it {error.lack}") from None
    dated.set_aside += left_out
    return dated, int(above[-1])


def _handed_back(dated: Dated, header: int, notes: list[str]) -> pd.DataFrame:
    # In a table with its dates across the top, a poll's number is its column's.
    numbers = dated.rows["row"] if dated.rows["row"].dtype.kind == "i" else dated.rows.index + 2
    shares = dated.shares.rename_axis(columns="party").stack().dropna().rename("share")
    rows = dated.rows.assign(file_row=numbers).join(shares.reset_index("party"), how="inner")
    aside = [
        (at, why) if part == "row" and not isinstance(at, str) else (header, f"{at}: {why}")
        for part, at, why in dated.set_aside
    ]
    skipped = pd.DataFrame(aside, columns=["file_row", "skipped"])
    told = pd.DataFrame({"file_row": header, "note": notes})
    return pd.concat([rows, skipped, told]).astype({"file_row": int})
