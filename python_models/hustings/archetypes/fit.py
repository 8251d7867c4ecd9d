"""The public way in: a census table to a fit."""

from numbers import Integral
from typing import Any

import numpy as np

from hustings.archetypes import methods
from hustings.archetypes.census import scale
from hustings.archetypes.result import ArchetypeFit
from hustings.core.errors import InputError
from hustings.core.numbers import refuse_cells, require_whole
from hustings.reading.census import read_census

MIN_RESAMPLES = 20  # leaves two beyond each end of an 80% interval


def fit_archetypes(
    census: Any,
    k: int | None = None,
    method: str = "simplex",
    *,
    seed: int = 0,
    resamples: int = 100,
) -> ArchetypeFit:
    """Describe each area as a mixture of `k` archetypes.

    `census`, in pandas or Polars, has a row per area and a column per variable, in any units.
    Without `k`, it is the elbow of the curve. `method` is "simplex", whose profiles are
    possible populations, or "nmf", the recipe of the post "The trouble with giving a seat one
    label". Archetypes are numbered from the most ordinary to the most unusual. The bootstrap,
    of `resamples` refits, runs when intervals or votes are first asked for.
    """
    require_whole("resamples", resamples, MIN_RESAMPLES)
    require_whole("seed", seed, 0)
    numbers, reading = read_census(census, "The census")
    reading.warn()
    scaled, finder = scale(numbers), methods.load(method)
    if method == "nmf":
        remedy = "nmf needs numbers from zero up: use simplex."
        refuse_cells(numbers, numbers.to_numpy() < 0, "The census", remedy)
    most, swept = methods.most_archetypes(scaled, method), None
    if k is None:
        swept = methods.sweep(scaled, method, seed)
        k = methods.elbow(swept, len(scaled.variables))
    elif not isinstance(k, Integral) or not 2 <= k <= most:
        raise InputError(
            f"k is {k!r}. With {len(numbers)} areas and {len(scaled.variables)} variables that "
            f"differ between them, give a whole number from 2 to {most}, or leave it out."
        )
    corners = finder.fit(scaled, int(k), np.random.default_rng(seed))
    # Ordering by size would swap archetypes of nearly equal size whenever the data moved a little.
    corners = corners[np.square(corners).sum(axis=1).argsort(kind="stable")]
    fit = ArchetypeFit(numbers, method, seed, resamples, scaled, corners, swept, reading)
    return fit.announced()
