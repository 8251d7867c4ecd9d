import pickle

import numpy as np
import pandas as pd
import pytest

from hustings import InputError, fit_archetypes
from hustings.archetypes import similar_areas, simulate_mixtures


@pytest.fixture(scope="module")
def truth():
    return simulate_mixtures(areas=300, k=4, variables=20, noise=1.5, seed=1)


@pytest.fixture(scope="module")
def fit(truth):
    return fit_archetypes(truth.census)


def test_simulated_mixtures_are_recovered(truth, fit):
    known = truth.numbered_like(fit.profiles)
    assert fit.k == 4
    assert (fit.weights - known.weights).abs().mean(axis=None) < 0.02
    assert (fit.profiles - known.profiles).abs().mean(axis=None) < 1


def test_exact_mixtures_are_recovered_exactly():
    exact = simulate_mixtures(areas=200, k=3, variables=6, concentration=0.3, noise=0)
    fit = fit_archetypes(exact.census)
    np.testing.assert_allclose(fit.weights, exact.numbered_like(fit.profiles).weights, atol=0.005)


@pytest.mark.parametrize("method", ["simplex", "nmf"])
@pytest.mark.parametrize("k", [2, 3, 6])
def test_the_elbow_is_the_true_number(method, k):
    census = simulate_mixtures(areas=200, k=k, variables=30, noise=1).census
    curve = fit_archetypes(census, method=method).curve
    assert curve.k[curve.chosen].tolist() == [k]
    assert curve.k.tolist() == list(range(2, 14))


def test_noisy_variables_do_not_become_archetypes():
    assert fit_archetypes(simulate_mixtures(k=3, variables=12, noise=5).census).k == 3


def test_r2_is_that_of_the_published_weights_and_profiles(truth, fit):
    error = (fit.weights @ fit.profiles - truth.census) / truth.census.std(ddof=0)
    assert fit.r2 == pytest.approx(1 - (error**2).mean(axis=None))


def test_seed_units_and_order_of_the_table_change_nothing(truth, fit):
    other_units = (truth.census * np.resize([0.01, 1, 750], 20)).iloc[::-1, ::-1]
    other = fit_archetypes(other_units, k=4, seed=9)
    np.testing.assert_allclose(other.weights.loc[fit.weights.index], fit.weights, atol=0.005)


def test_the_same_seed_gives_the_same_fit_and_it_pickles(truth, fit):
    again = pickle.loads(pickle.dumps(fit_archetypes(truth.census)))
    pd.testing.assert_frame_equal(again.weights, fit.weights, check_exact=True)


@pytest.mark.parametrize("whole", [1, 100])
def test_profiles_are_possible_populations(whole):
    rng = np.random.default_rng(0)
    parts = [rng.dirichlet(np.full(4, 0.3), 200) for _ in range(2)]
    profiles = fit_archetypes(pd.DataFrame(whole * np.hstack(parts)), k=5).profiles
    assert ((profiles >= 0) & (profiles <= whole)).all(axis=None)
    np.testing.assert_allclose(profiles.iloc[:, :4].sum(axis=1), whole, rtol=1e-3)


@pytest.mark.parametrize("method", ["simplex", "nmf"])
def test_a_constant_column_is_kept_and_changes_nothing(truth, method):
    plain = fit_archetypes(truth.census, k=3, method=method)
    padded = fit_archetypes(truth.census.assign(level=7.3, none=0), k=3, method=method)
    assert padded.profiles.level.tolist() == [7.3] * 3
    np.testing.assert_allclose(padded.weights, plain.weights)
    np.testing.assert_allclose(plain.weights.sum(axis=1), 1)


def test_signed_variables_such_as_standard_scores_give_the_same_weights(truth, fit):
    scores = (truth.census - truth.census.mean()) / truth.census.std()
    signed = fit_archetypes(scores, k=4)
    np.testing.assert_allclose(signed.weights, fit.weights, atol=0.02)
    np.testing.assert_allclose(signed.profiles, signed.z_scores, atol=0.01)


def test_nmf_profiles_point_the_way_of_the_true_ones():
    pure = np.eye(2)[np.arange(40) % 2] @ [[60, 0, 5], [0, 30, 5]]
    profiles = fit_archetypes(pd.DataFrame(pure), k=2, method="nmf").profiles.iloc[:, :2]
    np.testing.assert_allclose(profiles.min(axis=1), 0, atol=0.1)


def test_a_row_of_totals_is_no_area():
    with pytest.warns(UserWarning, match="left out the row Total"):
        fit = fit_archetypes(pd.concat([GOOD, GOOD.sum().to_frame("Total").T]), k=2)
    pd.testing.assert_frame_equal(fit.weights, fit_archetypes(GOOD, k=2).weights)


def test_columns_of_words_and_dates_are_no_variables():
    with pytest.warns(UserWarning, match="left out the columns name, day"):
        fit = fit_archetypes(GOOD.assign(name="Hull", day=pd.Timestamp("2021-03-21")), k=2)
    pd.testing.assert_frame_equal(fit.profiles, fit_archetypes(GOOD, k=2).profiles)


def test_headcounts_draw_a_warning():
    with pytest.warns(UserWarning, match="headcounts"):
        fit_archetypes(GOOD * 1000, k=2)


def test_variables_may_be_tuples():
    variables = pd.MultiIndex.from_product([["age"], ["young", "old"]])
    fit = fit_archetypes(GOOD.set_axis(variables, axis=1), k=2, resamples=20)
    assert list(fit.intervals().profiles.index.unique("variable")) == list(variables)


