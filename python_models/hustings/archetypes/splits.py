"""Whether an archetype's areas really vote alike, and if not, what divides them."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats

MEMBERSHIP = 0.25  # the post's threshold for an area to count as one of an archetype's
SPARE_AREAS = 10  # beyond one per archetype; fewer leave nothing to test
SAMPLE_AREAS = 2_000  # a sample this large already detects a correlation of 0.1
SHUFFLES = 499  # so that p-values come in steps of 0.002
SIGNIFICANCE = 0.01  # stricter than usual, since each archetype is tested
STRONG = 0.4  # hundreds of areas make even a faint correlation significant
COLUMNS = ["archetype", "party", "variable", "areas", "spread", "correlation", "p_value"]


def find_splits(
    weights: pd.DataFrame, census: pd.DataFrame, outcome: pd.DataFrame, seed: int
) -> pd.DataFrame:
    """For each archetype and party, the variable that best marks where the party does better.

    Among the archetype's areas, both sides are first cleared of whatever the mixtures explain.
    `spread` is the standard deviation of the party's outcome that remains. `p_value` is how
    often shuffled areas give as high a correlation for any variable and any party.
    """
    rng, rows = np.random.default_rng(seed), []
    for archetype, weight in weights.items():
        members = rng.permutation(np.flatnonzero(weight > MEMBERSHIP))[:SAMPLE_AREAS]
        if len(members) < weights.shape[1] + SPARE_AREAS:
            continue
        mixtures = np.linalg.qr(weights.iloc[members])[0]
        traits = _unit_length(_residuals(census.iloc[members].to_numpy(), mixtures))
        remainder = _residuals(outcome.iloc[members].to_numpy(), mixtures)
        correlations = _unit_length(remainder).T @ traits
        shuffled = (_residuals(rng.permutation(remainder), mixtures) for _ in range(SHUFFLES))
        chance = np.array([(_unit_length(each).T @ traits).max() for each in shuffled])
        for party, row, spread in zip(outcome, correlations, remainder.std(axis=0), strict=True):
            if row.any():
                p_value = (1 + np.sum(chance >= row.max())) / (1 + SHUFFLES)
                variable = census.columns[row.argmax()]
                rows.append((archetype, party, variable, len(members), spread, row.max(), p_value))
    splits = pd.DataFrame(rows, columns=COLUMNS)
    return splits.assign(is_split=(splits.p_value <= SIGNIFICANCE) & (splits.correlation >= STRONG))


def _residuals(values: Floats, basis: Floats) -> Floats:
    """What is left after regression on an orthonormal basis; zero if that is only rounding."""
    left = values - basis @ (basis.T @ values)
    return left * (np.linalg.norm(left, axis=0) > 1e-9 * np.linalg.norm(values, axis=0))


def _unit_length(values: Floats) -> Floats:
    length = np.linalg.norm(values, axis=0)
    return values / np.where(length > 0, length, 1)
