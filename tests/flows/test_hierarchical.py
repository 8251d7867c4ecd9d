"""The hierarchical model on simulated areas whose tables are known."""

import pickle

import numpy as np
import pandas as pd
import pytest

from hustings import fit_flows
from hustings.core.errors import InputError
from hustings.flows.hierarchical.simulate import simulate_areas


def grid(fit, column="share"):
    return fit.matrix.pivot(index="origin", columns="destination", values=column).to_numpy()


def area_tables(fit):
    return fit.by_area["voters"].to_numpy().reshape(-1, *grid(fit).shape)


def as_shares(votes):
    return votes.div(votes.sum(axis=1), axis=0)


def before_d_stood(areas, absent):
    """The earlier result had D's supporters chosen A in these areas."""
    before = areas.before.copy()
    before.loc[absent, "A"] += before.loc[absent, "D"]
    before.loc[absent, "D"] = np.nan
    return before


def test_flows_are_recovered_where_every_area_moves_alike():
    areas = simulate_areas(500)
    fit = fit_flows(areas.before, areas.after)
    assert fit.diagnostics["passed"].all()
    assert np.abs(grid(fit) - areas.shares).max() < 0.03


def test_shares_give_nearly_the_same_flows_as_counts():
    areas = simulate_areas(300, voters=5000, area_effect=0.1)
    from_shares = fit_flows(as_shares(areas.before), as_shares(areas.after))
    assert np.abs(grid(from_shares) - grid(fit_flows(areas.before, areas.after))).max() < 0.03
    assert area_tables(from_shares).sum(axis=1) == pytest.approx(as_shares(areas.after).to_numpy())


@pytest.mark.parametrize("voters", [100, 5000])
def test_context_that_regression_reads_as_loyalty_is_mostly_removed(voters):
    areas = simulate_areas(400, voters=voters, area_effect=0.1, context=1.5)
    regression = np.linalg.lstsq(areas.before, areas.after)[0]
    fit = fit_flows(areas.before, areas.after, kind="same_day")
    bias = np.diag(grid(fit) - areas.shares).mean()
    naive_bias = np.diag(regression - areas.shares).mean()
    assert naive_bias > 0.08
    assert abs(bias) < naive_bias / 2


@pytest.mark.parametrize(("kind", "context"), [("same_day", 1), (None, 0)])
def test_intervals_cover_the_truth_about_as_often_as_they_say(kind, context):
    covered = []
    for seed in range(25):
        areas = simulate_areas(80, seed=seed, voters=200, area_effect=0.1, context=context)
        fit = fit_flows(areas.before, areas.after, kind=kind)
        covered.append(
            (grid(fit, "share_lower") < areas.shares) & (areas.shares < grid(fit, "share_upper"))
        )
    assert 0.72 < np.mean(covered) < 0.95


def test_a_freak_area_does_not_drag_the_rest():
    areas = simulate_areas(60, area_effect=0.1)
    after = areas.after.copy()
    after.iloc[0] = [1, 1, 1, after.iloc[0].sum() - 3]
    usual, with_freak = (
        area_tables(fit_flows(areas.before, side))[1:].sum(axis=0) for side in (areas.after, after)
    )
    assert np.abs(with_freak - usual).sum() < 0.03 * usual.sum()


def test_tiny_areas_count_for_little():
    areas = simulate_areas(60)
    noise = np.random.default_rng(0).multinomial(3, [0.25] * 4, (2, 30))
    before, after = (
        pd.concat([side, pd.DataFrame(extra, columns=side.columns)], ignore_index=True)
        for side, extra in zip((areas.before, areas.after), noise, strict=True)
    )
    assert np.abs(grid(fit_flows(before, after)) - areas.shares).max() < 0.07


def test_a_run_off_needs_no_shared_names():
    areas = simulate_areas(800, voters=200)
    run_off = pd.DataFrame(
        {"X": areas.after["A"] + areas.after["B"], "Y": areas.after["C"] + areas.after["D"]}
    )
    expected = areas.shares[:, :2].sum(axis=1)
    assert grid(fit_flows(areas.before, run_off))[:, 0] == pytest.approx(expected, abs=0.06)


def test_no_votes_flow_to_or_from_a_party_that_did_not_stand():
    pull = np.ones((100, 4))
    pull[::3, 2] = 0
    areas = simulate_areas(100, pull=pull)
    tables = area_tables(fit_flows(before_d_stood(areas, range(10)), areas.after))
    assert not tables[::3, :, 2].any()
    assert not tables[:10, 3].any()
    assert np.abs((tables - areas.tables)[10:].sum(axis=0)).sum() < 0.08 * tables.sum()


def test_a_new_partys_earlier_support_is_inferred():
    areas, absent = simulate_areas(200), range(0, 200, 2)
    fit = fit_flows(before_d_stood(areas, absent), areas.after, new_party="D")

    hidden = fit.hidden_support.set_index("area")
    actual = as_shares(areas.before).loc[absent, "D"]
    assert list(hidden.index) == list(absent)
    assert (hidden["share"] - actual).abs().mean() < 0.4 * (actual - actual.mean()).abs().mean()
    assert 0.65 < actual.between(hidden["share_lower"], hidden["share_upper"]).mean() < 0.95
    assert fit.substitution.set_index("option")["share"].idxmax() == "A"


def test_a_party_that_stood_nowhere_before_has_no_voters_and_no_confident_row():
    areas = simulate_areas(50)
    matrix = fit_flows(before_d_stood(areas, range(50)), areas.after, new_party="D").matrix
    row = matrix[matrix["origin"] == "D"]
    assert not row["voters_upper"].any()
    assert (row["share_upper"] - row["share_lower"]).min() > 0.4


