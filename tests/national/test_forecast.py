import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.signal import lfilter

from hustings import InputError, forecast_shares
from hustings.national import fundamentals
from hustings.national.priors import prior_settings
from hustings.national.simulate import simulate_polls, simulate_results
from tests.national.series import built_in_results, new_zealand
from tests.shared_data import needs_real_data

STUBBORN = {"Red": 25, "Blue": 25, "Gold": 10}
RESULTS = simulate_results(STUBBORN, 8)
LEANS = pd.DataFrame({"Red": [0.02, -0.02, 0], "Blue": [-0.02, 0.02, 0]}, index=list("ABC"))
POLLS = simulate_polls(RESULTS, LEANS)
LAST, NEXT = RESULTS.index[-1], pd.Timestamp("2028-06-01")
PARTIES = list(STUBBORN)
pytestmark = pytest.mark.filterwarnings("ignore:polls.*(imagined|the same poll again)")


def steady_polls(count=30, until="2028-05-31", **shares):
    days = pd.date_range(end=until, periods=count, freq="D")
    return pd.DataFrame(shares, days).assign(pollster=np.arange(count) % 10)


def width(forecast):
    return forecast.summary["share_upper"] - forecast.summary["share_lower"]


@pytest.mark.parametrize("days_before", [1, 180, 2000])
def test_altering_the_future_changes_nothing(days_before):
    day = RESULTS.index[5]
    cut_off = day - pd.Timedelta(days=days_before)
    results, polls = RESULTS.copy(), POLLS.copy()
    results.loc[results.index > cut_off, [*PARTIES, "Later"]] = [0.05, 0.1, 0.6, 0.25]
    polls.loc[polls.index > cut_off, [*PARTIES, "pollster"]] = [0.05, 0.1, 0.85, "Z"]
    known = forecast_shares(RESULTS.loc[:cut_off], day, POLLS.loc[:cut_off])
    altered = forecast_shares(results, day, polls, as_of=cut_off)
    pd.testing.assert_frame_equal(altered.draws[PARTIES], known.draws)
    pd.testing.assert_frame_equal(altered.stubborn.loc[PARTIES], known.stubborn)
    assert altered.clock.equals(known.clock)
    assert not forecast_shares(results, day + pd.Timedelta(days=1), polls).clock.equals(known.clock)


def test_the_seed_fixes_the_draws_and_the_mean_does_not_depend_on_it():
    first, again, other = (forecast_shares(RESULTS, NEXT, seed=seed) for seed in (1, 1, 2))
    assert first.draws.equals(again.draws)
    assert not first.draws.equals(other.draws)
    np.testing.assert_allclose(first.summary["share"], other.summary["share"], atol=1e-4)


SHARES = st.lists(st.sampled_from([np.nan, 0, 0.001, 0.05, 0.3, 1]), min_size=3, max_size=3)


@pytest.mark.filterwarnings("ignore:.*left out the row")
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(SHARES, max_size=4), SHARES, st.booleans())
def test_draws_are_shares_whatever_the_history(later, poll, is_whole):
    def table(rows, days):
        values = pd.DataFrame(rows, days, PARTIES)
        return values.div(values.sum(axis=1).clip(lower=1e-9 if is_whole else 1.1), axis=0)

    results = table([[0.5, 0.3, np.nan], *later], RESULTS.index[: len(later) + 1])
    try:
        forecast = forecast_shares(results, NEXT, table([poll], [LAST]), draws=200)
    except InputError as error:
        assume("a tenth of its share" not in str(error))
        raise
    assert forecast.draws.min().min() >= 0
    assert 0 < forecast.draws.sum(axis=1).max() <= 1 + 1e-12
    assert forecast.summary.notna().all().all()


def test_parties_that_are_everybody_sum_to_one_and_trade_votes():
    draws = forecast_shares(RESULTS, NEXT).draws
    np.testing.assert_allclose(draws.sum(axis=1), 1)
    assert draws.corr().loc["Red", "Blue"] < -0.5


def test_one_result_is_enough():
    summary = forecast_shares(RESULTS.tail(1), NEXT).summary
    np.testing.assert_allclose(summary["share"], RESULTS.iloc[-1], atol=0.02)
    assert (summary["share_upper"] - summary["share_lower"]).between(0.04, 0.25).all()


def test_parties_arrive_and_go():
    results = (0.8 * RESULTS).assign(New=[np.nan] * 7 + [0.1], Gone=[0.1] * 7 + [np.nan])
    polls = steady_polls(Red=0.3, Blue=0.3, Newer=0.2)
    assert forecast_shares(results, NEXT).summary.loc["New", "share"] == pytest.approx(
        0.1, abs=0.01
    )
    summary = forecast_shares(results, NEXT, polls).summary
    assert summary.loc["Newer", "share"] == pytest.approx(0.2, abs=0.015)
    assert summary.loc["Gone", "share_upper"] == 0


