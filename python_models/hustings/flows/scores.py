"""How well a model predicts areas: those it was fitted to, and those held out from it."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from hustings.flows.prediction import AreaPredictor

ENDS = ["share", "share_lower", "share_upper"]


def held_out_predictions(
    fit_on: Callable[[pd.Index], AreaPredictor],
    before: pd.DataFrame,
    groups: pd.Series | None,
    standing: pd.DataFrame | None,
    folds: int,
    seed: int,
    covariates: pd.DataFrame | None = None,
) -> list[pd.DataFrame]:
    """Each area's mean and interval from a fit, by `fit_on`, to the folds that it is not in."""
    fold_of = np.random.default_rng(seed).permutation(len(before)) % folds
    by_fold = []
    for fold in np.unique(fold_of):
        predict = fit_on(before.index[fold_of != fold])
        # A party seen only in this fold is new to the fit, which can say nothing of its voters.
        known = before.loc[fold_of == fold].reindex(columns=predict.frame.origins)
        beside = (None if x is None else x.loc[known.index] for x in (groups, standing, covariates))
        by_fold.append(predict(known, *beside))
    return [pd.concat(end).loc[before.index] for end in zip(*by_fold, strict=True)]


def score(actual: pd.DataFrame, ends: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """By option, from the areas' true shares, and the predicted ones with their interval."""
    share, lower, upper = ends
    squared, variance = ((share - actual) ** 2).mean(), actual.var(ddof=0)
    columns = {
        "rmse": np.sqrt(squared),
        "r2": 1 - squared / variance.where(variance > 0),
        "bias": (share - actual).mean(),
        "coverage": (actual.ge(lower - 1e-12) & actual.le(upper + 1e-12)).mean(),
    }
    return pd.DataFrame(columns).rename_axis("option").reset_index()
