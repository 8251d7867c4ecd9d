"""Fit the hierarchical model: a pattern, then tables that match every result."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares, group_sums
from hustings.core.diagnostics import diagnostics
from hustings.core.errors import InputError
from hustings.core.raking import rake
from hustings.flows.hierarchical.constants import LEARNED, Constants
from hustings.flows.hierarchical.geography import read_geography
from hustings.flows.hierarchical.groups import GROUP_SD, group_departures
from hustings.flows.hierarchical.hypotheses import pose
from hustings.flows.hierarchical.kinds import ROUNDING, settle_kind
from hustings.flows.hierarchical.margins import NOMINAL_VOTERS, Margins, Order, arrange
from hustings.flows.hierarchical.newcomer import infer_newcomer
from hustings.flows.hierarchical.pattern import Pattern, fit_pattern
from hustings.flows.hierarchical.places import PlaceDraws, Slopes, fit_slopes
from hustings.flows.hierarchical.prior import Normal
from hustings.flows.hierarchical.regression import Regression, regress
from hustings.flows.hierarchical.survey import weigh_survey
from hustings.flows.hierarchical.tables import (
    area_tables,
    draw_tables,
    raking_jacobian,
    softmax_jacobian,
)
from hustings.flows.posterior import LocalFlows, Posterior
from hustings.flows.problem import Problem

DRAWS = 1000  # an end of an 80% interval is then good to about a twentieth of a standard deviation
# Groups' draws are fewer where they would fill more than a few megabytes.
_MOST_GROUP_DRAWS, _FEWEST_GROUP_DRAWS, _MOST_GROUP_VALUES = 200, 20, 1_000_000
_SURELY_CONSTANT = 0.95  # a probability that the prior odds alone cannot reach
_LARGEST_REMAINING_STEP = 1.0  # posterior standard deviations, over all parameters together


def fit_hierarchical(problem: Problem, seed: int = 0, constants: Constants = LEARNED) -> Posterior:
    """The posterior of the national, group and area tables.

    An area's earlier result is scaled to its later total, and tables are in the later units.
    """
    random = np.random.default_rng(seed)
    results, order = arrange(problem)
    _check_zeros(results)
    posed = settle_kind(results, problem.kind)
    results = replace(results, allowed=posed.allowed)
    regression = regress(results)
    hypotheses = pose(results, read_geography(results, regression), posed.kinds, constants)
    pattern = fit_pattern(regression, results.allowed, hypotheses)
    slopes = fit_slopes(results, pattern, random)
    by_area, table, covariance = _fit_areas(problem, results, order, regression, pattern, slopes)
    origin_voters = results.before.sum(axis=0)
    if not problem.is_counts:
        units = problem.after.sum(axis=1) / NOMINAL_VOTERS
        by_area, origin_voters = by_area * units[:, None, None], units @ results.before

    errors = _draw_errors(covariance, table, random)
    national = draw_tables(by_area.sum(axis=0), errors)
    by_group = national[:, None]
    if len(order.groups) > 1:
        by_group = _draw_groups(by_area, results, errors, random)

    layout = _Layout(problem, order)
    hidden_support, substitution = infer_newcomer(problem, results, order, by_area, errors, random)
    by_area = layout.tables(by_area)
    national_errors = layout.tables(errors[: len(slopes.errors)])
    slope_errors = layout.tables(slopes.errors)
    notes = posed.notes
    if pattern.constancy > _SURELY_CONSTANT:
        notes += ("The areas fit one matrix of flows, so they are taken at their word.",)
    return Posterior(
        shares=layout.shares(national, random)[None],
        origin_voters=origin_voters @ np.eye(len(problem.origins))[order.origins],
        prior_spread=layout.tables(_prior_spread(hypotheses[0].prior, table)),
        diagnostics=_diagnostics(pattern),
        kind=posed.kinds[0],
        notes=notes,
        local=LocalFlows(
            by_area=by_area,
            by_group=layout.tables(by_group[:, np.argsort(order.groups)]),
            by_place=PlaceDraws(
                by_area, results.groups, slopes.scores, national_errors, slope_errors, seed
            ),
        ),
        hidden_support=hidden_support,
        substitution=substitution,
    )


def _fit_areas(
    problem: Problem,
    results: Margins,
    order: Order,
    regression: Regression,
    pattern: Pattern,
    slopes: Slopes,
) -> tuple[Floats, Floats, Floats]:
    """Each area's table; their sum before any survey is weighed in; the log odds' covariance."""
    departures = None
    if slopes.mean.size:
        residuals = regression.residuals - regression.unexplained(slopes.fitted)
        regression, departures = replace(regression, residuals=residuals), slopes.departures
    log_odds = pattern.log_odds.mean + group_departures(results, regression, pattern)
    by_area = area_tables(results, log_odds, departures=departures)
    table = by_area.sum(axis=0)
    # The table is a count of people, not their propensities, so each cell has Poisson noise too.
    covariance = pattern.log_odds.covariance + np.diag(1 / (table.ravel() + 1))
    if problem.survey is not None:
        survey = problem.survey[np.ix_(order.origins, order.destinations)]
        change, covariance = weigh_survey(table, covariance, survey)
        by_area = area_tables(results, log_odds + change, departures=departures)
    return by_area, table, covariance


def _draw_errors(covariance: Floats, table: Floats, random: np.random.Generator) -> Floats:
    """Draws of the error in the log odds, in antithetic pairs."""
    root = np.linalg.cholesky(covariance)
    half = random.standard_normal((DRAWS // 2, table.size)) @ (raking_jacobian(table) @ root).T
    return np.vstack([half, -half]).reshape(DRAWS, *table.shape)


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
        # Not `as_shares`: a product sums so many short rows twice as fast.
        shares = self.tables(draws / np.maximum(draws @ np.ones((draws.shape[2], 1)), 1e-300))
        empty = ~shares[0].any(axis=1)
        anywhere = random.exponential(size=shares[:, empty].shape) * (self._allowed[empty] + 1e-300)
        shares[:, empty] = as_shares(anywhere)
        return shares


def _draw_groups(
    by_area: Floats, results: Margins, errors: Floats, random: np.random.Generator
) -> Floats:
    """Each group shares the nation's doubt, and has some of its own."""
    tables = group_sums(by_area, results.groups)
    count = int(np.clip(_MOST_GROUP_VALUES / tables.size, _FEWEST_GROUP_DRAWS, _MOST_GROUP_DRAWS))
    draws = np.empty((count, *tables.shape))
    step = max(_MOST_GROUP_VALUES // draws[:, 0].size, 1)  # raking makes several copies
    for rows in (slice(start, start + step) for start in range(0, len(tables), step)):
        own = random.normal(scale=GROUP_SD, size=draws[:, rows].shape)
        draws[:, rows] = draw_tables(tables[rows], errors[:count, None] + own)
    return draws


def _prior_spread(prior: Normal, table: Floats) -> Floats:
    """Each share's standard deviation under the prior alone, by the delta method."""
    origins, destinations = table.shape
    by_log_odds = softmax_jacobian(as_shares(table), np.eye(destinations))
    within_rows = np.einsum("odoe->ode", prior.covariance.reshape(2 * (origins, destinations)))
    return np.sqrt((by_log_odds @ within_rows * by_log_odds).sum(axis=2))


def _check_zeros(results: Margins) -> None:
    """Refuse cells at zero that leave some area no table with both of its results."""
    if results.allowed.all():
        return
    tables = rake(1.0 * results.allowed, results.before, results.after, tolerance=ROUNDING / 10)
    misses = np.abs(tables.sum(axis=2) - results.before) / results.voters[:, None]
    impossible = misses.max(axis=1) > ROUNDING
    if impossible.any():
        area = impossible.argmax()
        raise InputError(
            f"In {impossible.sum()} area(s), first area number {area + 1}, no table matches both "
            f"results with those cells at zero (see origin "
            f"{results.origins.names[misses[area].argmax()]}). "
            "Allow more cells, or leave those areas out."
        )


def _diagnostics(pattern: Pattern) -> pd.DataFrame:
    converged = pattern.remaining_step <= _LARGEST_REMAINING_STEP
    reason = f"the search stopped {pattern.remaining_step:.1f} standard deviations from the mode"
    return diagnostics("laplace", draws=DRAWS, reason=None if converged else reason)
