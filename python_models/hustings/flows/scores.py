"""How well a model predicts areas: those it was fitted to, and those held out from it."""

from collections.abc import Callable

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
) -> list[pd.DataFrame]:
    """Each area's mean and interval from a fit, by `fit_on`, to the folds that it is not in."""
    fold_of = np.random.default_rng(seed).permutation(len(before)) % folds
    by_fold = []
    for fold in np.unique(fold_of):
        predict = fit_on(before.index[fold_of != fold])
        # A party seen only in this fold is new to the fit, which can say nothing of its voters.
        known = before.loc[fold_of == fold].reindex(columns=predict.frame.origins)
        by_fold.append(predict(known, groups, standing))
    return [pd.concat(end).loc[before.index] for end in zip(*by_fold, strict=True)]


def score(predictions: pd.DataFrame) -> pd.DataFrame:
    """By sample and option, from rows with `actual` and the predicted `share` and its interval."""
    actual = predictions["actual"]
    error = predictions["share"] - actual
    is_covered = actual.between(
        predictions["share_lower"] - 1e-12, predictions["share_upper"] + 1e-12
    )
    scored = predictions.assign(error=error, squared=error**2, is_covered=is_covered)
    by_option = scored.groupby(["sample", "option"], sort=False)
    squared, variance = by_option["squared"].mean(), by_option["actual"].var(ddof=0)
    columns = {
        "rmse": np.sqrt(squared),
        "r2": 1 - squared / variance.where(variance > 0),
        "bias": by_option["error"].mean(),
        "coverage": by_option["is_covered"].mean(),
    }
    return pd.DataFrame(columns).reset_index()
