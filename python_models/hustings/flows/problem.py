"""What every flow model is given, once the user's tables are cleaned."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Areas:
    """What is known of some areas before the later result: enough to predict it."""

    before: Floats  # areas x origins; counts, or shares summing to one if sizes are unknown
    stood_before: Flags  # areas x origins
    stood_after: Flags  # areas x destinations
    groups: Integers  # 0, 1, ...; all 0 without groups; -1 for a group that the fit never saw
    covariates: Floats  # areas x covariates (often none), standardised as in the fit

    def take(self, rows: Integers | Flags | slice) -> Self:
        return type(self)(**{name: values[rows] for name, values in vars(self).items()})


@dataclass(frozen=True)
class Problem:
    """Two results for the same areas. Every area has votes on both sides."""

    areas: Areas
    after: Floats  # areas x destinations; an area's total may differ from its total before
    origins: tuple[str, ...]
    destinations: tuple[str, ...]  # a name on both sides is the same party
    is_counts: bool
    non_voter: str | None = None  # set only if it is an option on some side
    new_party: str | None = None  # set only if the user named it
    survey: Floats | None = None  # origins x destinations, in respondents
    zeros: Flags | None = None  # origins x destinations: cells that must be zero

    @property
    def same_party(self) -> Flags:
        """Origins x destinations."""
        return np.equal.outer(np.array(self.origins), np.array(self.destinations))

    @property
    def allowed(self) -> Flags:
        """Origins x destinations: the cells that may hold votes."""
        return np.ones_like(self.same_party) if self.zeros is None else ~self.zeros
