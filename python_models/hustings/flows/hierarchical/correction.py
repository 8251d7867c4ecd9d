"""From the pattern that areas show to the pattern among individuals."""

import numpy as np

from hustings.core.arrays import Floats
from hustings.core.raking import rake
from hustings.flows.hierarchical.pattern import Pattern
from hustings.flows.hierarchical.prior import SMALLEST_CELL, TYPICAL_CELL
from hustings.flows.hierarchical.results import Results
from hustings.flows.hierarchical.settings import Settings

_SURVEY_STEPS = 40
_MARGIN_VARIANCE = 1e4


def correct(pattern: Pattern, results: Results, settings: Settings) -> tuple[Floats, Floats]:
    """The mean and covariance of individuals' log odds.

    Neighbours resemble each other in ways that no result records, so areas still overstate
    association. By how much is uncertain, and no number of areas removes that doubt.
    """
    association = interactions(pattern.mean)
    mean = (1 - settings.shrinkage * pattern.confounding) * association
    totals = results.before.sum(axis=0), results.after.sum(axis=0)
    voters = rake(np.exp(mean), *totals, tolerance=1e-4).ravel()

    spread = results.by_area_size(settings.shrinkage_spread, settings.large_shrinkage_spread)
    cell_scale = np.sqrt(TYPICAL_CELL / (voters / voters.sum() + SMALLEST_CELL))
    discrepancy = spread**2 * np.outer(association, association)
    discrepancy += np.diag(settings.cell_discrepancy**2 * cell_scale)
    chance = np.diag(1 / (voters + 1))  # the table is a count of people, not their propensities
    return mean, pattern.covariance + pattern.confounding * discrepancy + chance


def interactions(log_odds: Floats) -> Floats:
    """Without the terms for whole rows and columns, which raking replaces."""
    log_odds = log_odds - log_odds.mean(axis=-1, keepdims=True)
    return log_odds - log_odds.mean(axis=-2, keepdims=True)


def weigh_survey(table: Floats, covariance: Floats, survey: Floats) -> tuple[Floats, Floats]:
    """The change in log odds that a survey calls for, and their covariance after it.

    `table` is the national table without the survey. Surveys miss the true totals, which are
    known, so each row and column has a free term and only the odds ratios count.
    """
    origins, destinations = table.shape
    counted = (np.outer(survey.any(axis=1), survey.any(axis=0)) & (table > 0)).ravel()
    if not counted.any():
        return np.zeros_like(table), covariance
    same_row = np.kron(np.eye(origins), np.ones((destinations, destinations)))
    same_column = np.kron(np.ones((origins, origins)), np.eye(destinations))
    precision = np.linalg.inv(covariance + _MARGIN_VARIANCE * (same_row + same_column))
    respondents = survey.ravel() * counted
    expected = table.ravel() * counted * respondents.sum() / table.ravel()[counted].sum()

    change = np.zeros(table.size)
    for _ in range(_SURVEY_STEPS):  # Newton's method for a Poisson regression
        fitted = expected * np.exp(change)
        step = np.linalg.solve(
            precision + np.diag(fitted), respondents - fitted - precision @ change
        )
        change += step / max(1, np.abs(step).max())
    return change.reshape(table.shape), np.linalg.inv(precision + np.diag(fitted))
