"""Turn log odds into tables of voters that match the results."""

import numpy as np

from hustings.core.arrays import Floats
from hustings.core.raking import rake
from hustings.flows.hierarchical.correction import interactions
from hustings.flows.hierarchical.results import Results

_CHUNK_CELLS = 100_000  # keeps each sweep in the processor's cache
_CENTRING_ROUNDS = 12


def area_tables(results: Results, log_odds: Floats) -> Floats:
    """Each area's table, from its group's log odds (groups x origins x destinations)."""
    odds = np.exp(interactions(log_odds)) * results.allowed
    tables = np.empty((len(results.after), *results.allowed.shape))
    step = max(_CHUNK_CELLS // results.allowed.size, 1)
    for start in range(0, len(tables), step):
        rows = slice(start, start + step)
        tables[rows] = rake(
            odds[results.groups[rows]],
            results.before[rows],
            results.after[rows],
            tolerance=1e-10,
        )
    return tables


def draw_tables(tables: Floats, changes: Floats) -> Floats:
    """Draws that keep the margins of `tables` and average to them, given changes in log odds."""
    draws = tables * np.exp(interactions(changes))
    origins, destinations = tables.sum(axis=-1), tables.sum(axis=-2)
    for _ in range(_CENTRING_ROUNDS):
        draws = rake(draws, origins, destinations, tolerance=1e-3, max_sweeps=10)
        draws *= tables / np.maximum(draws.mean(axis=0), 1e-300)
    draws = rake(draws, origins, destinations, tolerance=1e-10)

    # What is left of the gap sums to zero along rows and columns, so adding it keeps the margins.
    # Any cell that it would push below zero is first drawn a little towards the mean.
    deviations = draws - draws.mean(axis=0)
    overshoot = (-deviations / np.maximum(tables, 1e-300)).max(axis=(0, -2, -1), keepdims=True)
    return np.maximum(tables + deviations / np.maximum(overshoot, 1), 0)


def normal_draws(covariance: Floats, count: int, random: np.random.Generator) -> Floats:
    """Zero-mean draws, through the symmetric root, which is continuous in the covariance."""
    variances, axes = np.linalg.eigh(covariance)
    root = (axes * np.sqrt(np.maximum(variances, 0))) @ axes.T
    return random.standard_normal((count, len(root))) @ root
