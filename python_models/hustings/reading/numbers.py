"""Columns of text as numbers, however they are spelt, and never by a guess."""

import re
from collections.abc import Collection, Hashable

import pandas as pd

from hustings.reading.sheet import Sheet, refuse

# What publishers print for no figure, or for a party that did not stand.
BLANKS = [
    *("", "na", "n/a", "n.a.", "#n/a", "nan", "<na>", "null", "none", "x", "\u00d7", "*"),
    *("-", "--", "---", "\u2013", "\u2014", ".", "..", "...", "\u2026", "\u00b7"),
]
_NUMBER = (
    r"[+-]?([1-9]\d{{0,2}}(\{0}\d{{2,3}})*\{0}\d{{3}}(\{1}\d*)?"  # with thousands
    r"|(\d+(\{1}\d*)?|\{1}\d+)(e-\d+|e\+?0*\d\d?)?)"  # without; 1e999 would be infinite
)
_BY_DECIMAL_MARK = {".": _NUMBER.format(",", "."), ",": _NUMBER.format(".", ",")}
_EITHER = "|".join(f"({pattern})" for pattern in _BY_DECIMAL_MARK.values())
_OTHER_MARK = {".": ",", ",": "."}
# The minus sign, and the marks that go with full-width and Arabic digits.
_MARKS = str.maketrans("\u2212\uff0c\uff0e\uff05\u066b\u066a", "-,.%.%", "\u066c")
_SPACING = "[ \u00a0\u202f\u2009'\u2019]|%$"


def is_filled(cells: pd.Series) -> pd.Series:
    return ~cells.str.lower().isin(BLANKS)


def filled(cells: pd.Series) -> pd.Series:
    return cells[is_filled(cells)]


def looks_numeric(cells: pd.Series) -> pd.Series:
    return _digits(cells).str.fullmatch(_EITHER)


def is_text(cells: pd.Series) -> bool:
    """Mostly words. A few among numbers are mistakes, which `to_numbers` names."""
    return bool(looks_numeric(filled(cells)).mean() < 0.5)


def to_numbers(
    sheet: Sheet, table: pd.DataFrame, counts: Collection[Hashable] = ()
) -> pd.DataFrame:
    """Read columns together: one may show whether another's 1.234 is over a thousand."""
    numbered = table.reset_index(drop=True)
    texts = {name: _digits(filled(cells)) for name, cells in numbered.items()}
    # Plain digits read the same either way, and are most of any file.
    marked = {name: text[~_is_plain(text)] for name, text in texts.items()}
    marks = {name: _possible_marks(sheet, table[name], text) for name, text in marked.items()}
    shown = {next(iter(possible)) for possible in marks.values() if len(possible) == 1}
    numbers = {}
    for name, text in texts.items():
        unclear = marked[name][marked[name].str.contains("[.,]")]
        if len(marks[name]) == 1 or unclear.empty:
            mark = max(marks[name])
        elif name in counts and not unclear.str.endswith("000").all():
            mark = "," if "." in unclear.iloc[0] else "."
        elif len(shown) == 1:
            mark = next(iter(shown))
        else:
            mark = _customary_mark(sheet, table[name], unclear, pd.concat(texts.values()))
        numbers[name] = _as_floats(text if unclear.empty else _with_point(text, mark))
    return pd.DataFrame(numbers, numbered.index, table.columns, float).set_axis(table.index)


def with_decimal_mark(cells: pd.Series, mark: str) -> pd.Series:
    """Each cell's number, if this is its decimal mark; NaN if it cannot be read so."""
    text = _digits(cells)
    return _as_floats(_with_point(text.where(text.str.fullmatch(_BY_DECIMAL_MARK[mark])), mark))


def _with_point(text: pd.Series, decimal_mark: str) -> pd.Series:
    return text.str.replace(_OTHER_MARK[decimal_mark], "").str.replace(decimal_mark, ".")


def _as_floats(text: pd.Series) -> pd.Series:
    return text.astype("double[pyarrow]").astype(float)  # Arrow parses many times faster


def _is_plain(text: pd.Series) -> pd.Series:
    return text.str.isdigit() & text.str.isascii()


def _digits(cells: pd.Series) -> pd.Series:
    if _is_plain(cells).all():
        return cells
    if not cells.str.isascii().all():
        cells = cells.map({cell: _in_ascii_digits(cell) for cell in cells.unique()}).astype("str")
    return cells.str.replace(_SPACING, "", regex=True).str.lower()


def _in_ascii_digits(cell: str) -> str:
    """Digits of any script. A superscript is a footnote, not a digit, so it stays."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), cell).translate(_MARKS)


def _possible_marks(sheet: Sheet, cells: pd.Series, text: pd.Series) -> set[str]:
    if text.empty:
        return set(_BY_DECIMAL_MARK)
    fits = {mark: text.str.fullmatch(pattern) for mark, pattern in _BY_DECIMAL_MARK.items()}
    words = text.index[~fits["."] & ~fits[","]]
    refuse(sheet, cells.iloc[words], ", which is not a number. Correct or clear it.")
    possible = {mark for mark, fit in fits.items() if fit.all()}
    if not possible:
        rarer = text.index[~max(fits.values(), key=lambda fit: fit.sum())]
        problem = ", but other rows use the other decimal mark. Use one throughout."
        refuse(sheet, cells.iloc[rarer], problem)
    return possible


def _customary_mark(
    sheet: Sheet, cells: pd.Series, unclear: pd.Series, everything: pd.Series
) -> str:
    """The decimal mark that goes with the separator, unless the sizes speak against it."""
    mark = "," if sheet.separator == ";" else "."
    decimals = unclear[unclear.str.contains(mark, regex=False)]
    values = decimals.str.replace(",", ".").astype(float)
    whole = everything[_is_plain(everything)].astype(float)
    if values.min() >= 1 and whole.median() > values.max():
        problem = ", which may be a decimal or thousands. Save it without thousands separators."
        refuse(sheet, cells.iloc[decimals.index], problem)
    return mark
