"""Both results in one order, so that the answer cannot depend on the user's."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.flows.problem import Problem

# Shares are given this many voters, and the model then learns how noisy they really are.
NOMINAL_VOTERS = 10_000
_LARGE_AREA = 2000  # voters
_FEWEST_AREAS, _MOST_AREAS, _MOST_WORK = 200, 3000, 2e9
_HALF_WEIGHT_VOTERS = 100  # in an area this small, chance is about half of the variation


@dataclass(frozen=True)
class Results:
    """Votes for the options that won any, with the earlier result scaled to the later total."""

    before: Floats  # areas x origins
    after: Floats  # areas x destinations
    stood_before: Flags
    stood_after: Flags
    groups: Integers
    covariates: Floats
    same_party: Flags  # origins x destinations
    allowed: Flags  # origins x destinations
    is_counts: bool

    @cached_property
    def voters(self) -> Floats:
        return self.after.sum(axis=1)

    @cached_property
    def smallness(self) -> float:
        """Near 1 for polling places, where individuals leave a trace, and near 0 for wards."""
        return 1 / (1 + (float(np.median(self.voters)) / _LARGE_AREA) ** 2)

    def by_area_size(self, if_small: float, if_large: float) -> float:
        return if_large + self.smallness * (if_small - if_large)

    def take(self, rows: Integers) -> Self:
        return replace(
            self,
            before=self.before[rows],
            after=self.after[rows],
            stood_before=self.stood_before[rows],
            stood_after=self.stood_after[rows],
            groups=self.groups[rows],
            covariates=self.covariates[rows],
        )


@dataclass(frozen=True)
class Order:
    """Where each area, origin, destination and group of `Results` is in the problem."""

    areas: Integers
    origins: Integers
    destinations: Integers
    groups: Integers


def arrange(problem: Problem) -> tuple[Results, Order]:
    """Sort areas, options and groups by their votes alone."""
    totals = problem.after.sum(axis=1, keepdims=True)
    growth = totals / problem.areas.before.sum(axis=1, keepdims=True)
    unit = 1 if problem.is_counts else NOMINAL_VOTERS / totals
    before, after = problem.areas.before * growth * unit, problem.after * unit

    origins, destinations = _by_size(before, after), _by_size(after, before)
    before, after = before[:, origins], after[:, destinations]
    areas = order_areas(before, after)
    labels, first, groups = np.unique(
        problem.areas.groups[areas], return_index=True, return_inverse=True
    )
    cells = np.ix_(origins, destinations)
    results = Results(
        before=before[areas],
        after=after[areas],
        stood_before=_stood(before, problem.areas.stood_before[:, origins])[areas],
        stood_after=_stood(after, problem.areas.stood_after[:, destinations])[areas],
        groups=np.argsort(np.argsort(first))[groups],
        covariates=_with_growth(problem.areas.covariates, growth)[areas],
        same_party=problem.same_party[cells],
        allowed=problem.allowed[cells],
        is_counts=problem.is_counts,
    )
    return results, Order(areas, origins, destinations, labels[np.argsort(first)])


def order_areas(before: Floats, after: Floats) -> Integers:
    """Areas by size, then by sums that do not depend on the order of the options."""
    keys = [np.sqrt(after), np.sqrt(before), after]
    return np.lexsort([key.sum(axis=1).astype(np.float32) for key in keys])


def area_weights(voters: Floats) -> Floats:
    """How much each area says about geography. They sum to one."""
    weights = voters / (voters + _HALF_WEIGHT_VOTERS)
    return weights / weights.sum()


def affordable_areas(table: Flags) -> int:
    """How many areas to read when finding a pattern of this shape, so that time stays bounded."""
    work_per_area = table.shape[1] * table.size**2
    return int(np.clip(_MOST_WORK / work_per_area, _FEWEST_AREAS, _MOST_AREAS))


def spread_evenly(count: int, most: int) -> Integers:
    """At most `most` positions, at equal steps through `count`."""
    return np.linspace(0, count - 1, min(count, most)).astype(int)


def _by_size(votes: Floats, other_side: Floats) -> Integers:
    # Single precision hides the rounding that the order of summing leaves.
    keys = [np.sqrt(other_side).sum(axis=1) @ votes, np.sqrt(votes).sum(axis=0), votes.sum(axis=0)]
    order = np.lexsort(-np.array(keys, dtype=np.float32))
    return order[votes.sum(axis=0)[order] > 0]


def _stood(votes: Floats, declared: Flags) -> Flags:
    """No votes where chance would give twenty means no candidate, whatever the table says."""
    expected = np.outer(votes.sum(axis=1), votes.sum(axis=0) / votes.sum())
    return (votes > 0) | (declared & (expected < 20))


def _with_growth(covariates: Floats, growth: Floats) -> Floats:
    """Those who arrive or leave may differ from those who stay, so growth is a covariate."""
    if np.allclose(growth, growth[0]):
        return covariates
    typical_change = 0.1
    return np.hstack([covariates, np.tanh(np.log(growth / np.median(growth)) / typical_change)])