def test_a_group_that_moves_differently_gets_its_own_table():
    usual, odd = simulate_areas(300, voters=300), simulate_areas(100, seed=5, voters=300)
    before = pd.concat([usual.before, odd.before], ignore_index=True)
    after = pd.concat([usual.after, odd.after], ignore_index=True)
    errors = [
        np.abs(
            (area_tables(fit_flows(before, after, groups=groups))[300:] - odd.tables).sum(axis=0)
        ).sum()
        for groups in (None, [*usual.groups, *[-1] * 100])
    ]
    assert errors[1] < 0.8 * errors[0]


def test_a_covariate_removes_the_bias_that_it_causes():
    # Where B was strong, something else favours A: that looks like voters moving from B to A.
    covariate = as_shares(simulate_areas(400, voters=5000).before)["B"]
    covariate += np.random.default_rng(1).normal(0, 0.1, 400)
    areas = simulate_areas(400, voters=5000, pull=np.exp(np.outer(2 * covariate, [1, 0, 0, 0])))
    errors = [
        abs(grid(fit_flows(areas.before, areas.after, covariates=given)) - areas.shares).mean()
        for given in (None, covariate.to_frame("wealth"))
    ]
    assert errors[1] < errors[0] / 2


def test_a_survey_counts_by_its_size_and_only_through_its_odds_ratios():
    areas = simulate_areas(3)
    truth = areas.tables.sum(axis=0)
    skewed = pd.DataFrame(truth * [1, 2, 1, 0.5] * [[3], [1], [1], [1]], list("ABCD"), list("ABCD"))
    fits = [
        fit_flows(areas.before, areas.after, prior=prior)
        for prior in (None, skewed / 30, skewed * 10)
    ]
    errors = [np.abs(grid(fit) - areas.shares).mean() for fit in fits]
    widths = [(grid(fit, "share_upper") - grid(fit, "share_lower")).mean() for fit in fits]
    assert errors[0] > errors[1] > errors[2] < 0.01
    assert widths[0] > widths[1] > widths[2]


def test_cells_that_must_be_zero_are():
    areas = simulate_areas(50)
    fit = fit_flows(areas.before, areas.after, zeros=[("A", "B"), ("C", "D")])
    tables = area_tables(fit)
    assert not tables[:, [0, 2], [1, 3]].any()
    assert not grid(fit, "share_upper")[[0, 2], [1, 3]].any()
    assert tables.sum(axis=2) == pytest.approx(areas.before.to_numpy())


def test_zeros_that_no_table_can_satisfy_are_refused():
    before = pd.DataFrame({"A": [500, 900, 400], "B": [500, 100, 600]})
    after = pd.DataFrame({"A": [600, 200, 500], "B": [400, 800, 500]})
    with pytest.raises(InputError, match=r"1 area.*number 2.*Allow more cells"):
        fit_flows(before, after, zeros=[("A", "B")])


def test_an_electorate_that_changed_is_scaled_to_its_later_size():
    areas = simulate_areas(200)
    before = areas.before.div(np.random.default_rng(0).uniform(0.8, 1.3, 200), axis=0)
    fit = fit_flows(before, areas.after)
    assert area_tables(fit).sum(axis=1) == pytest.approx(areas.after.to_numpy())
    assert area_tables(fit).sum(axis=2) == pytest.approx(areas.before.to_numpy())
    assert np.abs(grid(fit) - grid(fit_flows(areas.before, areas.after))).max() < 0.02


def test_more_areas_than_the_pattern_reads_all_get_a_table_and_a_prediction():
    areas = simulate_areas(25_000, "ABC", group_effect=0.3)
    fit = fit_flows(areas.before, areas.after, groups=areas.groups)
    assert np.allclose(area_tables(fit).sum(axis=2), areas.before)
    error = fit.predict(areas.before, areas.groups) - as_shares(areas.after)
    assert error.abs().groupby(areas.groups).mean().max(axis=None) < 0.025


def test_a_fit_survives_pickling():
    areas = simulate_areas(30)
    fit = fit_flows(areas.before, areas.after)
    assert pickle.loads(pickle.dumps(fit)).predict(areas.before).equals(fit.predict(areas.before))


def held_out_error_and_coverage(areas, unseen, groups):
    fit = fit_flows(areas.before[~unseen], areas.after[~unseen], groups=groups)
    mean, lower, upper = fit.predict_interval(areas.before[unseen], groups)
    actual = as_shares(areas.after)[unseen]
    covered = (lower <= actual) & (actual <= upper)
    return np.sqrt(((mean - actual) ** 2).mean(axis=None)), covered.mean(axis=None)


def test_neighbours_sharpen_a_prediction_and_its_interval_still_holds():
    areas = simulate_areas(1200, area_effect=0.1, group_effect=0.3)
    unseen = areas.groups.index % 3 == 0
    error, coverage = held_out_error_and_coverage(areas, unseen, areas.groups)
    error_alone, coverage_alone = held_out_error_and_coverage(areas, unseen, None)
    assert error < 0.6 * error_alone
    assert [coverage, coverage_alone] == pytest.approx([0.8, 0.8], abs=0.05)


def test_intervals_widen_for_a_group_that_was_never_seen():
    areas = simulate_areas(1200, area_effect=0.1, group_effect=0.3)
    _, coverage = held_out_error_and_coverage(areas, areas.groups % 3 == 0, areas.groups)
    assert coverage == pytest.approx(0.8, abs=0.1)