def test_the_posterior_is_calibrated_on_series_drawn_from_its_prior():
    rng, prior, hits = np.random.default_rng(0), prior_settings(60), []
    for total, clock, drift in zip(prior.stubborn_total, prior.clock, prior.drift, strict=True):
        wander, kept = np.sqrt(0.24 * (1 - total) / (100 * total + 1)), np.exp(-4 * clock * total)
        anchors = 0.45 + np.cumsum(rng.normal(-0.008, drift * wander, 8))
        floating = lfilter([np.sqrt(1 - kept**2)], [1, -kept], rng.normal(0, wander, 8))
        results = pd.DataFrame({"Red": np.clip(anchors + floating, 0.02, 0.98)}, RESULTS.index)
        forecast = forecast_shares(results, NEXT, draws=500)
        found = pd.concat([forecast.stubborn.loc["Red"], forecast.clock])
        truths = {"stubborn": total * anchors[-1], "clock": clock}
        hits.append(
            [found[f"{n}_lower"] < truth < found[f"{n}_upper"] for n, truth in truths.items()]
        )
    np.testing.assert_allclose(np.mean(hits, axis=0), 0.8, atol=0.12)


def test_the_posterior_tells_steady_from_volatile_and_slow_from_fast():
    def fit(stubborn, **options):
        return forecast_shares(simulate_results(dict.fromkeys("AB", stubborn), 60, **options), NEXT)

    assert fit(42).stubborn["stubborn"].sum() > fit(12).stubborn["stubborn"].sum() + 0.2
    slow, fast = (fit(25, clock=clock, term_years=1).clock for clock in (0.3, 5))
    assert slow["clock_upper"] < fast["clock_lower"]


def test_importance_sampling_agrees_with_many_more_points(monkeypatch):
    results = built_in_results()["UK"]
    usual = forecast_shares(results, NEXT)
    monkeypatch.setattr(fundamentals, "SETTINGS", 16_384)
    fine = forecast_shares(results, NEXT)
    np.testing.assert_allclose(usual.summary, fine.summary, atol=0.004)
    np.testing.assert_allclose(usual.stubborn, fine.stubborn, atol=0.015)


def test_intervals_cover_simulated_elections():
    hits = []
    for seed in range(12):
        results = simulate_results(STUBBORN, 8, seed=seed)
        polls = simulate_polls(results, LEANS, every_days=20, seed=seed)
        for day in results.index[-3:]:
            summary = forecast_shares(results, day, polls, draws=500).summary
            hits += list(results.loc[day].between(summary["share_lower"], summary["share_upper"]))
    assert 0.72 <= np.mean(hits) <= 0.95


def test_pollster_effects_are_recovered():
    effects = forecast_shares(RESULTS, LAST, POLLS).pollster_effects
    np.testing.assert_allclose(effects.loc[LEANS.index, LEANS.columns], LEANS, atol=0.006)


def test_a_larger_sample_counts_for_more():
    polls = pd.DataFrame({"Red": [0.3, 0.5], "Blue": 0.3}, [NEXT - pd.Timedelta(days=1)] * 2)
    low, high = (
        forecast_shares(RESULTS, NEXT, polls.assign(sample_size=sizes)).summary["share"]["Red"]
        for sizes in ([5000, 50], [50, 5000])
    )
    assert low < 0.35 and high > 0.45


def test_governing_wears_a_party_down_and_mid_term_polls_overstate_that():
    # The two differ only in which came first.
    results = pd.DataFrame({"Red": 0.4001, "Blue": 0.4}, [LAST])
    alone = forecast_shares(results, NEXT).summary["share"]
    assert alone["Red"] < alone["Blue"] - 0.01
    polls = steady_polls(until="2026-06-01", **alone)
    polled = forecast_shares(results, NEXT, polls).summary["share"]
    # With one result, a fifth of the usual point of recovery is believed.
    assert polled["Red"] - alone["Red"] == pytest.approx(0.002, abs=0.002)
    assert polled["Red"] - alone["Red"] > polled["Blue"] - alone["Blue"]


