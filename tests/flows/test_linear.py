import numpy as np
import pandas as pd
import pytest

import hustings
from hustings.flows.simulate import simulate_linear
from tests.flows.reference import largest_gap, reference_wards
from tests.shared_data import needs_real_data


def grid(fit, column="share"):
    return fit.matrix.pivot(index="origin", columns="destination", values=column)


@needs_real_data
@pytest.mark.parametrize(("model", "tolerance"), [("baseline", 0.01), ("latent", 0.015)])
def test_the_posterior_is_that_of_plain_pymc(model, tolerance):
    before, after = reference_wards()
    fit = hustings.fit_flows(before, after, model)
    assert fit.diagnostics["passed"].item()
    assert largest_gap(fit.matrix, model) < tolerance

    approximate = hustings.fit_flows(before, after, model, approximate=True)
    for rough, exact in zip(
        approximate.predict_interval(before), fit.predict_interval(before), strict=True
    ):
        assert np.sqrt(((rough - exact) ** 2).mean(axis=None)) < 0.002


@pytest.mark.parametrize("options", [["Yes", "No"], ["A", "B", "C", "DNV"]])
def test_the_baseline_recovers_a_simulated_matrix_of_any_size(options):
    truth = simulate_linear(400, options, seed=1)
    fit = hustings.fit_flows(truth.before, truth.after, "baseline")
    assert (grid(fit) - truth.flows).abs().max(axis=None) < 0.015
    assert fit.idata.posterior["flows"].shape == (4, 1000, len(options), len(options))


def test_results_without_any_noise_give_the_exact_matrix():
    truth = simulate_linear(50, ["A", "B", "DNV"], seed=1, noise=0)
    fit = hustings.fit_flows(truth.before, truth.after, "baseline")
    assert fit.diagnostics["passed"].item()
    assert (grid(fit) - truth.flows).abs().max(axis=None) < 1e-4


def test_the_latent_model_finds_the_new_party_and_counts_its_hidden_voters():
    truth = simulate_linear(400, ["A", "B", "New", "DNV"], seed=2, new_party="New")
    fit = hustings.fit_flows(truth.before, truth.after, "latent")
    is_absent = truth.before["New"] == 0
    assert (grid(fit) - truth.flows).abs().max(axis=None) < 0.03
    assert list(fit.hidden_support["area"]) == list(truth.before.index[is_absent])
    assert fit.hidden_support["share"].mean() == pytest.approx(0.04, abs=0.006)
    assert list(fit.substitution["option"]) == ["A", "B", "DNV"]
    hidden = grid(fit, "voters").loc["New"].sum() - truth.before["New"].sum()
    assert hidden == pytest.approx(fit.hidden_support["share"].sum(), rel=0.01)


def test_the_expansion_for_many_areas_agrees_with_the_exact_sum(monkeypatch):
    truth = simulate_linear(1500, ["A", "B", "New", "DNV"], seed=7, noise=0.02, new_party="New")
    fits = []
    for limit in (1000, 2000):
        monkeypatch.setattr("hustings.flows.linear.fit.MAX_EXACT_AREAS", limit)
        fits.append(hustings.fit_flows(truth.before, truth.after, "latent", draws=500))
    assert not fits[0].draws.equals(fits[1].draws)
    for column in ("share", "share_lower", "share_upper"):
        assert (grid(fits[0], column) - grid(fits[1], column)).abs().max(axis=None) < 0.002


def test_the_latent_model_takes_a_party_that_stood_nowhere_before():
    truth = simulate_linear(80, ["A", "B", "New", "DNV"], seed=3, new_party="New")
    before = truth.before[truth.before["New"] == 0].drop(columns="New")
    fit = hustings.fit_flows(before, truth.after.loc[before.index], "latent")
    assert fit.diagnostics["passed"].item()
    assert set(fit.matrix["origin"]) == {"A", "B", "New", "DNV"}


def test_the_latent_model_refuses_where_no_party_is_new():
    truth = simulate_linear(30, ["A", "B", "DNV"], seed=0)
    with pytest.raises(hustings.InputError, match="no party is new"):
        hustings.fit_flows(truth.before, truth.after, "latent")


def test_a_row_that_the_data_cannot_see_follows_the_prior_and_is_flagged():
    truth = simulate_linear(200, ["A", "B", "DNV"], seed=4)
    before, after = truth.before.assign(Tiny=1e-7), truth.after.assign(Tiny=1e-7)
    fit = hustings.fit_flows(before, after, "baseline", prior={"retention": 0.5})
    assert grid(fit).loc["Tiny", "Tiny"] == pytest.approx(0.5, abs=0.02)
    assert grid(fit).loc["Tiny", "DNV"] == pytest.approx(0.085, abs=0.01)
    assert set(fit.matrix.query("is_prior_dominated")["origin"]) == {"Tiny"}


def test_the_same_seed_gives_the_same_draws_and_another_does_not():
    truth = simulate_linear(50, ["A", "B", "DNV"], seed=5)
    first, again, other = (
        hustings.fit_flows(truth.before, truth.after, "baseline", seed=seed).draws
        for seed in (1, 1, 2)
    )
    pd.testing.assert_frame_equal(first, again)
    assert not first.equals(other)


def test_too_few_draws_are_retried_with_more_and_then_reported():
    truth = simulate_linear(50, ["A", "B", "DNV"], seed=6)
    with pytest.warns(UserWarning, match="The fit is withheld.*ESS"):
        fit = hustings.fit_flows(truth.before, truth.after, "baseline", draws=10)
    assert fit.diagnostics[["attempts", "draws", "passed"]].values.tolist() == [[3, 160, False]]
