"""Tables of small areas or wards: where each lies, how many live there, and who they are."""

import re
from collections.abc import Collection
from datetime import date

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.readers.layout import Layout, UnknownTable, header_key
from hustings.readers.values import typed_rows
from hustings.reading.numbers import filled, is_text, to_numbers
from hustings.reading.rows import rows_below
from hustings.reading.sheet import Sheet, refuse

_PLACE = ["small_area", "ward_code", "council", "ward", "seat", "year", "boundaries"]
_YEAR = re.compile(r"(?:wd|ced|ward20)(\d\d)(?:cd|nm)?")
_NOT_A_COUNT = re.compile(r"%|pct|per.?cent|share|(\b|_)(mean|median|average|rate)(\b|_)", re.I)
_COUNT = re.compile(r"(\b|_)count$", re.I)
_CODE = re.compile(r"[ _](id|code|no\.?)$", re.I)
_ROWS_TO_TELL_TEXT = 1000


def read_dated(sheet: Sheet, row: int, layout: Layout, days: Collection[date]) -> pd.DataFrame:
    """The layout's columns, with the year that a heading such as WD24CD gives."""
    body, skipped = rows_below(sheet, row)
    header = sheet.cells.loc[row]
    columns = layout.find_columns(list(header))
    for name, (first, *others) in columns.items():
        if any(not body[other].equals(body[first]) for other in others):
            raise InputError(
                f"{sheet.place(row)} has two columns for {name}, {header[first]} and "
                f"{header[others[0]]}. Give each in a file of its own."
            )
    cells = pd.DataFrame({name: body[first] for name, (first, *_) in columns.items()})
    rows, others, _ = typed_rows(sheet, layout, cells.drop(columns="row_id", errors="ignore"), days)
    if years := [int(found[1]) for found in map(_YEAR.fullmatch, map(header_key, header)) if found]:
        rows["year"] = rows["year"].fillna(2000 + max(years))
    return pd.concat([rows, _skipped(pd.concat([skipped, others]))], ignore_index=True)


def read_areas(sheet: Sheet, row: int, layout: Layout, days: Collection[date]) -> pd.DataFrame:
    """A row for each of the file's, then one for each of its figures in any other column."""
    read = read_dated(sheet, row, layout, days)
    rows = read[read["skipped"].isna()].set_index("file_row")
    header = sheet.cells.loc[row]
    found = layout.find_columns(list(header))
    titles = header.drop([at for places in found.values() for at in places]).loc[lambda t: t != ""]
    cells = sheet.cells.loc[rows.index, titles.index].set_axis(titles, axis="columns")
    if len(twice := titles[titles.duplicated()]):
        raise InputError(f"{sheet.place(row)} has two columns for {twice.iloc[0]}. Remove one.")
    words = [
        title
        for title in cells
        if _CODE.search(title) or is_text(filled(cells[title]).head(_ROWS_TO_TELL_TEXT))
    ]
    figures = to_numbers(sheet, cells.drop(columns=words)).dropna(axis="columns", how="all")
    gives = {"seat", "population", *(["ward", "ward_code"] if "small_area" in found else [])}
    if figures.empty and not gives & found.keys():
        raise UnknownTable(f"it could be {layout.description}, but has none of them. Add one")
    for name in sorted({"population", "share"} & found.keys()):
        given = sheet.cells.loc[rows.index, found[name][0]].rename(name)
        refuse(sheet, given[rows[name] < 0], ", which is negative. Correct it.")
        if rows[name].notna().any():
            refuse(sheet, given[rows[name].isna()], ". Fill it in, or remove the column.")
    repeats = _repeats(sheet, rows, figures)
    rows, figures = rows.drop(repeats.index), figures.drop(repeats.index)
    counts = _counts(sheet, cells.loc[rows.index], figures, rows["population"])
    figures[counts] = figures[counts].div(rows["population"].where(lambda n: n > 0), axis="index")
    values = figures.rename_axis(columns="variable").stack().dropna().rename("value").reset_index(1)
    values["is_fraction"] = values["variable"].isin(counts)
    values["variable"] = (
        values["variable"].astype("str").str.replace(_COUNT, "", regex=True).str.strip()
    )
    unread = pd.Series(
        [f"the column {title} is text" for title in words], [row] * len(words), "str"
    )
    note = f"{sheet.place()}: {listed(counts)} were taken as counts, and divided by population."
    return pd.concat(
        [
            pd.concat([rows, rows.loc[values.index].assign(**values)]).reset_index(
                names="file_row"
            ),
            read[read["skipped"].notna()],
            _skipped(pd.concat([repeats, unread])),
            pd.DataFrame({"file_row": row, "note": [note] if counts else []}),
        ]
    )


def _skipped(reasons: pd.Series) -> pd.DataFrame:
    return reasons.astype("str").rename("skipped").rename_axis("file_row").reset_index()


def _repeats(sheet: Sheet, rows: pd.DataFrame, figures: pd.DataFrame) -> pd.Series:
    """Rows that say again what another has. One that says otherwise is refused."""
    places = rows.filter(_PLACE).dropna(axis="columns", how="all")
    is_again = places.duplicated()
    if is_again.any():
        whole = pd.concat([places, rows[["population", "share"]], figures], axis="columns")
        for at in rows.index[is_again & ~whole.duplicated()]:
            raise InputError(
                f"{sheet.place(at)} gives {places.loc[at].dropna().iloc[0]} again, with other "
                "figures. Give each area one row, with a column for each variable."
            )
    return pd.Series("a repeat of an earlier row", rows.index[is_again], "str")


def _counts(
    sheet: Sheet, cells: pd.DataFrame, figures: pd.DataFrame, population: pd.Series
) -> list[str]:
    """The columns that count people. Numbers up to 100 are per cents, except among counts."""
    if population.isna().all():
        return []
    whole = [
        str(title)
        for title, column in figures.items()
        if (column.dropna() % 1 == 0).all()
        and column.min() >= 0
        and (column > population).mean() < 0.5  # an income, say, is more
        and not _NOT_A_COUNT.search(f"{title} {cells[title].iloc[0]}")
    ]
    small = [t for t in whole if figures[t].max() <= 100 and not _COUNT.search(t)]
    if len(small) == len(whole):
        return []
    if 2 * len(small) > len(whole):
        raise InputError(
            f"{sheet.place()}: {listed(small)} could be counts or per cents. "
            'Put "count" or "%" in their headings.'
        )
    for title in whole:
        too_many = cells[title][figures[title] > population]
        refuse(sheet, too_many, ", which is more than its population. Correct one of them.")
    return whole
