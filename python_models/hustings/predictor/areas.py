"""What the predictor is told of some areas, and what it says of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Areas:
    """What is known of some areas before the later result: enough to predict it."""

    before: Floats  # areas x origins; counts, or shares summing to one if sizes are unknown
    stood_before: Flags  # areas x origins
    stood_after: Flags  # areas x destinations
    groups: Integers  # 0, 1, ...; all 0 without groups. Those that a fit never saw come after.
    covariates: Floats  # areas x covariates (often none), in any units; NaN if not known
    regions: Integers  # numbered as the groups are

    @classmethod
    def stacked(cls, parts: Sequence[Self]) -> Self:
        names = vars(parts[0])
        return cls(**{name: np.concatenate([vars(part)[name] for part in parts]) for name in names})

    def take(self, rows: Integers | Flags | slice) -> Self:
        return type(self)(**{name: values[rows] for name, values in vars(self).items()})


@dataclass(frozen=True)
class Prediction:
    """The later shares of some areas, each areas x destinations."""

    mean: Floats
    lower: Floats
    upper: Floats


def numbered(labels: pd.Series, known: pd.Index) -> Integers:
    """Groups or regions by their place among those that a fit saw. New ones come after."""
    return known.append(pd.Index(labels)).unique().get_indexer(labels)


def spread_evenly(count: int, most: int) -> Integers:
    """At most `most` positions, at equal steps through `count`."""
    return np.linspace(0, count - 1, min(count, most)).astype(int)
