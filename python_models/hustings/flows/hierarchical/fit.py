"""Fit the hierarchical model: a pattern, its correction, then tables that match every result."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.diagnostics import diagnostics
from hustings.core.errors import InputError
from hustings.flows.hierarchical import newcomer
from hustings.flows.hierarchical.correction import correct, weigh_survey
from hustings.flows.hierarchical.parameters import GROUP_CELL_SPREAD
from hustings.flows.hierarchical.pattern import Pattern, fit_pattern
from hustings.flows.hierarchical.results import NOMINAL_VOTERS, Order, Results, arrange
from hustings.flows.hierarchical.settings import DEFAULTS, Settings
from hustings.flows.hierarchical.tables import area_tables, draw_tables, normal_draws
from hustings.flows.posterior import LocalFlows, Posterior
from hustings.flows.problem import Problem

DRAWS = 1000
_MOST_GROUP_DRAWS, _FEWEST_GROUP_DRAWS, _MOST_GROUP_VALUES = 200, 20, 1_000_000
_PRIOR_DRAWS = 200
_LARGEST_REMAINING_STEP = 0.5  # posterior standard deviations
_LARGEST_MISS = 1e-3  # of an area's voters


def fit_hierarchical(problem: Problem, seed: int = 0, settings: Settings = DEFAULTS) -> Posterior:
    """The posterior of the national, group and area tables.

    An area's earlier result is scaled to its later total, and tables are in the later units.
    """
    random = np.random.default_rng(seed)
    results, order = arrange(problem)
    pattern = fit_pattern(results, settings)
    mean, covariance = correct(pattern, results, settings)
    by_area = area_tables(results, mean + pattern.group_means)
    _check_zeros(by_area, results, order, problem)
    if problem.survey is not None:
        survey = problem.survey[np.ix_(order.origins, order.destinations)]
        change, covariance = weigh_survey(by_area.sum(axis=0), covariance, survey)
        by_area = area_tables(results, mean + change + pattern.group_means)
    if not problem.is_counts:
        by_area *= problem.after.sum(axis=1)[order.areas, None, None] / NOMINAL_VOTERS

    changes = normal_draws(covariance, DRAWS, random).reshape(DRAWS, *mean.shape)
    national = draw_tables(by_area.sum(axis=0), changes)
    by_group = national[:, None]
    if len(order.groups) > 1:
        by_group = _draw_groups(by_area, results, changes, random)

    layout = _Layout(problem, order)
    hidden_support, substitution = _newcomer(problem, results, order, by_area, changes, random)
    return Posterior(
        shares=layout.shares(national, random)[None],
        origin_voters=layout.tables(by_area.sum(axis=0)).sum(axis=1),
        prior_spread=layout.tables(_prior_spread(pattern, results, random)),
        diagnostics=_diagnostics(pattern),
        kind=problem.kind,
        local=LocalFlows(
            by_area=layout.tables(by_area[np.argsort(order.areas)]),
            by_group=layout.tables(by_group[:, np.argsort(order.groups)]),
        ),
        hidden_support=hidden_support,
        substitution=substitution,
    )


class _Layout:
    """Puts tables back in the problem's order, with the options that won no votes."""

    def __init__(self, problem: Problem, order: Order) -> None:
        self._allowed = problem.allowed
        self._order = order

    def tables(self, tables: Floats) -> Floats:
        full = np.zeros(tables.shape[:-2] + self._allowed.shape)
        full[..., self._order.origins[:, None], self._order.destinations] = tables
        return full

    def shares(self, draws: Floats, random: np.random.Generator) -> Floats:
        """Rows that sum to one. For an origin with no voters, any split is equally likely."""
        tables = self.tables(draws)
        empty = ~tables[0].any(axis=1)
        anywhere = self.tables(random.exponential(size=draws.shape))[:, self._order.origins[:1]]
        tables[:, empty] = anywhere * (self._allowed[empty] + 1e-300)
        return tables / tables.sum(axis=2, keepdims=True)


def _draw_groups(
    by_area: Floats, results: Results, changes: Floats, random: np.random.Generator
) -> Floats:
    """Each group shares the nation's doubt, and has some of its own."""
    tables = np.zeros((results.groups.max() + 1, *by_area.shape[1:]))
    np.add.at(tables, results.groups, by_area)
    count = int(np.clip(_MOST_GROUP_VALUES / tables.size, _FEWEST_GROUP_DRAWS, _MOST_GROUP_DRAWS))
    own = random.normal(scale=GROUP_CELL_SPREAD, size=(count, *tables.shape))
    return draw_tables(tables, changes[:count, None] + own)


def _prior_spread(pattern: Pattern, results: Results, random: np.random.Generator) -> Floats:
    changes = normal_draws(pattern.prior_covariance, _PRIOR_DRAWS, random)
    odds = np.exp(pattern.prior_mean + changes.reshape(-1, *pattern.mean.shape)) * results.allowed
    return (odds / odds.sum(axis=2, keepdims=True)).std(axis=0)


def _newcomer(
    problem: Problem,
    results: Results,
    order: Order,
    by_area: Floats,
    changes: Floats,
    random: np.random.Generator,
) -> tuple[Floats | None, Floats | None]:
    origin = newcomer.position(problem.origins, order.origins, problem.new_party)
    destination = newcomer.position(problem.destinations, order.destinations, problem.new_party)
    if origin is None or destination is None or results.stood_before[:, origin].all():
        return None, None
    support = newcomer.hidden_support(results, origin, destination, random)
    if support is None:
        return None, None
    absent = by_area[~results.stood_before[:, origin]].sum(axis=0)
    draws = draw_tables(absent, changes[: len(support)])
    substitution = np.zeros((len(support), len(problem.origins)))
    substitution[:, order.origins] = newcomer.substitution(draws, origin, destination)
    return support[:, np.argsort(order.areas)], substitution


def _check_zeros(by_area: Floats, results: Results, order: Order, problem: Problem) -> None:
    if results.allowed.all():
        return
    misses = np.abs(by_area.sum(axis=2) - results.before) / results.voters[:, None]
    impossible = misses.max(axis=1) > _LARGEST_MISS
    if impossible.any():
        area = np.flatnonzero(impossible)[order.areas[impossible].argmin()]
        origin = problem.origins[order.origins[misses[area].argmax()]]
        raise InputError(
            f"In {impossible.sum()} area(s), first area number {order.areas[area] + 1}, no table "
            f"matches both results with those cells at zero (see origin {origin}). "
            "Allow more cells, or leave those areas out."
        )


def _diagnostics(pattern: Pattern) -> pd.DataFrame:
    converged = pattern.remaining_step <= _LARGEST_REMAINING_STEP
    reason = f"the search stopped {pattern.remaining_step:.1f} standard deviations from the mode"
    return diagnostics("laplace", draws=DRAWS, reason=None if converged else reason)
