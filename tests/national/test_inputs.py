"""Results and polls as strangers hand them over give the same forecast as tidy ones."""

import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest

from hustings import InputError, fit_stubborn, forecast_shares

DAYS = pd.to_datetime(["2010-05-06", "2015-05-07", "2019-12-12", "2024-07-04"])
RESULTS = pd.DataFrame({"Red": [0.29, 0.3, 0.32, 0.34], "Blue": [0.36, 0.37, 0.44, 0.24]}, DAYS)
WEEKS = pd.date_range("2026-01-14", periods=12, freq="7D")
NOISE = np.random.default_rng(0).integers(-2, 3, (len(WEEKS), 3))
SHARES = pd.DataFrame(np.add([26, 19, 23], NOISE) / 100, WEEKS, ["Red", "Blue", "Teal"])
POLLS = SHARES.assign(pollster=list("ABC") * 4, sample_size=[200, 9000] * 6)
PER_CENTS = POLLS.assign(**(100 * SHARES).round())
LONG = PER_CENTS.reset_index(names="Datum").melt(["Datum", "pollster", "sample_size"])
TOP = np.sort(100 * SHARES, axis=1).round()


def fit(results=RESULTS, polls=POLLS, on="2029-05-03"):
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        found = forecast_shares(results, on, polls, draws=50)
    return found, "\n".join(str(each.message) for each in raised)


def forecast(**changes):
    return fit(**changes)[0].draws


def with_cell(value, party="Red", row=-1, polls=PER_CENTS):
    changed = polls.copy()
    changed.iloc[row, changed.columns.get_loc(party)] = value
    return changed


CLEAN = forecast()
SAME = {
    "per cents": {"results": RESULTS * 100, "polls": PER_CENTS},
    "latest first": {"results": RESULTS[::-1], "polls": POLLS[::-1]},
    "words": {"results": RESULTS.set_axis(DAYS.strftime("%d %B %Y")), "on": "May 3, 2029"},
    "times": {"results": RESULTS.set_axis(DAYS.strftime("%Y-%m-%dT23:30-05:00"))},
    "periods": {"results": RESULTS.set_axis(DAYS.to_period("D"))},
    "across the top": {"results": RESULTS.T},
    "case": {"polls": POLLS.set_axis(["red ", "BLUE", "Teal", "Pollster", "N"], axis=1)},
    "full names": {"polls": POLLS.rename(columns={"Red": "The Red Party", "Blue": "Blues"})},
    "dates in a column": {"polls": POLLS.reset_index(names="Keltezés").iloc[:, ::-1]},
    "ranges": {
        "polls": POLLS.set_axis(
            [f"{day - pd.Timedelta(days=5):%d %b}\u2013{day:%d %b %Y}" for day in WEEKS]
        )
    },
    "changes": {"polls": PER_CENTS.assign(Red=PER_CENTS["Red"].map("{:.0f} (+1)".format))},
    "long": {"polls": LONG, "results": RESULTS.stack()},
    "Polars": {"polls": pl.from_pandas(LONG), "results": pl.from_pandas(RESULTS.reset_index())},
    "text": {"polls": PER_CENTS.assign(Red=PER_CENTS["Red"].map("{:.0f},0 %[a]".format))},
}


@pytest.mark.parametrize("odd", SAME)
def test_another_way_of_saying_it_gives_the_same_forecast(odd):
    draws = forecast(**SAME[odd])[list(CLEAN)]
    pd.testing.assert_frame_equal(draws, CLEAN, atol=0.02)
    pd.testing.assert_series_equal(draws.mean(), CLEAN.mean(), atol=2e-3)


def test_a_tidy_table_is_recorded_without_a_warning():
    found, warned = fit()
    assert not warned
    assert str(found.reading[1]).startswith("polls: 12 polls; mean fractions: Red 0.2")


