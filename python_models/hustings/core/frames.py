"""Arrays as long tables."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd


def long_table(axes: Mapping[str, Collection[Any]], **columns: Any) -> pd.DataFrame:
    """A row for each combination of the axes' labels, the last varying fastest, as arrays do."""
    labels = [pd.Index(axis, tupleize_cols=False).to_flat_index() for axis in axes.values()]
    table = pd.MultiIndex.from_product(labels, names=list(axes)).to_frame(index=False)
    return table.assign(**{name: np.ravel(values) for name, values in columns.items()})
