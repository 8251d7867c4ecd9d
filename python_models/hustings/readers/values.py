"""Columns of text as flags, however they are spelt, and never by a guess."""

import pandas as pd

from hustings.reading.numbers import filled, is_text, looks_numeric, to_numbers  # noqa: F401
from hustings.reading.sheet import Sheet, refuse

FLAGS = dict.fromkeys(["t", "true", "y", "yes", "1"], True) | dict.fromkeys(
    ["f", "false", "n", "no", "0"], False
)


def to_flags(sheet: Sheet, cells: pd.Series) -> pd.Series:
    text = filled(cells)
    flags = text.str.lower().map(FLAGS)
    refuse(sheet, text[flags.isna()], ". Write true or false.")
    return flags.astype("boolean").reindex(cells.index)
