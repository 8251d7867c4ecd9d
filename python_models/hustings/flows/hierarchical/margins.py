"""Both results, with the options in one order, so that the answer cannot depend on the user's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.flows.hierarchical.options import Options, describe_options
from hustings.flows.problem import Problem
from hustings.predictor.covariates import Components

NOMINAL_VOTERS = 10_000  # in each area of a table of shares: as fine as two decimals of a per cent
_AREAS_PER_COVARIATE = 15  # with fewer, controlling for it would leave too little of the votes
_FEWEST_EXPECTED = 20  # chance gives none of so many expected votes about once in 500 million


@dataclass(frozen=True)
class Margins:
    """Votes for the options that won any, with the earlier result scaled to the later total."""

    before: Floats  # areas x origins
    after: Floats  # areas x destinations
    stood_before: Flags
    stood_after: Flags
    groups: Integers
    covariates: Floats  # their principal components, the largest first
    origins: Options
    destinations: Options
    allowed: Flags  # origins x destinations

    @cached_property
    def voters(self) -> Floats:
        return self.after.sum(axis=1)

    @cached_property
    def same_name(self) -> Flags:
        return np.equal.outer(self.origins.names, self.destinations.names)

    @cached_property
    def same_party(self) -> Flags:
        return self.same_name & self.destinations.is_party


@dataclass(frozen=True)
class Order:
    """Where each origin, destination and group of `Margins` is in the problem."""

    origins: Integers
    destinations: Integers
    groups: Integers


def arrange(problem: Problem) -> tuple[Margins, Order]:
    """Sort options and groups by their votes alone."""
    areas = problem.areas
    totals = problem.after.sum(axis=1, keepdims=True)
    voters = totals if problem.is_counts else NOMINAL_VOTERS
    before = areas.before * (voters / areas.before.sum(axis=1, keepdims=True))
    after = problem.after * (voters / totals)

    origins, destinations = _by_size(before, after), _by_size(after, before)
    before, after = before[:, origins], after[:, destinations]
    groups = np.argsort(np.bincount(areas.groups, np.sqrt(after).sum(axis=1)), kind="stable")

    stood_before = _stood(before, areas.stood_before[:, origins])
    stood_after = _stood(after, areas.stood_after[:, destinations])

    def options(names: tuple[str, ...], order: Integers, votes: Floats, stood: Flags) -> Options:
        chosen = [names[index] for index in order]
        contested = votes.sum(axis=1) @ stood / votes.sum()
        return describe_options(
            chosen, votes.sum(axis=0), problem.non_voter, problem.positions, contested
        )

    components = Components(areas.covariates)(areas.covariates)
    results = Margins(
        before=before,
        after=after,
        stood_before=stood_before,
        stood_after=stood_after,
        groups=np.argsort(groups)[areas.groups],
        covariates=components[:, : 1 + len(after) // _AREAS_PER_COVARIATE],
        origins=options(problem.origins, origins, before, stood_before),
        destinations=options(problem.destinations, destinations, after, stood_after),
        allowed=problem.allowed[origins][:, destinations],
    )
    return results, Order(origins, destinations, groups)


def _by_size(votes: Floats, other_side: Floats) -> Integers:
    """The options that won votes, largest first. Ties are broken by where those votes were."""
    # Single precision hides the rounding that the order of summing leaves.
    keys = [np.sqrt(other_side).sum(axis=1) @ votes, np.sqrt(votes).sum(axis=0), votes.sum(axis=0)]
    order = np.lexsort(-np.array(keys, dtype=np.float32))
    return order[keys[-1][order] > 0]


def _stood(votes: Floats, declared: Flags) -> Flags:
    """No votes where chance would give many means no candidate, whatever the table says."""
    expected = np.outer(votes.sum(axis=1), votes.sum(axis=0) / votes.sum())
    return (votes > 0) | (declared & (expected < _FEWEST_EXPECTED))
