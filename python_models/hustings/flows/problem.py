"""What every flow model is given, once the user's tables are cleaned."""

from dataclasses import dataclass, field

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.predictor import Areas

# Two elections; two ballots cast together; a second round; kinds of people, and how they voted.
KINDS = ("over_time", "same_day", "runoff", "groups")


@dataclass(frozen=True)
class Problem:
    """Two results for the same areas. Every area has votes on both sides."""

    areas: Areas
    after: Floats  # areas x destinations; an area's total may differ from its total before
    origins: tuple[str, ...]
    destinations: tuple[str, ...]  # a name on both sides is the same party
    is_counts: bool
    non_voter: str | None = None  # set only if it is an option on some side
    new_party: str | None = None  # set only if the user named it, or the model needs one
    survey: Floats | None = None  # origins x destinations, in respondents
    zeros: Flags | None = None  # origins x destinations: cells that must be zero
    kind: str | None = None  # one of KINDS; None if the user did not say
    # By option, for those that the user placed: a number, or a label in lower case.
    positions: dict[str, str | float] = field(default_factory=dict)

    @property
    def same_party(self) -> Flags:
        """Origins x destinations."""
        return np.equal.outer(np.array(self.origins), np.array(self.destinations))

    @property
    def allowed(self) -> Flags:
        """Origins x destinations: the cells that may hold votes."""
        return np.ones_like(self.same_party) if self.zeros is None else ~self.zeros
