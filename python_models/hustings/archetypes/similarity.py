"""Which areas, or which profiles, are most alike."""

import numpy as np
import pandas as pd

from hustings.archetypes.census import scale
from hustings.core.arrays import Floats, Integers
from hustings.core.numbers import require_whole
from hustings.reading.census import read_census


def similar_areas(census: pd.DataFrame, count: int = 5) -> pd.DataFrame:
    """The `count` areas most like each one: area, rank, similar_area, distance.

    Distance is the root mean square gap over all variables, in standard deviations.
    """
    from sklearn.neighbors import NearestNeighbors

    census, reading = read_census(census, "The census")
    reading.warn()
    scores = scale(census).scores
    require_whole("count", count, 1)
    count = min(count, len(census) - 1)
    distances, nearest = NearestNeighbors(n_neighbors=count).fit(scores).kneighbors()
    areas = census.index.to_flat_index()
    return pd.DataFrame(
        {
            "area": areas.repeat(count),
            "rank": np.tile(np.arange(1, count + 1), len(areas)),
            "similar_area": areas[nearest.ravel()],
            "distance": distances.ravel() / np.sqrt(scores.shape[1]),
        }
    )


def pair_off(profiles: Floats, others: Floats) -> Integers:
    """The order of `others` that puts each beside its counterpart in `profiles`."""
    from scipy.optimize import linear_sum_assignment

    return linear_sum_assignment(np.square(profiles[:, None] - others).sum(axis=2))[1]
