"""A table's cells as the types of its layout, less the rows that are not data."""

from collections.abc import Collection
from datetime import date

import pandas as pd

from hustings.readers import candidates
from hustings.readers.layout import Column, Contest, Layout, header_key
from hustings.readers.votes import as_counts
from hustings.reading.dates import read_days
from hustings.reading.numbers import BLANKS, filled, is_filled, looks_numeric, to_numbers
from hustings.reading.sheet import Sheet, refuse

_FLAGS = {
    **dict.fromkeys(["t", "true", "y", "yes", "1", "1.0"], True),
    **dict.fromkeys(["f", "false", "n", "no", "0", "0.0"], False),
}


def typed_rows(
    sheet: Sheet, layout: Layout, cells: pd.DataFrame, polling_days: Collection[date]
) -> tuple[pd.DataFrame, pd.Series, list[str]]:
    """The rows; the reason for each that is skipped; and notes on what was assumed."""
    other = "count" if layout.others_are_votes else "number"
    kinds = {n: layout.columns[n].type if n in layout.columns else other for n in cells}
    texts = [name for name, kind in kinds.items() if kind == "text"]
    cells = cells.assign(**{name: _spelt_alike(cells[name]) for name in texts})
    skipped, notes = _unwanted_rows(layout, cells, kinds), list[str]()
    cells = cells.drop(index=skipped.index)
    numeric = [name for name, kind in kinds.items() if kind in ("count", "number")]
    rows = to_numbers(sheet, cells[numeric], [name for name in numeric if kinds[name] == "count"])
    if (contest := layout.contest) and not cells.empty:
        cells = candidates.with_contests(cells, contest)
        others = candidates.not_candidates(cells, rows[contest.votes], contest)
        rows = _with_electorates(rows, cells, others, layout, contest).drop(index=others.index)
        cells, skipped = cells.drop(index=others.index), pd.concat([skipped, others])
        rows[contest.votes], notes = as_counts(sheet, cells, rows, contest)
    for name, is_blank in _blank_keys(layout, cells, kinds).items():
        refuse(sheet, cells.loc[is_blank, name], ". Fill it in, or remove the row.")
    for name, kind in kinds.items():
        if kind == "text" and layout.columns[name].choices:
            rows[name] = _chosen(sheet, cells[name], layout.columns[name])
        elif kind == "text":
            rows[name] = cells[name].where(cells[name] != "")
        elif kind == "code":
            rows[name] = cells[name].str.upper().where(cells[name] != "")
        elif kind == "flag":
            rows[name] = _checked_flags(sheet, cells[name])
        elif kind == "date":
            rows[name] = read_days(filled(cells[name]), sheet.place, polling_days)
    rows = rows.rename_axis("file_row").reset_index()
    if layout.others:
        rows = rows.melt(["file_row", *(name for name in kinds if name in layout.columns)])
        rows = rows.dropna(subset="value") if layout.others_are_votes else rows
    return layout.conform(rows.assign(file=sheet.file, sheet=sheet.name)), skipped, notes


def as_flags(cells: pd.Series) -> pd.Series:
    """True, false, or missing where a cell says neither."""
    return cells.str.lower().map(_FLAGS).astype("boolean")


def _checked_flags(sheet: Sheet, cells: pd.Series) -> pd.Series:
    flags = as_flags(cells)
    refuse(sheet, cells[flags.isna() & is_filled(cells)], ". Write true or false.")
    return flags


def _spelt_alike(cells: pd.Series) -> pd.Series:
    """Each text as it is most often typed: SCOTLAND and Scotland. are the same place."""
    cells = cells if cells.str.isascii().all() else cells.str.normalize("NFC")
    spellings = cells.value_counts().index.to_series()
    keys = spellings.str.normalize("NFKC").str.lower().str.replace(r"\b\.$", "", regex=True)
    if keys.is_unique:
        return cells
    return cells.map(spellings.groupby(keys).transform("first"))


def _chosen(sheet: Sheet, cells: pd.Series, column: Column) -> pd.Series:
    cells, choices = cells if column.required else filled(cells), column.choices
    chosen = cells.map(header_key).map({header_key(choice): choice for choice in choices})
    refuse(sheet, cells[chosen.isna()], f". Give one of: {', '.join(choices)}.")
    return chosen


def _blank_keys(layout: Layout, cells: pd.DataFrame, kinds: dict[str, str]) -> pd.DataFrame:
    blanks = {
        name: cells[name] == "" if kinds[name] in ("text", "code") else ~is_filled(cells[name])
        for name in layout.required
        if not layout.columns[name].blank
    }
    return pd.DataFrame(blanks, cells.index, dtype=bool)


def _unwanted_rows(layout: Layout, cells: pd.DataFrame, kinds: dict[str, str]) -> pd.Series:
    reasons = pd.Series(None, index=cells.index, dtype="str")
    is_unnamed = _blank_keys(layout, cells, kinds).any(axis="columns")
    for name, column in cells.items():
        # Among candidates, a total is found by its arithmetic, unless it lacks even an area.
        is_key = [name] == layout.required[:1] and not layout.contest
        named = candidates.named_totals(column if is_key else column[is_unnamed])
        reasons.loc[named] = candidates.TOTAL
        if is_unnamed.any() and name in layout.required and kinds[str(name)] == "count":
            counts = column.where(looks_numeric(column)).str.replace(r"\D", "", regex=True)
            is_sum = candidates.sums_of_neighbours(pd.to_numeric(counts, "coerce"), is_unnamed)
            reasons[is_sum] = candidates.TOTAL
    first = cells.head(1)
    figures = first[[name for name, kind in kinds.items() if kind in ("count", "number")]]
    if len(first) and not figures.empty and not looks_numeric(first.iloc[0]).any():
        is_bracketed = figures.iloc[0].str.fullmatch(r"[(\[].*[)\]]|%").any()
        if is_bracketed or is_unnamed.iloc[0]:
            reasons.iloc[0] = "units, not data"
    reasons[cells.isin(BLANKS).all(axis="columns")] = "blank in every column that is read"
    for name, pattern in layout.keep.items():
        if name in kinds:
            is_other = ~cells[name].str.fullmatch(pattern, case=False)
            reasons[is_other] = f"{name} is " + cells[name][is_other].replace("", "blank")
    return reasons.dropna()


def _with_electorates(
    rows: pd.DataFrame, cells: pd.DataFrame, others: pd.Series, layout: Layout, contest: Contest
) -> pd.DataFrame:
    """An electorate that is listed among the candidates serves where no column gives one."""
    if "electorate" in rows or "electorate" not in layout.columns:
        return rows
    listed = rows[contest.votes].where(others.reindex(rows.index) == candidates.ROLL)
    return rows.assign(electorate=listed.groupby(cells["contest"]).transform("max"))
