"""Every kind of result keeps one contract, and one rule withholds any of them."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

import hustings
from hustings.archetypes import simulate_mixtures
from hustings.core.diagnostics import diagnostics
from hustings.core.result import Result
from hustings.flows.simulate import simulate_linear
from hustings.national.simulate import simulate_results
from hustings.national.tables import past_tables
from hustings.reading.account import Reading
from hustings.seats.priors import DEFAULT_MODEL
from tests.seats.worlds import TARGET, last_result

AREAS = simulate_linear(30, ["Red", "Blue", "<b>Gold", "DNV"], seed=1)
HISTORY = simulate_results({"Red": 30, "Blue": 20}, 8)
CENSUS = simulate_mixtures(areas=40, k=3, variables=6).census
SEATS = last_result(40)
# The same result at forty elections: no setting of the voter model is that still.
FROZEN = pd.DataFrame({"Red": 0.4, "Blue": 0.4}, simulate_results({"Red": 30}, 40).index)
NEXT = "2028-06-01"


def wild_errors():
    errors = {name: {**each, "log_size": 0.0} for name, each in DEFAULT_MODEL.errors.items()}
    return replace(DEFAULT_MODEL, errors=errors)


def on_a_line():
    weights = np.linspace(0, 1, 40)[:, None]
    return pd.DataFrame(weights * [10, 50, 30, 5] + (1 - weights) * [40, 20, 35, 9])


SOUND = {
    "flows": lambda: hustings.fit_flows(AREAS.before, AREAS.after),
    "stubborn": lambda: hustings.fit_stubborn(HISTORY["Red"]),
    "forecast": lambda: hustings.forecast_shares(HISTORY, NEXT),
    "archetypes": lambda: hustings.fit_archetypes(CENSUS, 3, resamples=20),
    "seats": lambda: hustings.project_seats(SEATS, TARGET, simulations=500),
}
UNSOUND = {
    "ESS is": lambda: hustings.fit_flows(AREAS.before, AREAS.after, "baseline", draws=4),
    "far steadier": lambda: hustings.forecast_shares(FROZEN, NEXT),
    "blend of the others": lambda: hustings.fit_archetypes(on_a_line(), 4, resamples=20),
    "20 distinct draws": lambda: hustings.project_seats(
        SEATS[["Red", "Blue"]], hustings.forecast_shares(HISTORY, NEXT, draws=20), simulations=500
    ),
    "miss the vote": lambda: hustings.project_seats(
        SEATS, TARGET, model=wild_errors(), simulations=500
    ),
}


@cache
def fitted(name):
    return SOUND[name]()


@pytest.fixture(params=SOUND)
def result(request):
    return fitted(request.param)


def test_the_samples_are_draws_of_the_summary(result):
    summary, samples = result.summary, result.samples
    assert samples.index.name == "draw" and len(samples) >= 20
    assert samples.columns.equals(summary.index)
    gaps = (samples.mean() - summary[result.measure]).abs()
    assert (gaps <= 2 * samples.std() + 1e-9).all() and samples.std().max() > 0


def test_the_diagnostics_are_one_row_of_one_shape(result):
    assert isinstance(result, Result)
    pd.testing.assert_series_equal(result.diagnostics.dtypes, diagnostics("any").dtypes)
    assert result.diagnostics["passed"].tolist() == [True]
    assert result.withheld is None and result.require_sound() is result


def test_the_display_has_the_title_and_every_note(result):
    assert isinstance(result.notes, tuple)
    assert all(text in repr(result) for text in (result.title, *result.notes))
    assert "<table" in result._repr_html_() and "<b>Gold" not in result._repr_html_()
    assert "vega-lite" in result.plot().to_dict()["$schema"]


def test_each_says_how_its_tables_were_read(result):
    assert isinstance(result.reading, tuple) and result.reading
    assert all(isinstance(each, Reading) for each in result.reading)


@pytest.mark.parametrize("fault", UNSOUND)
def test_a_fit_that_fails_is_announced_and_shows_no_figures(fault):
    with pytest.warns(UserWarning, match=f"withheld.*{fault}"):
        result = UNSOUND[fault]()
    assert result.diagnostics["passed"].tolist() == [False] and fault in result.withheld
    read = [line for each in result.reading for line in repr(each).splitlines()]
    assert set(repr(result).splitlines()) <= {result.title, *read, *result.notes}
    assert fault in result.notes[-1] and result.notes[-1] in repr(result)
    assert "<table" not in result._repr_html_()
    with pytest.raises(hustings.InputError, match=fault):
        result.require_sound()


def test_a_withheld_forecast_is_in_no_table_but_the_diagnostics():
    results = FROZEN.tail(22).rename_axis("election_date").reset_index()
    results = results.melt("election_date", var_name="party", value_name="share")
    polls = ["country", "poll_id", "end_date", "pollster", "sample_size", "party", "share"]
    no_polls = pd.DataFrame(columns=polls).astype({"end_date": "datetime64[us]"})
    home = pd.DataFrame({"country": ["X"], "wider_country": None, "next_election": None})
    tables = past_tables(
        results.assign(country="X"), no_polls, home, horizons=[], interval=0.8, seed=0
    )
    assert not tables["diagnostics"]["passed"].any()
    assert not {"outlook", "draws"} & set(tables)
    backtests = tables["diagnostics"]["fit"].str.extract(r"backtest of (.*)")[0].dropna()
    published = tables["forecasts"].query("method == 'fundamentals'")["election_date"]
    assert len(backtests) and len(published) and not published.astype(str).isin(backtests).any()


def test_very_steady_results_are_fitted_once_the_sample_is_moved():
    steady = FROZEN.tail(12) + np.random.default_rng(0).normal(0, 0.004, (12, 2))
    found = hustings.forecast_shares(steady, NEXT).diagnostics.iloc[0]
    assert found["passed"] and found["attempts"] > 1


def test_a_withheld_forecast_does_not_feed_the_seats():
    with pytest.warns(UserWarning, match="withheld"):
        forecast = hustings.forecast_shares(FROZEN, NEXT)
    with pytest.raises(hustings.InputError, match="withheld"):
        hustings.project_seats(SEATS[["Red", "Blue"]], forecast)


@pytest.mark.parametrize("landslide", [{"Red": 95}, {"Red": 1, "Blue": 80}])
def test_a_landslide_is_no_fault(landslide):
    assert not hustings.project_seats(SEATS, landslide, simulations=500).withheld
