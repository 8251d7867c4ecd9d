"""A file of results as they come in: typed in haste, or Democracy Club's export half filled in.

The night goes on whatever one row holds, so a row at fault is marked here, and not refused.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.readers.candidates import kind_of_row, names_a_total
from hustings.readers.layout import header_key
from hustings.readers.sheets import TEXT_SUFFIXES, check_size, read_sheets, read_text
from hustings.readers.values import as_flags
from hustings.reading import headings
from hustings.reading.numbers import filled, is_text, with_decimal_mark
from hustings.reading.sheet import HEAD_ROWS, Sheet, refuse_repeated_titles

# Each column's titles, the likeliest first. Case, spacing and punctuation never matter.
_TITLES = {
    "ballot": "ballot paper id",
    "code": "gss|seat id|ward id|seat code|ward code|area id|ons id|ons code|code",
    "council": "council|council name|local authority|authority|organisation name",
    "ward": "ward|ward name|division",
    "area": "post label|seat|seat name|constituency|constituency name|riding|district|area",
    "party_id": "party id",
    "label": "party|party name|party abbreviation",
    "candidate": "candidate|candidate name|person name|candidate surname",
    "votes": "votes|votes cast|vote",
    "seats": "seats|seats contested|vacancies",
    "elected": "elected",
    "cancelled": "cancelled poll",
}
PLACE = ["ballot", "code", "council", "area"]
_NOT_PARTIES = (
    *(headings.TOTAL, headings.ROLL, headings.SPOILT, headings.MARGIN, headings.DETAIL),
    *(headings.CODE, headings.NON_VOTERS, headings.VOTERS),
    headings.Term("time|order|declared|row|no|number", "declaration"),
)
_SHAPES = (
    "Give a column seat (or council and ward) and a column for each party; or columns seat, party "
    "and votes, with a row for each candidate."
)


class Declared(NamedTuple):
    """`votes` is NaN where there are none yet. `fault` says what is wrong with a row, or is ""."""

    rows: pd.DataFrame  # one for each party or candidate in each row of the file
    names_wards: bool  # its header has wards or councils
    notes: list[str]


def read_declared(path: Path, is_party: Callable[[str], bool]) -> Declared:
    check_size(path)
    if path.suffix.lower() in TEXT_SUFFIXES and not read_text(path, head_only=True).strip():
        sheets = [Sheet(path.name, None, pd.DataFrame([["seat", "party", "votes"]], dtype="str"))]
    else:
        sheets = read_sheets(path)
    for sheet in sheets:
        for row, titles in sheet.cells.head(HEAD_ROWS).iterrows():
            if columns := _columns(titles, is_party):
                return _read(sheet, row, columns, is_party)
    raise InputError(f"{path.name} has no header that names its areas and its votes. {_SHAPES}")


def _columns(titles: pd.Series, is_party: Callable[[str], bool]) -> dict[str, int] | None:
    """Where the known columns are, if this row is a header."""
    keys = {header_key(title): at for at, title in reversed(list(titles.items()))}
    columns = {}
    for name, known in _TITLES.items():
        if found := [keys[key] for key in map(header_key, known.split("|")) if key in keys]:
            columns[name] = found[0]
    if not {"label", "votes"} <= set(columns):
        parties = [at for at, title in titles.items() if title and is_party(title)]
        if len(parties) < 2:
            return None
        columns = {name: at for name, at in columns.items() if name in (*PLACE, "ward", "seats")}
        if not {"area", "ward", "code"} & set(columns) and parties[0] > 0:
            columns["area"] = parties[0] - 1  # whatever its title
    return columns if {"area", "ward", "code"} & set(columns) else None


def _read(
    sheet: Sheet, header: int, columns: dict[str, int], is_party: Callable[[str], bool]
) -> Declared:
    titles, body = sheet.cells.loc[header], sheet.cells.loc[header + 1 :]
    body = body[(body != titles).any(axis="columns") & ~body[0].str.startswith("#")]
    is_wide, notes = "votes" not in columns, []
    rows = pd.DataFrame({n: body[columns[n]] if n in columns else "" for n in _TITLES}, body.index)
    rows = rows.astype("str").assign(is_wide=is_wide)
    rows["area"] = rows["ward" if "ward" in columns else "area"]
    if is_wide:
        others = titles.drop(list(columns.values()))
        voting = others[[_holds_votes(title, body[at], is_party) for at, title in others.items()]]
        cells = body[voting.index].set_axis(voting, axis="columns")
        if unused := [title for title in others if title and title not in cells]:
            notes.append(f"Columns that are not votes: {listed(unused, 6)}.")
    else:
        voting, cells = titles[titles == titles[columns["votes"]]], rows[["votes"]]
        rows[PLACE] = _filled_down(rows[PLACE], (rows["label"] + rows["candidate"]) != "")
    refuse_repeated_titles(sheet, header, voting)
    is_cancelled = _is_true(rows["cancelled"])
    if is_cancelled.any():
        notes.append(f"Cancelled: {listed(rows['area'][is_cancelled].unique())}.")

    numbers, rows["fault"] = _numbers(cells.assign(seats=rows["seats"]), sheet.separator)
    rows["fault"] = _misshapen(sheet, titles, body).fillna(rows["fault"])
    rows["seats"] = numbers.pop("seats").where(lambda seats: seats >= 1).round()
    rows["elected"] = _is_true(rows["elected"])
    rows = rows[~is_cancelled & ~_is_tally(rows, is_party)]
    rows = rows.drop(columns=["votes", "ward", "cancelled"])
    if is_wide:
        numbers = numbers.melt(var_name="label", value_name="votes", ignore_index=False)
        rows = rows.drop(columns="label")
    joined = rows.join(numbers).sort_index(kind="stable")
    names_wards = "ward" in columns or "council" in columns
    return Declared(joined.rename_axis("row").reset_index(), names_wards, notes)


def _is_true(cells: pd.Series) -> pd.Series:
    return as_flags(cells).fillna(False).astype(bool)


def _is_tally(rows: pd.DataFrame, is_party: Callable[[str], bool]) -> pd.Series:
    """Rows of totals, and those that give such as the turnout in place of a candidate."""
    labels = rows["label"].where(rows["label"] != "", rows["candidate"])
    places = rows["area"].where(rows["area"] != "", rows["council"])
    tallies = [label for label in labels.unique() if kind_of_row(label) and not is_party(label)]
    return labels.isin(tallies) | places.isin(list(filter(names_a_total, places.unique())))


def _holds_votes(title: str, cells: pd.Series, is_party: Callable[[str], bool]) -> bool:
    if not title or headings.RATE(title) or headings.CHANGE(title):
        return False
    return is_party(title) or not (is_text(cells) or any(term(title) for term in _NOT_PARTIES))


def _filled_down(places: pd.DataFrame, is_candidate: pd.Series) -> pd.DataFrame:
    """People name an area once, above its candidates."""
    is_ditto = (places == "").all(axis="columns") & is_candidate
    return places.mask(is_ditto, axis="index").ffill().fillna("")


def _numbers(cells: pd.DataFrame, separator: str | None) -> tuple[pd.DataFrame, pd.Series]:
    """The figures, and each row's fault. Each cell is read by itself, so a slip spoils no other."""
    text = pd.Series(cells.to_numpy().ravel(), dtype="str")
    point, comma = with_decimal_mark(text, "."), with_decimal_mark(text, ",")
    # Only such as 17.200 can be read both ways. It is thousands, unless the file is of decimals.
    large_counts = ((point == comma) & (point > 100)).sum()
    is_decimal = text.str.endswith("%")
    for mark, own, other in ((".", point, comma), (",", comma, point)):
        if mark != separator and (own.notna() & other.isna() & (own % 1 > 0)).sum() > large_counts:
            is_decimal |= text.str.contains(mark, regex=False)
    values = np.where(is_decimal, np.fmin(point, comma), np.fmax(point, comma))
    numbers = pd.DataFrame(values.reshape(cells.shape), cells.index, cells.columns)
    numbers = numbers.where(numbers >= 0)
    faults = pd.Series("", cells.index, dtype="str")
    for title, column in cells.items():
        bad = filled(column[numbers[title].isna()])
        faults[bad.index] = f'{title} is "' + bad.str[:30] + '", which is not a number from zero up'
    return numbers, faults


def _misshapen(sheet: Sheet, titles: pd.Series, body: pd.DataFrame) -> pd.Series:
    """Why a row does not have the header's fields."""
    faults = pd.Series(None, body.index, dtype="str")
    if sheet.separator:
        width = titles.index[titles != ""].max() + 1
        faults[(body.loc[:, width:] != "").any(axis="columns")] = (
            f'it has too many fields. Put quotes around anything with "{sheet.separator}" in it'
        )
        if sheet.cut_at and sheet.cut_at < width and len(body):
            faults.iloc[-1] = "it stops short, with no line ending, so it may be half written"
    return faults
