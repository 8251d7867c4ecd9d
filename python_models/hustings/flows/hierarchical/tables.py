"""Turn log odds into tables of voters that match the results."""

from collections.abc import Callable

import numpy as np

from hustings.core.arrays import Floats
from hustings.core.raking import rake
from hustings.flows.hierarchical.margins import Margins

_CHUNK_CELLS = 100_000  # keeps each sweep in the processor's cache
_CENTRING_ROUNDS = 2  # each cuts the gap between the draws' mean and the table about fivefold


def area_tables(
    results: Margins,
    log_odds: Floats,
    tolerance: float = 1e-10,
    departures: Callable[[slice], Floats] | None = None,
) -> Floats:
    """Each area's table, from one pattern or its group's (groups x origins x destinations).

    `departures` gives what some of the areas add to those log odds.
    """
    # An origin with one destination is settled first: raking only creeps towards such a bound.
    is_settled = results.allowed.sum(axis=1) == 1
    settled = results.allowed & is_settled[:, None]
    odds = np.exp(interactions(log_odds)) * (results.allowed & ~settled)
    tables = np.empty((len(results.after), *settled.shape))
    step = max(_CHUNK_CELLS // settled.size, 1)
    for start in range(0, len(tables), step):
        rows = slice(start, start + step)
        before = results.before[rows] * ~is_settled
        after = np.maximum(results.after[rows] - results.before[rows] @ settled, 0)
        after *= before.sum(axis=1, keepdims=True) / (after.sum(axis=1, keepdims=True) + 1e-300)
        pattern = odds[results.groups[rows]] if len(odds) > 1 else odds
        if departures:
            pattern = pattern * np.exp(interactions(departures(rows)))
        tables[rows] = rake(pattern, before, after, tolerance=tolerance)
        tables[rows] += results.before[rows, :, None] * settled
    return tables


def draw_tables(tables: Floats, changes: Floats) -> Floats:
    """Draws that keep the margins of `tables` and average to them, given changes in log odds."""
    draws = tables * np.exp(changes)
    origins, destinations = tables.sum(axis=-1), tables.sum(axis=-2)
    for _ in range(_CENTRING_ROUNDS):
        draws = rake(draws, origins, destinations, tolerance=1e-2, max_sweeps=10)
        draws *= tables / np.maximum(draws.mean(axis=0), 1e-300)
    draws = rake(draws, origins, destinations, tolerance=1e-9)

    # What is left of the gap sums to zero along rows and columns, so adding it keeps the margins.
    # Any cell that it would push below zero is first drawn a little towards the mean.
    deviations = draws - draws.mean(axis=0)
    falls = -deviations.min(axis=0) / np.maximum(tables, 1e-300)
    overshoot = falls.max(axis=(-2, -1), keepdims=True)
    return np.maximum(tables + deviations / np.maximum(overshoot, 1), 0)


def interactions(log_odds: Floats) -> Floats:
    """Without the terms for whole rows and columns, which raking replaces."""
    log_odds = log_odds - log_odds.mean(axis=-1, keepdims=True)
    return log_odds - log_odds.mean(axis=-2, keepdims=True)


def raking_jacobian(table: Floats) -> Floats:
    """Cells x cells: the derivative of a raked table's logarithms by those before raking."""
    origins, destinations = table.shape
    terms = np.hstack(
        [np.eye(origins).repeat(destinations, axis=0), np.tile(np.eye(destinations), (origins, 1))]
    )
    weighted = terms.T * (table.ravel() / table.sum())
    # One term is redundant, and more are where zeros split the table.
    normal = weighted @ terms + 1e-12 * np.eye(len(weighted))
    return np.eye(table.size) - terms @ np.linalg.solve(normal, weighted)


def softmax_jacobian(flows: Floats, axes: Floats) -> Floats:
    """Origins x destinations x axes: the derivative of a row of `flows @ axes` by its log odds."""
    return flows[..., None] * (axes - (flows @ axes)[:, None])
