"""What every flow model returns."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pandas as pd

from hustings.core.arrays import Floats
from hustings.predictor import Areas, Prediction


@dataclass(frozen=True)
class LocalFlows:
    """Each area's and each group's own table, in the units of the later result."""

    by_area: Floats  # areas x origins x destinations; the posterior mean
    by_group: Floats  # draws x groups x origins x destinations; may be fewer draws than the whole
    by_place: Callable[[Floats], Floats]  # the same, given each area's part in each of some places


@dataclass(frozen=True)
class Posterior:
    """A fitted model. It pickles, so `predict` is a bound method or a partial, not a closure."""

    shares: Floats  # chains x draws x origins x destinations; each row sums to one
    origin_voters: Floats  # origins, or chains x draws x origins: whom each row's shares divide
    prior_spread: Floats  # origins x destinations: each share's prior standard deviation
    diagnostics: pd.DataFrame
    kind: str | None = None  # the kind of problem, as given or inferred; None if it is in doubt
    notes: tuple[str, ...] = ()  # sentences on what was assumed
    # A one-matrix model's own predictions, given the interval's width, such as 0.8.
    predict: Callable[[Areas, float], Prediction] | None = None
    local: LocalFlows | None = None
    parameters: dict[str, Floats] = field(default_factory=dict)  # others, chains x draws x ...
    hidden_support: Floats | None = None  # draws x areas: a new party's share where it was absent
    substitution: Floats | None = None  # draws x origins: what those supporters did instead