def test_summary_names_and_counts_each_archetype():
    census = pd.DataFrame({"young": [10] * 8 + [60] * 2, "<b>old": [50] * 8 + [5] * 2})
    fit = fit_archetypes(census, k=2)
    assert set(fit.summary.label[2].split("; ")) == {"high young", "low <b>old"}
    assert fit.summary.areas_dominated.tolist() == [8, 2]
    np.testing.assert_allclose(fit.summary.share, [0.8, 0.2], atol=0.01)
    assert "low &lt;b&gt;old" in fit._repr_html_()
    assert "80.0%" in repr(fit)


def test_other_areas_are_unmixed_with_the_same_profiles(fit):
    np.testing.assert_allclose(fit.transform(fit.profiles.iloc[:, ::-1]), np.eye(4), atol=1e-8)
    with pytest.raises(InputError, match="lacks 'variable_1'"):
        fit.transform(fit.profiles.drop(columns="variable_1"))


def test_a_table_too_large_to_search_whole_is_recovered():
    large = simulate_mixtures(areas=12_000, k=3, variables=12, noise=1)
    fit = fit_archetypes(large.census, k=3, resamples=20)
    known = large.numbered_like(fit.profiles).weights.stack()
    weights = fit.intervals().weights
    assert (weights.weight - known).abs().mean() < 0.02  # the true profiles give 0.013
    assert known.between(weights.weight_lower, weights.weight_upper).mean() > 0.6


def test_intervals_cover_the_truth_at_about_their_level(truth, fit):
    known, intervals = truth.numbered_like(fit.profiles), fit.intervals()
    weights, profiles = intervals.weights, intervals.profiles
    covered = known.weights.stack().between(weights.weight_lower, weights.weight_upper)
    assert 0.7 < covered.mean() < 0.92
    assert known.profiles.stack().between(profiles.value_lower, profiles.value_upper).mean() > 0.7
    assert (profiles.value_upper - profiles.value_lower).mean() < 4
    narrow = fit.intervals(0.5).shares
    assert (narrow.share_upper <= intervals.shares.share_upper).all()
    assert (narrow.share_lower > intervals.shares.share_lower).any()


@pytest.mark.parametrize(("concentration", "noise", "widest"), [(3, 2, 13), (0.3, 1, 1.5)])
def test_profiles_are_covered_whether_or_not_any_area_is_near_pure(concentration, noise, widest):
    covered, widths = [], []
    for seed in range(300, 303):
        truth = simulate_mixtures(concentration=concentration, noise=noise, seed=seed)
        fit = fit_archetypes(truth.census, k=4, resamples=40)
        known, found = truth.numbered_like(fit.profiles).profiles, fit.intervals().profiles
        covered.append(known.stack().between(found.value_lower, found.value_upper).mean())
        widths.append((found.value_upper - found.value_lower).mean())
    assert np.mean(covered) > 0.65
    assert np.mean(widths) < widest


def test_similar_areas_are_the_nearest_others_whatever_the_units():
    census = pd.DataFrame({"a": [0, 1, 9, 10], "b": [0, 1000, 0, 1000]}, index=list("wxyz"))
    nearest = similar_areas(census, count=9)
    assert nearest[nearest.area == "w"].similar_area.tolist() == ["y", "x", "z"]
    assert nearest.distance[0] == pytest.approx(9 / census.a.std(ddof=0) / np.sqrt(2))


GOOD = pd.DataFrame({"a": [1.0, 5, 2, 7], "b": [3.0, 1, 8, 2]}, index=list("wxyz"))


@pytest.mark.parametrize(
    ("census", "options", "message"),
    [
        (GOOD.replace(8, np.nan), {}, "row y: b is missing"),
        (GOOD.replace(8, -9), {}, "row y: b is -9.*stands for a gap"),
        (GOOD - 6, {"method": "nmf"}, "row w: a is -5 .*use simplex"),
        (GOOD.replace(8, np.inf), {}, "row y: b is inf"),
        (GOOD.replace(8, "Hull"), {}, 'row y: b is "Hull", which is not a number'),
        (GOOD.set_axis(list("wwyz")), {}, "repeated area: w"),
        (GOOD.set_axis(["a", "a"], axis=1), {}, "column a twice"),
        (pd.DataFrame(np.ones((3, 1001))), {}, "1 to 1,000 columns"),
        (GOOD.head(0), {}, "has 0 areas"),
        (GOOD.assign(b=1), {}, "1 variables that differ"),
        (GOOD.to_numpy(), {}, "Give a DataFrame"),
        (GOOD, {"k": 4}, "from 2 to 3"),
        (GOOD, {"k": 3, "method": "nmf"}, "from 2 to 2"),
        (GOOD, {"resamples": 3}, "at least 20"),
        (GOOD, {"resamples": 25.5}, "resamples is 25.5"),
        (GOOD, {"seed": -1}, "seed is -1"),
        (GOOD, {"k": 2.5}, "whole number"),
        (GOOD, {"method": "pca"}, "Choose 'simplex' or 'nmf'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(census, options, message):
    with pytest.raises(InputError, match=message):
        fit_archetypes(census, **options)


@pytest.mark.parametrize("method", ["simplex", "nmf"])
def test_the_smallest_table_fits(method):
    np.testing.assert_allclose(fit_archetypes(GOOD, method=method).weights.sum(axis=1), 1)
