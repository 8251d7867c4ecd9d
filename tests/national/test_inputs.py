"""Results and polls as strangers hand them over give the same forecast as tidy ones."""

import numpy as np
import pandas as pd
import pytest

from hustings import InputError, fit_stubborn, forecast_shares

DAYS = pd.to_datetime(["2010-05-06", "2015-05-07", "2019-12-12", "2024-07-04"])
RESULTS = pd.DataFrame({"Red": [0.29, 0.3, 0.32, 0.34], "Blue": [0.36, 0.37, 0.44, 0.24]}, DAYS)
SHARES = pd.DataFrame(
    {"Red": [0.24, 0.22], "Blue": [0.19, 0.21], "New": [0.25, 0.26]}, ["2026-08-03", "2026-08-17"]
)
POLLS = SHARES.assign(pollster=["A", "B"], sample_size=[200, 9000])


def forecast(results=RESULTS, polls=POLLS, on="2029-05-03"):
    return forecast_shares(results, on, polls, draws=50).draws


@pytest.mark.parametrize(
    "odd",
    [
        {"results": RESULTS * 100},
        {"polls": POLLS.assign(**SHARES * 100)},
        {"results": RESULTS[::-1], "polls": POLLS[::-1]},
        {"results": RESULTS.set_axis(DAYS.strftime("%d %B %Y")), "on": "May 3, 2029"},
        {"results": RESULTS.set_axis(DAYS.strftime("%Y-%m-%dT23:30-05:00"))},
        {"results": RESULTS.set_axis(DAYS.to_period("D"))},
        {
            "polls": POLLS.rename(
                columns={"Red": "red ", "pollster": "Pollster", "sample_size": "N"}
            )
        },
    ],
)
def test_another_way_of_saying_it_gives_the_same_forecast(odd):
    pd.testing.assert_frame_equal(forecast(**odd), forecast())


@pytest.mark.parametrize(
    "extra",
    [
        {"client": "A paper"},
        {"start": pd.Timestamp("2026-08-01")},
        {"online": [True, False]},
        {"lead": [0.01, -0.04]},
        {"undecided": 0.15},
        {"days_in_field": 3},
    ],
)
def test_a_column_of_the_polls_that_is_no_party_is_left_out(extra):
    with pytest.warns(UserWarning, match=f"polls: left out {next(iter(extra))}"):
        pd.testing.assert_frame_equal(forecast(polls=POLLS.assign(**extra)), forecast())


def test_turnout_is_no_party():
    with pytest.warns(UserWarning, match="results: left out Turnout"):
        pd.testing.assert_frame_equal(forecast(RESULTS.assign(Turnout=0.2)), forecast())


def test_parties_may_be_tuples():
    parties = pd.MultiIndex.from_tuples([("left", 1), ("right", 1), ("right", 2)])
    draws = forecast(RESULTS.set_axis(parties[:2], axis=1), SHARES.set_axis(parties, axis=1))
    assert list(draws) == list(parties)
    np.testing.assert_allclose(draws, forecast(polls=SHARES))


def test_the_papers_model_needs_only_years_and_takes_per_cents():
    tidy, odd = (
        fit_stubborn(RESULTS["Red"]),
        fit_stubborn(100 * RESULTS[["Red"]].set_axis(DAYS.year)),
    )
    assert (odd.s0, odd.s1, odd.forecast(2029)) == (tidy.s0, tidy.s1, tidy.forecast("2029-05-03"))


@pytest.mark.parametrize(
    ("odd", "message"),
    [
        ({"results": RESULTS.mul([1, 1, 100, 1], axis=0)}, "2019-12-12: Red is 32 .*throughout"),
        ({"results": RESULTS * 1e6}, "Red is 290000 .*per cents"),
        ({"results": RESULTS.set_axis(DAYS.year)}, "only years"),
        ({"results": RESULTS.set_axis(DAYS.strftime("%d/%m/%Y"))}, "'06/05/2010', which is not"),
        ({"polls": POLLS.assign(RED=0.1)}, "the column Red twice"),
        ({"polls": POLLS.assign(Red=["tbc", 0.2])}, "2026-08-03: Red is tbc"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(odd, message):
    with pytest.raises(InputError, match=message):
        forecast(**odd)
