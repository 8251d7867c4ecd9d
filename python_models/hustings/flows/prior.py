"""What the baseline and latent models believe before they see the data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from numbers import Real

import numpy as np

from hustings.core.arrays import Floats
from hustings.core.errors import InputError


@dataclass(frozen=True)
class FlowPrior:
    """The defaults are those of the post "2026-voter-flows"."""

    retention: float = 0.70  # the share of an option's voters who choose it again
    dropout: float = 0.085  # the share of a party's voters who stay at home next time
    concentration: float = 35.0  # how many voters' worth of evidence each row's prior is
    noise: float = 0.1  # the half-normal scale of an area's error
    hidden_support: float = 0.05  # the half-normal scale of a new party's unseen earlier share

    @classmethod
    def from_settings(cls, settings: Mapping[str, float]) -> "FlowPrior":
        known = [field.name for field in fields(cls)]
        for name, value in settings.items():
            if name not in known:
                raise InputError(f"The prior has no setting {name}. It has {', '.join(known)}.")
            if not isinstance(value, Real) or not 0 < float(value) < np.inf:
                raise InputError(f"The prior's {name} is {value}. Give a number above 0.")
        prior = cls(**settings)
        if prior.retention + prior.dropout >= 1:
            raise InputError("The prior's retention and dropout are fractions that sum to under 1.")
        return prior

    def concentrations(
        self, origins: Sequence[str], destinations: Sequence[str], non_voter: str | None
    ) -> Floats:
        """Each row's Dirichlet parameters. What retention and dropout leave is spread evenly."""
        stays = np.equal.outer(np.array(origins, object), np.array(destinations, object))
        drops = np.array([name == non_voter for name in destinations]) & ~stays
        mean = self.retention * stays + self.dropout * drops
        # With nowhere else to go, the rest of a party's voters stay at home.
        rest = np.where((stays | drops).all(axis=1, keepdims=True), drops, ~stays & ~drops)
        mean += rest * (1 - mean.sum(axis=1, keepdims=True)) / rest.sum(axis=1, keepdims=True)
        return self.concentration * mean
