"""Tables of small areas or wards: where each lies, how many live there, and who they are."""

import re
from collections.abc import Collection
from datetime import date

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.readers.layout import Layout, UnknownTable, header_key, skipped_rows
from hustings.readers.recognition import Match
from hustings.readers.tables import read_headed
from hustings.reading.headings import words
from hustings.reading.numbers import filled, is_text, to_numbers
from hustings.reading.sheet import Sheet, refuse, refuse_repeated_titles

_PLACE = ["small_area", "ward_code", "council", "ward", "seat", "year", "boundaries"]
_YEAR = re.compile(r"(?:wd|ced|ward20)(\d\d)(?:cd|nm)?")
_NOT_A_COUNT = re.compile(r"%|pct|per ?cent|shares?\b|\b(mean|median|average|rate)\b")  # in `words`
_COUNT = re.compile(r"(\b|_)count$", re.I)
_CODE = re.compile(r"[ _](id|code|no\.?)$", re.I)
_ROWS_TO_TELL_TEXT = 1000


def read_lookup(sheet: Sheet, row: int, layout: Layout, days: Collection[date]) -> pd.DataFrame:
    """The layout's columns, with the year that a heading such as WD24CD gives."""
    header = list(sheet.cells.loc[row])
    table = read_headed(sheet, Match(layout, row, layout.find_columns(header)), days)
    rows = table.rows
    if years := [int(found[1]) for found in map(_YEAR.fullmatch, map(header_key, header)) if found]:
        rows = rows.fillna({"year": 2000 + max(years)})
    return pd.concat([rows, skipped_rows(table.skipped)], ignore_index=True)


def read_areas(sheet: Sheet, row: int, layout: Layout, days: Collection[date]) -> pd.DataFrame:
    """A row for each of the file's, then one for each of its figures in any other column."""
    read = read_lookup(sheet, row, layout, days)
    rows = read[read["skipped"].isna()].set_index("file_row")
    found = layout.find_columns(list(sheet.cells.loc[row]))
    for name in sorted({"population", "share"} & found.keys()):
        given = sheet.cells.loc[rows.index, found[name][0]].rename(name)
        refuse(sheet, given[rows[name] < 0], ", which is negative. Correct it.")
        if rows[name].notna().any():
            refuse(sheet, given[rows[name].isna()], ". Fill it in, or remove the column.")
    cells, unread = _variables(sheet, row, [at for places in found.values() for at in places])
    figures = to_numbers(sheet, cells.loc[rows.index]).dropna(axis="columns", how="all")
    gives = {"seat", "population", *(["ward", "ward_code"] if "small_area" in found else [])}
    if figures.empty and not gives & found.keys():
        raise UnknownTable(f"it could be {layout.description}, but has none of them. Add one")
    repeats = _repeats(sheet, rows, figures)
    rows, figures = rows.drop(repeats.index), figures.drop(repeats.index)
    counts = _counts(sheet, cells.loc[rows.index], figures, rows["population"])
    note = f"{sheet.place()}: {listed(counts)} were taken as counts, and divided by population."
    return pd.concat(
        [
            pd.concat([rows, _values(rows, figures, counts)]).reset_index(names="file_row"),
            read[read["skipped"].notna()],
            skipped_rows(pd.concat([repeats, unread])),
            pd.DataFrame({"file_row": row, "note": [note] if counts else []}),
        ]
    )


def _variables(sheet: Sheet, row: int, taken: list[int]) -> tuple[pd.DataFrame, pd.Series]:
    """The other columns that hold figures; and why each of the rest is not read."""
    titles = sheet.cells.loc[row].drop(taken).loc[lambda titles: titles != ""]
    refuse_repeated_titles(sheet, row, titles.map(_variable))
    cells = sheet.cells.loc[row + 1 :, titles.index].set_axis(titles, axis="columns")
    texts = [
        title
        for title, column in cells.items()
        if _CODE.search(str(title)) or is_text(filled(column).head(_ROWS_TO_TELL_TEXT))
    ]
    reasons = [f"the column {title} is text or a code" for title in texts]
    return cells.drop(columns=texts), pd.Series(reasons, [row] * len(texts), "str")


def _variable(title: str) -> str:
    """`Degrees count` is the variable Degrees."""
    return _COUNT.sub("", title).strip()


def _values(rows: pd.DataFrame, figures: pd.DataFrame, counts: list[str]) -> pd.DataFrame:
    population = rows["population"].where(rows["population"] > 0)
    figures = figures.assign(**{title: figures[title] / population for title in counts})
    values = figures.rename_axis(columns="title").stack().dropna().rename("value").reset_index(1)
    names = {title: _variable(title) for title in map(str, figures)}
    return rows.loc[values.index].assign(
        variable=values["title"].map(names),
        value=values["value"],
        is_fraction=values["title"].isin(counts),
    )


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
        and not _NOT_A_COUNT.search(" ".join(words(title)))
        and not cells[title].str.endswith("%").any()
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
