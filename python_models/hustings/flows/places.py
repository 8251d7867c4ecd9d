"""The census and the kinds of place of a comparison's areas, from the warehouse's long tables."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.labels import listed, spelt_like
from hustings.flows.background import MOST_PLACES
from hustings.flows.comparison import Comparison

THIRDS = np.array(["lowest third", "middle third", "highest third"])
MOST_GAPS = 0.8  # a variable that more of the areas lack describes too few
NO_PLACES = (
    "place_flows is empty. It needs the hierarchical model, and the census or the regions of the "
    "areas compared: for wards, that is lookups in small_areas/."
)


def with_places(
    comparison: Comparison, census: pd.DataFrame, places: pd.DataFrame, variables: Sequence[str]
) -> Comparison:
    """`variables` are those of the census whose thirds are kinds of place too."""
    areas = comparison.before.index
    census, places = (rows[rows["area"].isin(areas)] for rows in (census, places))
    census = census.pivot(index="area", columns="variable", values="value").reindex(areas)
    census = census.loc[:, census.isna().mean() <= MOST_GAPS]
    kinds = {
        kind: rows.pivot(index="area", columns="place", values="part").reindex(areas)
        for kind, rows in places.groupby("place_kind")
        if rows["place"].nunique() <= MOST_PLACES
    }
    for variable in spelt_like(variables, census.columns).intersection(census.columns):
        kinds[variable] = _thirds(census[variable])
    return replace(comparison, census=None if census.empty else census, places=kinds)


def unknown_variables(variables: Sequence[str], census: pd.DataFrame) -> list[str]:
    known = census["variable"].unique()
    unknown = spelt_like(variables, known).difference(known)
    note = f"place_variables: the census has no {listed(unknown)}. It has {listed(known)}."
    return [note] if len(known) and len(unknown) else []


def _thirds(values: pd.Series) -> pd.Series:
    """Areas with equal values stay together."""
    third = np.searchsorted(values.quantile([1 / 3, 2 / 3]), values.fillna(0))
    return pd.Series(THIRDS[third], values.index).where(values.notna())
