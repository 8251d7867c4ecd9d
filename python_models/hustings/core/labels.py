"""The names of parties and places, as people type them."""

import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags
from hustings.core.totals import TOTAL

# Columns of numbers that tables of results and polls have beside their parties.
NOT_A_PARTY = TOTAL + (
    r"|(total |registered )?(electorate|electors|voters)|turnout.*|valid[ _]votes|majority"
    r"|(.*[ _])?lead|margin([ _]of[ _]error)?|moe|undecided|don'?t[ _]know|year"
)


def name_key(label: Hashable) -> str:
    """Names that differ only in case, spacing or how they were typed are the same."""
    text = unicodedata.normalize("NFKC", str(label)).replace("\u2019", "'")
    return " ".join(text.split()).casefold()


def spelt_like(labels: Iterable[Hashable], known: Collection[Hashable]) -> pd.Index:
    """The labels, each as `known` spells it if it is there."""
    spellings = {name_key(name): name for name in known}
    respelt = [name if name in known else spellings.get(name_key(name), name) for name in labels]
    return pd.Index(respelt, tupleize_cols=False)


def named(labels: pd.Index, pattern: str = TOTAL) -> Flags:
    """Which labels are words that fit the pattern: by default, those that name a total."""
    fits = re.compile(pattern, re.IGNORECASE).fullmatch
    words = (label.strip() if isinstance(label, str) else "" for label in labels.tolist())
    return np.array([bool(fits(word)) for word in words], dtype=bool)


def listed(labels: Collection[Any], most: int = 3) -> str:
    shown = ", ".join(str(label) for label, _ in zip(labels, range(most), strict=False))
    return shown + (f" and {len(labels) - most:,} more" if len(labels) > most else "")
