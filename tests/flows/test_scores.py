import pandas as pd
import pytest

import hustings
from hustings.flows.scores import held_out_predictions, score
from hustings.flows.simulate import simulate_linear


def test_scores_have_their_known_values():
    actual, *ends = (
        pd.DataFrame({"A": shares}) for shares in ([0.1, 0.3], [0.2, 0.3], [0.15] * 2, [0.35] * 2)
    )
    found = score(actual, ends).iloc[0]
    assert list(found[["rmse", "r2", "bias", "coverage"]]) == pytest.approx(
        [0.005**0.5, 0.5, 0.05, 0.5]
    )


def test_an_area_s_own_result_never_informs_its_held_out_prediction():
    truth = simulate_linear(20, ["A", "B", "DNV"], seed=0)

    def predictions(after):
        def fit_on(areas):
            return hustings.fit_flows(
                truth.before.loc[areas], after.loc[areas], "baseline", approximate=True
            ).predict_interval

        return held_out_predictions(fit_on, truth.before, None, None, folds=4, seed=0)[0]

    altered = truth.after.copy()
    altered.loc[0] = [1, 0, 0]
    change = (predictions(altered) - predictions(truth.after)).abs().sum(axis="columns")
    assert change[0] == 0
    assert (change > 0).sum() == 15
