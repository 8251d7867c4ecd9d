"""What a summary of the census costs: how well it predicts the vote of areas held out."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from hustings.archetypes.census import scale
from hustings.archetypes.votes import explained, implied_votes, read_shares
from hustings.core.arrays import Floats
from hustings.core.numbers import require_whole
from hustings.reading.beside import for_areas
from hustings.reading.census import read_census

ALL_PARTIES = "all"
RIDGE_PENALTIES = np.logspace(-2, 4, 13)  # from next to none to nearly total shrinkage

Predictor = Callable[[Floats, Floats, Floats], Floats]  # inputs, shares, other inputs -> shares


def score_summaries(
    census: pd.DataFrame,
    results: pd.DataFrame,
    mixtures: Mapping[str, pd.DataFrame],
    *,
    folds: int = 10,
    seed: int = 0,
) -> pd.DataFrame:
    """Vote R² of each named mixture (areas x kinds), and of a ridge regression on the census.

    Returns summary, dimensions, party ("all" pools them), r2_fitted and r2_held_out. Every
    summary meets the same folds. No vote enters a mixture, so it need not be refitted in each.
    """
    census, reading = read_census(census, "The census")
    reading.warn()
    scores = scale(census).scores
    shares = read_shares(results, census.index)
    require_whole("folds", folds, 2, len(census))
    require_whole("seed", seed, 0)
    fold = np.random.default_rng(seed).permutation(len(census)) % folds
    models: dict[str, tuple[Floats, Predictor]] = {}
    for name, mixture in mixtures.items():
        weights, _ = read_census(for_areas(mixture, census.index, name), name, screened=True)
        models[name] = weights.to_numpy(), _mixture
    models["ridge"] = scores, _ridge
    tables = []
    for name, (inputs, predict) in models.items():
        observed, held_out = shares.to_numpy(), np.empty(shares.shape)
        for left_out in (fold == number for number in range(folds)):
            held_out[left_out] = predict(inputs[~left_out], observed[~left_out], inputs[left_out])
        table = {
            "summary": name,
            "dimensions": inputs.shape[1],
            "party": [ALL_PARTIES, *shares.columns],
            "r2_fitted": np.hstack(explained(shares, predict(inputs, observed, inputs))),
            "r2_held_out": np.hstack(explained(shares, held_out)),
        }
        tables.append(pd.DataFrame(table))
    return pd.concat(tables, ignore_index=True)


def _mixture(weights: Floats, shares: Floats, others: Floats) -> Floats:
    return others @ implied_votes(weights, shares)


def _ridge(scores: Floats, shares: Floats, others: Floats) -> Floats:
    """Each party's penalty is chosen by leaving one out, within the areas that it is given."""
    from sklearn.linear_model import RidgeCV

    return RidgeCV(RIDGE_PENALTIES, alpha_per_target=True).fit(scores, shares).predict(others)
