"""Columns of text as numbers and flags, however they are spelt, and never by a guess."""

from collections.abc import Collection

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.sheets import Sheet

BLANKS = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "\u2013", "\u2014", ".."]
FLAGS = dict.fromkeys(["t", "true", "y", "yes", "1"], True) | dict.fromkeys(
    ["f", "false", "n", "no", "0"], False
)
_NUMBER = r"[+-]?(([1-9]\d{{0,2}}(\{0}\d{{2,3}})*\{0}\d{{3}}|\d+)(\{1}\d*)?|\{1}\d+)(e[+-]?\d+)?"
_BY_DECIMAL_MARK = {".": _NUMBER.format(",", "."), ",": _NUMBER.format(".", ",")}
_OTHER_MARK = {".": ",", ",": "."}


def refuse(sheet: Sheet, bad: pd.Series, problem: str) -> None:
    """Raise for the first of these cells, if there are any."""
    if not bad.empty:
        others = f" {len(bad) - 1} more rows are like it." if len(bad) > 1 else ""
        value = f'"{bad.iloc[0][:60]}"' if bad.iloc[0] else "blank"
        raise InputError(f"{sheet.place(bad.index[0])}: {bad.name} is {value}{problem}{others}")


def filled(cells: pd.Series) -> pd.Series:
    return cells[~cells.str.lower().isin(BLANKS)]


def looks_numeric(cells: pd.Series) -> pd.Series:
    return _digits(cells).str.fullmatch("|".join(f"({p})" for p in _BY_DECIMAL_MARK.values()))


def is_text(cells: pd.Series) -> bool:
    """Mostly words. A few among numbers are mistakes, which `to_numbers` names."""
    return bool(looks_numeric(filled(cells)).mean() < 0.5)


def to_numbers(sheet: Sheet, table: pd.DataFrame, counts: Collection[str] = ()) -> pd.DataFrame:
    """Read columns together: one may show whether another's 1.234 is over a thousand."""
    texts = {name: _digits(filled(cells)) for name, cells in table.items()}
    # Plain digits read the same either way, and are most of any file.
    marked = {name: text[~text.str.isdigit()] for name, text in texts.items()}
    marks = {name: _possible_marks(sheet, text) for name, text in marked.items()}
    shown = {next(iter(possible)) for possible in marks.values() if len(possible) == 1}
    numbers = {}
    for name, text in texts.items():
        unclear = marked[name][marked[name].str.contains("[.,]")]
        if len(marks[name]) == 1 or unclear.empty:
            mark = max(marks[name])
        elif name in counts and not unclear.str.endswith("000").all():
            mark = "," if "." in unclear.iloc[0] and sheet.separator else "."
        elif len(shown) == 1:
            mark = next(iter(shown))
        else:
            mark = _customary_mark(sheet, unclear, pd.concat(texts.values()))
        plain = text.str.replace(_OTHER_MARK[mark], "").str.replace(mark, ".")
        numbers[name] = plain.astype("double[pyarrow]").astype(float)
    return pd.DataFrame(numbers, index=table.index, columns=table.columns, dtype=float)


def _digits(cells: pd.Series) -> pd.Series:
    spacing = "[ \u00a0\u202f\u2009'\u2019]|%$"
    return cells.str.replace(spacing, "", regex=True).str.replace("\u2212", "-").str.lower()


def _possible_marks(sheet: Sheet, text: pd.Series) -> set[str]:
    fits = {mark: text.str.fullmatch(pattern) for mark, pattern in _BY_DECIMAL_MARK.items()}
    refuse(sheet, text[~fits["."] & ~fits[","]], ", which is not a number. Correct or clear it.")
    possible = {mark for mark, fit in fits.items() if fit.all()}
    if not possible:
        rarer = text[~max(fits.values(), key=lambda fit: fit.sum())]
        refuse(sheet, rarer, ", but other rows use the other decimal mark. Use one throughout.")
    return possible


def _customary_mark(sheet: Sheet, unclear: pd.Series, everything: pd.Series) -> str:
    """The decimal mark that goes with the separator, unless the sizes speak against it."""
    mark = "," if sheet.separator == ";" else "."
    decimals = unclear[unclear.str.contains(mark, regex=False)]
    whole = everything[everything.str.isdigit()].astype(float)
    if sheet.separator and whole.median() > decimals.str.replace(",", ".").astype(float).max():
        problem = ", which may be a decimal or thousands. Save it without thousands separators."
        refuse(sheet, decimals, problem)
    return mark


def to_flags(sheet: Sheet, cells: pd.Series) -> pd.Series:
    text = filled(cells)
    flags = text.str.lower().map(FLAGS)
    refuse(sheet, text[flags.isna()], ". Write true or false.")
    return flags.astype("boolean").reindex(cells.index)
