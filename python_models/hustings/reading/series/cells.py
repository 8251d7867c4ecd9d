"""The cells of a list of polls, which hold more than their figure."""

import numpy as np
import pandas as pd

from hustings.reading.numbers import is_text, to_numbers
from hustings.reading.parties import party_key
from hustings.reading.sheet import Sheet

# What stands beside a share in its cell: its change, a footnote's mark, or the seats it would win.
_BESIDE_SHARE = r"\s*\(.*\)$|[*\u2020\u2021]+$|(?:(?<=[.,]\d)|(?<=%))\s+\d+(?:[/-]\d+)?$"
_NO_FIGURE = r"(?i)\?|<\s*[\d.,]+\s*%?|not (available|asked|polled)|n/?d|n\. ?[ad]\.?"


def bare_figures(cells: pd.Series) -> pd.Series:
    bare = cells.str.replace(_BESIDE_SHARE, "", regex=True)
    return bare.mask(bare.str.fullmatch(_NO_FIGURE), "")


def is_words(cells: pd.Series) -> bool:
    return cells.dtype == "str" and is_text(bare_figures(cells.drop_duplicates().head(200)))


def as_numbers(grid: Sheet, cells: pd.DataFrame) -> pd.DataFrame:
    """By position. A cell that is no number is refused, by its row's label."""
    is_typed = (cells.dtypes == "str").to_numpy()
    if not is_typed.any():
        return pd.DataFrame(cells.to_numpy(float), cells.index, cells.columns)
    typed = cells.loc[:, is_typed].apply(bare_figures).set_axis(grid.cells.index)
    values = np.empty(cells.shape)
    values[:, is_typed] = to_numbers(grid, typed).to_numpy(float)
    values[:, ~is_typed] = cells.loc[:, ~is_typed].to_numpy(float)
    return pd.DataFrame(values, cells.index, cells.columns)


def leading_count(cells: pd.Series) -> pd.Series:
    """As in 1,004, "1.004 (LV)" or "~1 000"."""
    if cells.dtype != "str":
        return cells.astype(float)
    count = cells.str.extract(r"(-?[0-9]+(?:[,.' \u202f\u2009][0-9]{3}(?![0-9]))*)")[0]
    return count.str.replace(r"[^-0-9]", "", regex=True).astype(float)


def has_per_cent_sign(cells: pd.DataFrame) -> bool:
    return any(
        "%" in str(title) or (column.dtype == "str" and column.str.contains("%").any())
        for title, column in cells.items()
    )


def spelt_once(names: pd.Series) -> pd.Series:
    first, commonest_first = dict[str, str](), names.value_counts().index
    spellings = {name: first.setdefault(party_key(name), name) for name in commonest_first}
    return names.map(spellings).astype("str")
