"""A user's table of areas, checked and put on a common scale."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError
from hustings.core.limits import MAX_AREAS

MIN_AREAS = 3
MIN_VARIABLES, MAX_VARIABLES = 2, 1_000


@dataclass(frozen=True)
class Scaled:
    """The variables that differ between areas, in standard deviations from their means."""

    scores: Floats  # areas x variables
    variables: pd.Index
    mean: Floats
    deviation: Floats
    ceiling: Floats  # the most that a population could have of each variable, in its own units

    @property
    def limits(self) -> tuple[Floats, Floats]:
        """The standard scores of none of each variable, and of its ceiling."""
        return -self.mean / self.deviation, (self.ceiling - self.mean) / self.deviation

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
        values = np.maximum(scores * self.deviation + self.mean, 0)
        return np.where(np.isclose(values, self.ceiling, rtol=1e-12), self.ceiling, values)


def scale(census: pd.DataFrame) -> Scaled:
    """Standardise a table that `as_numbers` has passed, leaving out constant columns."""
    varying = census.loc[:, census.max() - census.min() > 1e-12 * census.max()]
    if len(census) < MIN_AREAS or varying.shape[1] < MIN_VARIABLES:
        raise InputError(
            f"The census has {len(census)} areas and {varying.shape[1]} variables that differ "
            f"between them. Give at least {MIN_AREAS} areas and {MIN_VARIABLES} such variables."
        )
    values = np.ascontiguousarray(varying)
    mean, deviation, largest = values.mean(axis=0), values.std(axis=0), values.max(axis=0)
    # Fractions stop at 1 and percentages at 100. Anything larger is no share, and has no ceiling.
    ceiling = np.select([largest <= 1, largest <= 100], [1.0, 100.0], np.inf)
    return Scaled((values - mean) / deviation, varying.columns, mean, deviation, ceiling)


def as_numbers(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """The table as floats, provided that every cell is a number of zero or more."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"{name} is a {type(table).__name__}. Give a DataFrame, a row per area.")
    if len(table) > MAX_AREAS or not 0 < table.shape[1] <= MAX_VARIABLES:
        raise InputError(
            f"{name} has {len(table):,} rows and {table.shape[1]:,} columns. Give a row per area, "
            f"up to {MAX_AREAS:,}, and from 1 to {MAX_VARIABLES:,} columns."
        )
    for kind, labels in (("area", table.index), ("column", table.columns)):
        if labels.has_duplicates:
            repeated = labels[labels.duplicated()][0]
            raise InputError(f"{name} has the {kind} {repeated!r} twice. Give each one once.")
    numbers = table.apply(pd.to_numeric, errors="coerce").astype(float)
    unusable = ~np.isfinite(numbers.to_numpy()) | (numbers.to_numpy() < 0)
    if unusable.any():
        row, column = np.argwhere(unusable)[0]
        cell = table.iloc[row, column]
        raise InputError(
            f"{name}, area {table.index[row]}: {table.columns[column]} is "
            f"{'missing' if pd.isna(cell) else cell} (unusable cells: {unusable.sum()}). Every "
            "cell must be a number of zero or more: put names in the index, and fill or drop gaps."
        )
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
