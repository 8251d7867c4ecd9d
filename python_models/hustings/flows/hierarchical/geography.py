"""Options that are strong in the same places share voters, and a steady map means loyal ones."""

from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.flows.hierarchical.margins import Margins
from hustings.flows.hierarchical.regression import Regression, size_weights

_RIDGE = 0.05  # shares sum to one, so each side's correlation matrix is nearly singular
_FAINT_VARIATION = 0.005  # in root shares: less is no more than rounding
_HALF_RELIABLE_AREAS = 4  # a correlation over a handful of areas is mostly chance
# The middle and the range of the elections on which the weight of stability was learned.
_USUAL_RESIDUAL, _MOST_STABILITY = 1 / 3, 0.6


@dataclass(frozen=True)
class Geography:
    correlation: Floats  # origins x destinations, of root shares
    partial_correlation: Floats  # with each side whitened
    stability: float  # the log of how much more of the map survived than is usual
    reliability: float  # 0 if the areas are few or all alike, up to 1; the rest are shrunk by it


def read_geography(results: Margins, regression: Regression) -> Geography:
    weights = size_weights(results.voters)
    weights = np.where(regression.weights > 0, regression.weights, weights / weights.mean())
    before = _standardised(results.before, results.stood_before, weights)
    after = _standardised(results.after, results.stood_after, weights)
    plain = before.T @ after
    partial = _whitener(before) @ plain @ _whitener(after)
    variation = np.maximum(np.linalg.eigvalsh(regression.gram), 1e-12)
    areas = len(weights) - 1
    best = float(regression.reliability(variation).max(initial=0))
    reliability = best * areas / (areas + _HALF_RELIABLE_AREAS)
    # Where a party is strong says nothing of whether its own voters turn out.
    voted_twice = np.outer(~results.origins.is_non_voter, ~results.destinations.is_non_voter)
    shrinkage = reliability * voted_twice
    stability = reliability * _stability(regression, variation) if reliability else 0.0
    return Geography(shrinkage * plain, shrinkage * partial, stability, reliability)


def _stability(regression: Regression, variation: Floats) -> float:
    """From the residuals' spread as a fraction of the earlier result's: both geometric means."""
    weights = regression.reliability(variation)
    earlier = np.average(np.log(variation / regression.weights.sum()), weights=weights)
    unexplained = np.log(np.linalg.eigvalsh(regression.covariance)).mean()
    stability = np.log(_USUAL_RESIDUAL) - (unexplained - earlier) / 2
    measured = regression.dof / (regression.dof + _HALF_RELIABLE_AREAS)
    return float(measured * np.clip(stability, -_MOST_STABILITY, _MOST_STABILITY))


def own_options(results: Margins, partial: Floats, weakest: float) -> Flags:
    """Where two options share a name or, failing that, are each other's best match."""
    own = results.same_name.copy()
    rows = ~own.any(axis=1) & ~results.origins.is_non_voter
    columns = ~own.any(axis=0) & ~results.destinations.is_non_voter
    margin = np.maximum(partial - weakest, 0) * np.outer(rows, columns)
    if margin.any():
        from scipy.optimize import linear_sum_assignment

        matches = linear_sum_assignment(margin, maximize=True)
        own[matches] |= margin[matches] > 0
    return own


def _standardised(votes: Floats, stood: Flags, weights: Floats) -> Floats:
    """Centred where the option stood, with columns of length 1 (0 if constant)."""
    roots = np.sqrt(as_shares(votes))
    present = (weights / weights.sum())[:, None] * stood
    centre = (present * roots).sum(axis=0) / np.maximum(present.sum(axis=0), 1e-12)
    deviations = np.sqrt(present) * (roots - centre)
    return deviations / np.sqrt((deviations**2).sum(axis=0) + _FAINT_VARIATION**2)


def _whitener(columns: Floats) -> Floats:
    variances, axes = np.linalg.eigh(columns.T @ columns)
    return (axes / np.sqrt(variances + _RIDGE)) @ axes.T