def test_a_country_with_few_results_stays_nearer_its_polls():
    days = pd.date_range(end=LAST, periods=16, freq="1461D")
    results = pd.DataFrame({"Red": [0.42, 0.38] * 8, "Blue": [0.38, 0.42] * 8}, days)
    polls = steady_polls(until="2027-12-01", Red=0.48, Blue=0.32)
    few, many = (
        forecast_shares(each, NEXT, polls).summary["share"] for each in (results[-1:], results)
    )
    assert 0 < 0.48 - few["Red"] < (0.48 - many["Red"]) / 2


@needs_real_data
@pytest.mark.filterwarnings("ignore:polls|No poll")
@pytest.mark.parametrize("days_before", [1, 180])
def test_new_zealand_is_forecast_no_worse_than_by_its_recent_polls(days_before):
    results, polls = new_zealand()
    errors = []
    for day in results.index[1:]:
        cut_off = day - pd.Timedelta(days=days_before)
        forecast = forecast_shares(results, day, polls, as_of=cut_off, draws=200)
        recent = forecast.polls.loc[forecast.latest_poll - pd.Timedelta(days=13) :, results.columns]
        both = pd.DataFrame({"ours": forecast.summary["share"], "mean": recent.mean()})
        errors.append(both.sub(results.loc[day], axis="index").abs().dropna())
    ours, plain = pd.concat(errors).mean()
    assert ours < plain


def test_a_prolific_pollster_does_not_outvote_the_rest():
    fair = steady_polls(Red=0.4, Blue=0.4)
    flood = steady_polls(Red=0.45, Blue=0.35).assign(pollster="Loud")
    calm, loud = (
        forecast_shares(RESULTS, NEXT, p) for p in (fair, pd.concat([fair, *[flood] * 5]))
    )
    assert (loud.summary - calm.summary).loc["Red", "share"] < 0.01


def test_no_number_of_polls_removes_their_shared_error():
    polls = steady_polls(Red=0.4, Blue=0.4).assign(sample_size=100_000)
    many = pd.concat([polls] * 50).assign(pollster=np.arange(1_500) % 50)
    assert width(forecast_shares(RESULTS, NEXT, many))["Red"] > 0.04


def test_a_lasting_poll_bias_is_learned():
    unbiased = simulate_polls(RESULTS, LEANS, shared_error=0)
    biased = unbiased.assign(Red=unbiased["Red"] + 0.04, Blue=unbiased["Blue"] - 0.04)
    truth, learned, naive = (
        forecast_shares(RESULTS, LAST, polls).summary.loc["Red", "share"]
        for polls in (unbiased, biased, biased.loc[RESULTS.index[-2] :])
    )
    assert abs(learned - truth) < 0.02 < abs(naive - truth)


def test_old_polls_count_for_less_and_their_age_is_recorded():
    fresh, stale = (
        forecast_shares(RESULTS, NEXT, steady_polls(until=until, Red=0.2, Blue=0.6))
        for until in ("2028-05-31", "2026-06-01")
    )
    alone = forecast_shares(RESULTS, NEXT, POLLS)
    assert [each.poll_age_days for each in (fresh, stale, alone)] == [1, 731, None]
    assert np.all(np.diff([each.summary.loc["Red", "share"] for each in (fresh, stale, alone)]) > 0)
    assert width(fresh)["Blue"] < width(stale)["Blue"]


def test_an_impossible_poll_is_left_out_with_a_warning():
    polls = steady_polls(Red=0.4, Blue=0.4)
    with pytest.warns(UserWarning, match="left out the row 2028-05-31 .its shares sum to 200%"):
        forecast = forecast_shares(
            RESULTS, NEXT, pd.concat([polls, steady_polls(1, Red=1, Blue=1)])
        )
    assert forecast.draws.equals(forecast_shares(RESULTS, NEXT, polls).draws)


def test_names_stay_text_in_a_notebook():
    html = forecast_shares(RESULTS.rename(columns={"Red": "<i>Red"}), NEXT)._repr_html_()
    assert "&lt;i&gt;Red" in html
    assert "2028-06-01" in html


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"results": 1000 * RESULTS}, "fractions"),
        ({"results": RESULTS.assign(Twice=RESULTS["Red"])}, "counted twice"),
        ({"results": RESULTS.reset_index(drop=True)}, "no column of dates"),
        ({"results": RESULTS[["Red", "Red"]]}, "column Red twice"),
        ({"on": "1900-01-01"}, "no election before 1900"),
        ({"polls": steady_polls(Crimson=0.4)}, "Name them alike"),
        ({"polls": POLLS.assign(sample_size=0)}, "number of people"),
        ({"interval": 80}, "fraction"),
        ({"draws": 0}, "whole number"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, message):
    with pytest.raises(InputError, match=message):
        forecast_shares(**{"results": RESULTS, "on": NEXT} | changes)
