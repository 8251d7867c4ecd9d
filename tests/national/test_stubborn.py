import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import expm
from scipy.stats import betabinom

from hustings import InputError, fit_stubborn
from hustings.national.simulate import simulate_results
from tests.national.series import PAPER_YEARS, built_in_results
from tests.shared_data import DATA, needs_real_data


def history(*shares, years=None):
    years = years or range(1950, 1950 + 4 * len(shares), 4)
    return pd.Series(shares, pd.to_datetime([f"{year}-05-01" for year in years]))


def plain_log_likelihood(support, gaps, s0, s1, n):
    states = np.arange(s1, n - s0 + 1)
    up, down = states * (n - states - s0), (states - s1) * (n - states)
    rates = (np.diag(up[:-1], 1) + np.diag(down[1:], -1) - np.diag(up + down)) / (n - 1)
    steps = zip(support, support[1:], gaps, strict=False)
    return sum(np.log(expm(rates * gap)[start - s1, end - s1]) for start, end, gap in steps)


@pytest.mark.parametrize(
    ("country", "party", "error", "last_result_error"),
    [
        ("UK", "Conservative", 4.63, 3.44),
        ("UK", "Labour", 5.23, 4.75),
        ("US", "Republican", 4.83, 6.60),
        ("US", "Democrat", 4.27, 5.35),
    ],
)
def test_errors_are_the_papers(country, party, error, last_result_error):
    backtest = fit_stubborn(built_in_results()[country][party]).backtest
    means = 100 * backtest.loc[PAPER_YEARS[country]].mean()
    assert means["error"] == pytest.approx(error, abs=0.005)
    assert means["last_result_error"] == pytest.approx(last_result_error, abs=0.005)


@needs_real_data
def test_all_published_estimates_and_forecasts():
    published = pd.read_csv(DATA / "reference/stubborn_estimates.csv").merge(
        pd.read_csv(DATA / "reference/stubborn_forecasts.csv")
    )
    assert len(published) == 104
    for (country, party), rows in published.groupby(["country", "party"]):
        backtest = fit_stubborn(built_in_results()[country][party]).backtest
        ours = backtest.loc[pd.to_datetime(rows["election"])]
        np.testing.assert_array_equal(ours[["s0", "s1"]], rows[["s0", "s1"]])
        np.testing.assert_allclose(100 * ours["share"], rows["forecast"], atol=1e-5)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(1, 19), st.integers(1, 6)), min_size=2, max_size=6))
def test_no_pair_is_likelier_under_matrix_exponentials(steps):
    support, gaps = np.array(steps).T
    fit = fit_stubborn(history(*support / 20, years=list(1950 + gaps.cumsum())), n=20)
    likelihoods = {
        (s0, s1): plain_log_likelihood(support, gaps[1:], s0, s1, 20)
        for s0 in range(1, 21 - support.max())
        for s1 in range(1, support.min() + 1)
    }
    assert likelihoods[fit.s0, fit.s1] == pytest.approx(max(likelihoods.values()), abs=1e-8)


def test_many_voters_find_a_peak_of_the_true_likelihood():
    fit = fit_stubborn(history(0.35, 0.44, 0.36, 0.41), n=300)
    likelihoods = [
        plain_log_likelihood(
            fit.support.to_numpy(), [4] * 3, fit.s0 + more_s0, fit.s1 + more_s1, 300
        )
        for more_s0, more_s1 in [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1)]
    ]
    assert np.argmax(likelihoods) == 0


def test_recovers_simulated_stubborn_voters():
    fit = fit_stubborn(simulate_results({"Red": 15, "Blue": 25}, 400, seed=1)["Red"])
    assert (fit.s0, fit.s1) == (pytest.approx(25, abs=3), pytest.approx(15, abs=2))


def test_the_distribution_has_the_forecast_as_its_mean_and_settles_into_a_beta_binomial():
    fit = fit_stubborn(built_in_results()["UK"]["Labour"])
    soon = fit.distribution("2029-05-03")
    assert soon.sum() == pytest.approx(1)
    assert soon @ soon.index == pytest.approx(fit.forecast("2029-05-03"))
    lower, upper = fit.interval("2029-05-03")
    assert soon.loc[lower:upper].sum() >= 0.8 > soon.loc[lower:upper].iloc[1:-1].sum()
    floating = 100 - fit.s0 - fit.s1
    law = betabinom(floating, fit.s1, fit.s0).pmf(range(floating + 1))
    np.testing.assert_allclose(fit.stationary, law)
    np.testing.assert_allclose(fit.distribution("2200-01-01"), law, atol=1e-12)


def test_the_forecast_is_within_tolerance_after_the_years_to_equilibrium():
    fit = fit_stubborn(built_in_results()["UK"]["Conservative"])
    years = int(fit.years_to_equilibrium(0.01))
    distances = [
        abs(fit.forecast(f"{2024 + y}-07-05") - fit.equilibrium) for y in (years, years + 1)
    ]
    assert distances[0] > 0.01 > distances[1]
    assert fit_stubborn(history(0.385, 0.38)).years_to_equilibrium() == 0


def test_order_gaps_and_date_types_do_not_matter():
    tidy = history(0.4, 0.45, 0.38, 0.42)
    messy = pd.concat([tidy[::-1], history(np.nan, years=[1990])])
    for index in (messy.index.date, messy.index.astype(str), messy.index.tz_localize("UTC")):
        pd.testing.assert_frame_equal(
            fit_stubborn(messy.set_axis(index)).estimates,
            fit_stubborn(tidy).estimates,
            check_freq=False,
        )


def test_a_name_stays_text_in_a_notebook():
    html = fit_stubborn(history(0.4, 0.45).rename("<b>Red</b>"))._repr_html_()
    assert "&lt;b&gt;Red" in html


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_stubborn(history(0.4)), "1 of the 2 results"),
        (lambda: fit_stubborn(history(40, 0.45)), "1954-05-01.*fractions"),
        (lambda: fit_stubborn(history(0.002, 0.1)), "rounds to 0 of 100"),
        (lambda: fit_stubborn(history(0.4, "tbc")), "1954-05-01.*tbc"),
        (lambda: fit_stubborn(pd.Series([0.4, 0.5], [1, 2])), "no column of dates"),
        (lambda: fit_stubborn(history(0.4, 0.5, years=[2015, 2015])), "2015-05-01 comes twice"),
        (lambda: fit_stubborn([0.4, 0.5]), "Series"),
        (lambda: fit_stubborn(history(0.4, 0.5), n=10**6), "from 2 to 2000"),
        (lambda: fit_stubborn(history(0.02, 0.95, years=[2015, 2016]), n=1_000), "too sudden"),
        (lambda: fit_stubborn(history(0.4, 0.5)).forecast("1954-05-01"), "later date"),
        (lambda: fit_stubborn(history(0.4, 0.5)).forecast("01/02/2024"), "not a date"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()
