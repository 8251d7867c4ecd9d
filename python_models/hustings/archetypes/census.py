"""A census on a common scale."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError

MIN_AREAS = 3  # two areas would simply be the two archetypes
MIN_VARIABLES = 2  # one has no mixtures to find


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
    """Standardise a table without gaps, leaving out constant columns."""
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