@pytest.mark.parametrize(
    "extra",
    [
        {"client": "A paper"},
        {"online": [True, False] * 6},
        {"Not sure": 15},
        {"DK": 15},
        {"MoE": 2.5},
        {"±": 2.5},
        {"Hiba": "±2.5 pp"},
        {"days_in_field": 3},
        {"Others": 9},
        # These have names that mean nothing to the reader.
        {"Sorszám": range(1, 13)},
        {"Hét": WEEKS.isocalendar()["week"]},
        {"Előny": TOP[:, -1] - TOP[:, -2]},
        {"Változás": [1, -2, 0, -3] * 3},
        {"Kormány": PER_CENTS["Red"] + PER_CENTS["Teal"]},
        {"Mind": TOP.sum(axis=1)},
        {"Total": 99},
        {"Gesamt": 100},
        {"Azonosító": range(70_001, 70_013)},
    ],
    ids=lambda extra: next(iter(extra)),
)
def test_a_column_of_the_polls_that_is_no_party_is_left_out(extra):
    found, warned = fit(polls=PER_CENTS.assign(**extra))
    assert f"polls: left out the column {next(iter(extra))} (" in warned
    pd.testing.assert_frame_equal(found.draws, CLEAN)


def test_an_id_does_not_turn_fractions_into_per_cents():
    pd.testing.assert_frame_equal(forecast(polls=POLLS.assign(Cég=[1, 2, 3] * 4)), CLEAN)


@pytest.mark.parametrize(
    "name", ["Majority", "Voters", "National", "DK", "ANO", "Razem", "Country"]
)
def test_a_party_may_have_the_name_of_something_else(name):
    results, polls = (table.rename(columns={"Blue": name}) for table in (RESULTS, POLLS))
    np.testing.assert_allclose(forecast(results=results, polls=polls), CLEAN)


@pytest.mark.parametrize(
    "extra", [{"Turnout": 0.2}, {"Majority": (RESULTS["Red"] - RESULTS["Blue"]).abs()}]
)
def test_a_column_of_the_results_that_is_no_party_is_left_out(extra):
    found, warned = fit(RESULTS.assign(**extra))
    assert f"results: left out the column {next(iter(extra))}" in warned
    pd.testing.assert_frame_equal(found.draws, CLEAN)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"Red": 2.6}, "Red is 2.6%, and about 2"),
        ({"Red": 0}, "Red is 0%"),
        ({"Red": 62}, "Red is 62%"),
        ({"Red": 260}, "Red is 260, among per cents"),
        ({"Red": 0.26, "Blue": 0.19, "Teal": 0.23}, "Red is 0.26, among per cents"),
        ({"Red": 60, "Blue": 9, "Teal": 5, "state": "Northmarch"}, "of Northmarch, not the nation"),
        ({"Red": 60, "Blue": 9, "Teal": 5, "Terület": "Észak"}, "of Észak, not the nation"),
        ({"pollster": "Polling average"}, "a total or average"),
        ({"pollster": "2026 general election"}, "an election's result"),
        ({"day": "2062-04-02"}, "in the future"),
        (PER_CENTS.iloc[-1].to_dict() | {"day": WEEKS[-1]}, "the same poll again"),
    ],
)
def test_a_row_that_is_no_sound_poll_is_named_and_moves_nothing(row, reason):
    cells = {"Red": 26, "Blue": 19, "Teal": 23, "pollster": "A", "day": "2026-04-02"} | row
    extra = pd.DataFrame([cells], pd.to_datetime([cells["day"]])).drop(columns="day")
    found, warned = fit(polls=pd.concat([PER_CENTS, extra]))
    assert reason in warned and reason in found.reading[1].left_out["reason"].item()
    pd.testing.assert_frame_equal(found.draws, CLEAN)


@pytest.mark.parametrize("code", [-1, -99, 99, 999])
def test_a_code_for_a_missing_figure_is_a_blank(code):
    found, warned = fit(polls=with_cell(code))
    assert f"Red in row 2026-04-01 ({code} means missing)" in warned
    pd.testing.assert_frame_equal(found.draws, forecast(polls=with_cell(np.nan)))


@pytest.mark.parametrize(
    "shifted",
    [
        with_cell(40, "Blue", polls=with_cell(5)),
        with_cell(4).assign(Gold=[np.nan] * 11 + [21]),
        with_cell(4, row=slice(-3, None)),
    ],
    ids=["to a rival", "to a new party", "in several polls"],
)
def test_a_real_sudden_shift_is_kept(shifted):
    found, _ = fit(polls=shifted)
    assert len(found.polls) == len(WEEKS)
    assert found.draws["Red"].mean() < CLEAN["Red"].mean() - 0.02


