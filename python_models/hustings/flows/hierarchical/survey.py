"""What a survey of the same election adds."""

import numpy as np

from hustings.core.arrays import Floats

_MOST_STEPS, _TOLERANCE = 40, 1e-6  # a step is at most 1 in log odds, so 40 reach any survey
_MARGIN_VARIANCE = 1e4  # as good as infinite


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
    for _ in range(_MOST_STEPS):  # Newton's method for a Poisson regression
        fitted = expected * np.exp(change)
        step = np.linalg.solve(
            precision + np.diag(fitted), respondents - fitted - precision @ change
        )
        change += step / max(1, np.abs(step).max())
        if np.abs(step).max() < _TOLERANCE:
            break
    return change.reshape(table.shape), np.linalg.inv(precision + np.diag(fitted))
