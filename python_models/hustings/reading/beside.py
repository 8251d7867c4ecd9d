"""Tables that come beside a result, such as each area's region, put in the order of its areas."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.labels import listed
from hustings.reading.areas import Naming, locate
from hustings.reading.results import Results


def for_areas(given: Any, areas: pd.Index, name: str) -> Any:
    """A Series's or DataFrame's rows for these areas, which its index or a column names."""
    given = pd.Series(given) if isinstance(given, Mapping) else as_pandas(given)
    if not isinstance(given, pd.Series | pd.DataFrame):
        raise InputError(f"{name} must be a table with a row for each area.")
    if given.index.equals(areas):
        return given
    given = _keyed(given, areas)
    if given.index.has_duplicates:
        twice = listed(given.index[given.index.duplicated()].unique())
        raise InputError(f"{name} has a repeated area: {twice}. Give each area one row.")
    found = locate(Naming((), areas), Naming((), given.index))
    if (found < 0).any():
        raise InputError(
            f"{name} has no row for {listed(areas[found < 0])}. "
            "Give it for every area, under the same names."
        )
    return given.iloc[found].set_axis(areas)


def by_area(given: Any, results: Results, name: str, rows: Any = slice(None)) -> Any:
    """As `for_areas`, for some of a result's areas. None stays None.

    It may also follow the rows of the result's own table, as a list or one of its columns does.
    """
    if given is None:
        return None
    table, areas, kept = results.table, results.naming.areas[rows], results.rows[rows]
    given = as_pandas(given)
    if not isinstance(given, pd.Series | pd.DataFrame | Mapping):
        if isinstance(given, str) or np.shape(given) != (table.length,):
            raise InputError(f"{name} must be a Series by area, or have a label for each row.")
        given = pd.Series(np.asarray(given))
    elif _names_areas(given, areas, table.is_indexed):
        index = _keyed(pd.Series(given) if isinstance(given, Mapping) else given, areas).index
        alike = results.named_like(index).naming.areas[rows] if index.is_unique else areas
        return for_areas(given, alike, name).set_axis(areas)
    if given.index.equals(pd.RangeIndex(table.length)):
        return given.iloc[table.positions[kept]].set_axis(areas)
    labels = areas if results.naming.is_order else table.rows[kept]
    return for_areas(given, labels, name).set_axis(areas)


def _names_areas(given: Any, areas: pd.Index, is_indexed: bool) -> bool:
    """Whether it goes by the areas' names, and not by the numbers of the table's rows."""
    if isinstance(given, Mapping) or given.index.name is not None or given.index.dtype.kind != "i":
        return True
    return (is_indexed and areas.dtype.kind == "i") or _keyed(given, areas) is not given


def _keyed(given: Any, areas: pd.Index) -> Any:
    """A frame without an index, as Polars has them, by its columns of the areas' names."""
    if not isinstance(given, pd.DataFrame) or not isinstance(given.index, pd.RangeIndex):
        return given
    titles = [title for name in areas.names if name is not None for title in str(name).split(", ")]
    words = given.select_dtypes(exclude=["number", "bool"])
    keys = [column for column in given if str(column) in titles]
    keys = keys or [column for column in words if words[column].isin(areas).mean() > 0.5][:1]
    return given.set_index(keys) if keys else given
