"""Arrays as long tables, and other libraries' tables as pandas."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd


def long_table(axes: Mapping[str, Collection[Any]], **columns: Any) -> pd.DataFrame:
    """A row for each combination of the axes' labels, the last varying fastest, as arrays do."""
    labels = [pd.Index(axis, tupleize_cols=False).to_flat_index() for axis in axes.values()]
    places = np.indices([len(axis) for axis in labels]).reshape(len(labels), -1)
    keys = {name: axis.take(place) for name, axis, place in zip(axes, labels, places, strict=True)}
    return pd.DataFrame(keys | {name: np.ravel(values) for name, values in columns.items()})


def as_pandas(table: Any) -> Any:
    """A Polars or Arrow table or column as pandas has it. Anything else is left as it is."""
    if type(table).__name__ == "LazyFrame":
        table = table.collect()
    is_foreign = not isinstance(table, pd.DataFrame | pd.Series) and hasattr(table, "to_pandas")
    return table.to_pandas() if is_foreign else table