def test_a_party_under_two_names_is_not_counted_twice():
    found, warned = fit(polls=POLLS.rename(columns={"Red": "Crimson"}))
    assert "No poll since the last election names Red, but they name Crimson" in warned
    shares = found.summary["share"]
    assert shares["Red"] == 0 and shares["Crimson"] == pytest.approx(0.26, abs=0.02)


def test_a_party_that_the_polls_only_leave_out_is_still_forecast():
    found, warned = fit(RESULTS.assign(Gold=0.07))
    assert "Gold is given what the polls leave" in warned
    assert found.summary.loc["Gold", "share"] > 0.04


def test_parties_may_be_tuples():
    parties = pd.MultiIndex.from_tuples([("left", 1), ("right", 1), ("right", 2)])
    results, polls = RESULTS.set_axis(parties[:2], axis=1), SHARES.set_axis(parties, axis=1)
    draws = forecast(results=results, polls=polls)
    assert list(draws) == list(parties)
    np.testing.assert_allclose(draws, forecast(polls=SHARES))


@pytest.mark.filterwarnings("ignore:history")
def test_the_papers_model_needs_only_years_and_takes_per_cents():
    tidy = fit_stubborn(RESULTS["Red"])
    odd = fit_stubborn(pl.DataFrame({"Jahr": DAYS.year, "Red": 100 * RESULTS["Red"]}))
    assert (odd.s0, odd.s1, odd.forecast(2029)) == (tidy.s0, tidy.s1, tidy.forecast("2029-05-03"))
    assert len(odd.before("2024-07-04").support) == len(tidy.before(2024).support) == 3
    with pytest.raises(InputError, match="later date"):
        odd.forecast("2024-07-04")


def test_one_series_is_a_party_whatever_it_is_called():
    assert list(fit_stubborn(RESULTS["Red"].rename("Total")).support) == [29, 30, 32, 34]


def test_a_small_partys_per_cents_may_pass_below_one():
    fitted = fit_stubborn(pd.Series([0.8, 3.1, 0.9, 6.2], DAYS))
    assert list(fitted.support) == [1, 3, 1, 6] and fitted.reading[0].units == "per cents"


@pytest.mark.parametrize(
    ("days", "on"), [(DAYS.year, "2024-07-04"), (DAYS.year, 2024), (DAYS, 2024), (DAYS, "Jul 2024")]
)
def test_a_result_never_forecasts_itself(days, on):
    assert len(fit(RESULTS.set_axis(days), None, on)[0].results) == 3


def test_a_forecast_for_a_year_uses_that_years_polls():
    found, warned = fit(on=2026)
    assert found.latest_poll == WEEKS[-1] and "the forecast is for 2026-12-31" in warned


@pytest.mark.parametrize(
    ("odd", "message"),
    [
        ({"results": RESULTS.mul([1, 1, 100, 1], axis=0)}, "2019-12-12: Red is 32. .*throughout"),
        ({"results": RESULTS.mul([100, 100, 100, 1], axis=0)}, "2024-07-04: Red is 0.34. "),
        ({"results": RESULTS * 1e6}, "Red is 290000 .*per cents"),
        ({"results": with_cell(0.034, polls=RESULTS)}, "2024-07-04: Red is 0.034, a tenth"),
        ({"results": RESULTS.set_axis([2010, 2015, 2019, 2026])}, "only years"),
        ({"results": RESULTS.set_axis(DAYS.strftime("%d/%m/%Y"))}, "day or month first"),
        ({"polls": PER_CENTS.assign(Gold=120 - TOP.sum(axis=1))}, "its shares sum to 120%"),
        ({"polls": POLLS.assign(RED=0.1)}, "the column Red twice"),
        ({"polls": POLLS.assign(Red=["tbc"] + [0.2] * 11)}, '2026-01-14: Red is "tbc"'),
        ({"polls": POLLS.assign(region=["North", "South"] * 6)}, "rows for North, South"),
        ({"polls": POLLS.set_axis(WEEKS.strftime("%d %b"))}, "has no year"),
        (
            {"polls": LONG.rename(columns={"variable": "party", "value": "a"}).assign(b=1)},
            "right one share",
        ),
    ],
)
def test_what_could_be_read_two_ways_is_refused(odd, message):
    with pytest.raises(InputError, match=message):
        forecast(**odd)
