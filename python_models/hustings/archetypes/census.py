"""A user's table of areas, checked and put on a common scale."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed, named
from hustings.core.limits import MAX_AREAS
from hustings.core.numbers import as_numbers, refuse_cells, refuse_repeats

MIN_AREAS = 3
MIN_VARIABLES, MAX_VARIABLES = 2, 1_000


@dataclass(frozen=True)
class Scaled:
    """The variables that differ between areas, in standard deviations from their means."""

    scores: Floats  # areas x variables
    variables: pd.Index
    mean: Floats
    deviation: Floats
    floor: Floats  # the least that a population could have of each variable, in its own units
    ceiling: Floats  # and the most

    @property
    def limits(self) -> tuple[Floats, Floats]:
        """The standard scores of each variable's floor and ceiling."""
        floor, ceiling = (np.array([self.floor, self.ceiling]) - self.mean) / self.deviation
        return floor, ceiling

    def rows(self, chosen: Integers) -> "Scaled":
        """Some of the areas, still on the scale of them all."""
        return replace(self, scores=self.scores[chosen])

    def sample(self, size: int, rng: np.random.Generator) -> "Scaled":
        """At most `size` of the areas."""
        if len(self.scores) <= size:
            return self
        return self.rows(rng.choice(len(self.scores), size, replace=False))

    def in_units(self, scores: Floats) -> Floats:
        """Back in the census's units, with the limits free of rounding error."""
        values = np.maximum(scores * self.deviation + self.mean, self.floor)
        return np.where(np.isclose(values, self.ceiling, rtol=1e-12), self.ceiling, values)


def scale(census: pd.DataFrame) -> Scaled:
    """Standardise a table that `complete_numbers` has passed, leaving out constant columns."""
    varying = census.loc[:, census.max() - census.min() > 1e-12 * census.max().abs()]
    if len(census) < MIN_AREAS or varying.shape[1] < MIN_VARIABLES:
        raise InputError(
            f"The census has {len(census)} areas and {varying.shape[1]} variables that differ "
            f"between them. Give at least {MIN_AREAS} areas and {MIN_VARIABLES} such variables."
        )
    values = np.ascontiguousarray(varying)
    mean, deviation, largest = values.mean(axis=0), values.std(axis=0), values.max(axis=0)
    # Fractions stop at 1 and percentages at 100. Anything larger, or signed, is no share.
    is_signed = values.min(axis=0) < 0
    floor = np.where(is_signed, -np.inf, 0)
    ceiling = np.select([is_signed, largest <= 1, largest <= 100], [np.inf, 1.0, 100.0], np.inf)
    return Scaled((values - mean) / deviation, varying.columns, mean, deviation, floor, ceiling)


def read_census(table: pd.DataFrame) -> pd.DataFrame:
    """The census as numbers, without any row of totals."""
    census = complete_numbers(table, "The census")
    is_total = named(census.index)
    if is_total.any():
        warnings.warn(f"Left out {listed(census.index[is_total])}: it is a total.", stacklevel=3)
    values = census.to_numpy()
    # A signed variable has many negative values. Just one, such as -999, marks a gap.
    is_code = [len(np.unique(column[column < 0])) == 1 for column in values.T]
    remedy = "If that stands for a gap, fill it; if not, add a constant to the column."
    refuse_cells(census, (values < 0) & is_code, "The census", remedy)
    if np.mean(values.max(axis=0, initial=0) > 100) > 0.5 and (values == values.round()).all():
        warnings.warn(
            "The census looks like headcounts, so its archetypes will mostly describe size. "
            "Divide each area's counts by its population.",
            stacklevel=3,
        )
    return census[~is_total]


def complete_numbers(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """The table as floats, provided that every cell is a number."""
    if isinstance(table, pd.DataFrame) and (
        len(table) > MAX_AREAS or not 0 < table.shape[1] <= MAX_VARIABLES
    ):
        raise InputError(
            f"{name} has {len(table):,} rows and {table.shape[1]:,} columns. Give a row per area, "
            f"up to {MAX_AREAS:,}, and from 1 to {MAX_VARIABLES:,} columns."
        )
    numbers = as_numbers(table, name)
    refuse_repeats(numbers.index, "area", name)
    refuse_cells(numbers, np.isnan(numbers.to_numpy()), name, "Fill it, or drop its row or column.")
    return numbers


def for_areas(table: pd.DataFrame, areas: pd.Index, name: str) -> pd.DataFrame:
    """The table's rows for these areas, in their order. It may have others too."""
    if areas.empty:
        raise InputError("No areas were given. Give some of those in the census.")
    absent = areas.difference(table.index, sort=False)
    if len(absent):
        raise InputError(
            f"{name} has no row for {len(absent)} of the areas, such as {absent[0]}. "
            "Index both tables by the same names or codes."
        )
    return table.loc[areas]
