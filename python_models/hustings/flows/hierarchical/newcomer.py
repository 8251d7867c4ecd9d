"""The earlier support of a party in the areas where it did not yet stand."""

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.flows.hierarchical.margins import Margins

_DRAWS, _MOST_VALUES = 200, 5_000_000
_FEWEST_AREAS = 3


def hidden_support(
    results: Margins, origin: int, destination: int, random: np.random.Generator
) -> Floats | None:
    """Draws x areas of the share that it would have won, or None if that cannot be known.

    Where the party stood twice, its earlier share is regressed on its later one. Parties stand
    first where they are strong, and conditioning on the later share allows for that.
    """
    earlier = results.before[:, origin] / results.voters
    later = results.after[:, destination] / results.voters
    twice, entered = (earlier > 0) & (later > 0), ~results.stood_before[:, origin] & (later > 0)
    if twice.sum() < _FEWEST_AREAS:
        return None
    centre = np.log(later[twice]).mean()
    design = np.column_stack([np.ones(len(later)), np.log(np.where(later > 0, later, 1)) - centre])
    log_ratios = np.log(earlier[twice] / later[twice])
    covariance = np.linalg.inv(design[twice].T @ design[twice] + np.diag([0, 1]))
    mean = covariance @ design[twice].T @ log_ratios
    noise = np.std(log_ratios - design[twice] @ mean, ddof=2)

    count = int(np.clip(_MOST_VALUES / len(later), 10, _DRAWS))
    coefficients = mean + noise * random.multivariate_normal(np.zeros(2), covariance, count)
    log_ratio = coefficients @ design.T + noise * random.standard_normal((count, len(later)))
    return entered * np.minimum(later * np.exp(log_ratio), 1)


def substitution(table_draws: Floats, origin: int, destination: int) -> Floats:
    """Draws x origins: what its hidden supporters did instead, read from where its gains arose."""
    gains = table_draws[:, :, destination].copy()
    gains[:, origin] = 0
    return gains / np.maximum(gains.sum(axis=1, keepdims=True), 1e-300)


def position(names: tuple[str, ...], order: Integers, party: str | None) -> int | None:
    """Where a party is among the options that won votes, if it is."""
    ordered = [names[index] for index in order]
    return ordered.index(party) if party in ordered else None
