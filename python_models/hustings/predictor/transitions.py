"""How log odds become expected votes, and how those votes respond to the log odds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hustings.core.arrays import Flags, Floats

_CLOSED = -30.0  # finite, so that voters with no open destination still go somewhere


def barriers(stood_after: Flags, allowed: Flags) -> Floats:
    """What to add to the log odds so that no votes flow to an absent party or a closed cell."""
    return _CLOSED * (2.0 * ~stood_after[:, None, :] + ~allowed)


@dataclass(frozen=True)
class Transitions:
    """Each voter in each area picks a destination, with odds that depend on their origin."""

    before: Floats  # areas x origins
    log_odds: Floats  # areas x origins x destinations

    @cached_property
    def shares(self) -> Floats:
        odds = np.exp(np.clip(self.log_odds, -200, 200))
        return odds / np.einsum("aod->ao", odds)[..., None]

    @cached_property
    def flows(self) -> Floats:
        return self.shares * self.before[..., None]

    @cached_property
    def after(self) -> Floats:
        return np.einsum("aod->ad", self.flows)

    @cached_property
    def covariance(self) -> Floats:
        """Of the later votes. It is also their derivative by a pull felt by every origin."""
        identity = np.eye(self.shares.shape[-1])
        return self.after[..., None] * identity - self.flows.mT @ self.shares

    def by_cell(self) -> Floats:
        """The later votes' derivative by each cell's log odds: areas x cells x destinations."""
        areas, _, destinations = self.shares.shape
        derivative = self.flows[..., None] * (np.eye(destinations) - self.shares[:, :, None, :])
        return derivative.reshape(areas, -1, destinations)

    def by_slope(self, features: Floats) -> Floats:
        """Likewise by each feature's pull on each destination."""
        derivative = features[:, :, None, None] * self.covariance[:, None]
        return derivative.reshape(len(features), -1, self.shares.shape[-1])

    def chain(self, by_flow: Floats) -> Floats:
        """Turn a gradient by the flows into one by the log odds."""
        return self.flows * (by_flow - np.einsum("aod,aod->ao", self.shares, by_flow)[..., None])
