"""Arrays as long tables, and other libraries' tables as pandas."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

SLICE_ROWS = 500_000  # some tens of megabytes


def long_table(axes: Mapping[str, Collection[Any]], **columns: Any) -> pd.DataFrame:
    """A row for each combination of the axes' labels, the last varying fastest, as arrays do."""
    labels = [pd.Index(axis, tupleize_cols=False).to_flat_index() for axis in axes.values()]
    places = np.indices([len(axis) for axis in labels]).reshape(len(labels), -1)
    keys = {name: axis.take(place) for name, axis, place in zip(axes, labels, places, strict=True)}
    return pd.DataFrame(keys | {name: np.ravel(values) for name, values in columns.items()})


@dataclass(frozen=True)
class Grid:
    """A long table that stays as its arrays, which are a tenth of the size, until it is written."""

    axes: Mapping[str, pd.Index]
    columns: Mapping[str, Any]  # each has the shape of the axes
    labels: Mapping[str, Any] = field(default_factory=dict)  # the same in every row

    def assign(self, **labels: Any) -> Self:
        return replace(self, labels={**self.labels, **labels})

    def slices(self) -> Iterator[pd.DataFrame]:
        (first, index), *rest = self.axes.items()
        step = max(1, SLICE_ROWS // int(np.prod([len(axis) for _, axis in rest])))
        for start in range(0, len(index), step):
            rows = slice(start, start + step)
            columns = {name: np.asarray(values)[rows] for name, values in self.columns.items()}
            yield long_table({first: index[rows], **dict(rest)}, **columns).assign(**self.labels)


Part = pd.DataFrame | list[Grid]  # a table that a build stores


def as_pandas(table: Any) -> Any:
    """A Polars or Arrow table or column as pandas has it. Anything else is left as it is."""
    if type(table).__name__ == "LazyFrame":
        table = table.collect()
    is_foreign = not isinstance(table, pd.DataFrame | pd.Series) and hasattr(table, "to_pandas")
    return table.to_pandas() if is_foreign else table
