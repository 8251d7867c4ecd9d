"""The names of parties and places, as people type them."""

import unicodedata
from collections.abc import Collection, Hashable, Iterable
from itertools import islice
from typing import Any

import pandas as pd


def name_key(label: Hashable) -> str:
    """Names that differ only in case, spacing or how they were typed are the same."""
    text = unicodedata.normalize("NFKC", str(label)).replace("\u2019", "'")
    return " ".join(text.split()).casefold()


def spelt_like(labels: Iterable[Hashable], known: Collection[Hashable]) -> pd.Index:
    """The labels, each as `known` spells it if it is there."""
    spellings = {name_key(name): name for name in known}
    respelt = [name if name in known else spellings.get(name_key(name), name) for name in labels]
    return pd.Index(respelt, tupleize_cols=False)


def listed(labels: Collection[Any], most: int = 3) -> str:
    """The first few, for a message: "A, B, C and 4 more"."""
    names = [str(label) for label in islice(labels, most)]
    shown = ("; " if any(", " in name for name in names) else ", ").join(names)
    return shown + (f" and {len(labels) - most:,} more" if len(labels) > most else "")
