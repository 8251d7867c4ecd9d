import shutil

import pandas as pd
import pytest

from hustings import InputError
from hustings.core import cache
from hustings.national.blend import COLUMNS
from hustings.national.forecast import Forecaster, forecast_from
from hustings.national.outlook import outlook_tables
from hustings.national.record import Record
from hustings.national.simulate import simulate_polls, simulate_results
from hustings.national.tables import past_tables
from hustings.sample.polls import LAST_OPINION, LEANS
from hustings.warehouse.changes import find_changes
from hustings.warehouse.quality import check_tables
from tests.shared_data import ROOT
from tests.warehouse.test_reading import republish

RESULTS = simulate_results({"Red": 30, "Blue": 30}, 5).rename_axis("election_date")
POLLS = simulate_polls(RESULTS, pd.DataFrame(index=["A", "B"]), every_days=60)
HORIZONS = [180]


def tables(results=RESULTS, polls=POLLS, next_election=None, horizons=HORIZONS, past=None):
    """The parts of the two steps. Given the `past` ones, only the second is run."""
    long_results = results.reset_index().melt("election_date", var_name="party", value_name="share")
    long_polls = (
        polls.reset_index(names="end_date")
        .reset_index(names="poll_id")
        .melt(
            ["poll_id", "end_date", "pollster", "sample_size"], var_name="party", value_name="share"
        )
        .dropna()
        .assign(country="X")
    )
    long_results = long_results.dropna().assign(country="X")
    is_current = long_polls["end_date"] > results.index[-1]
    home = pd.DataFrame({"country": ["X"], "wider_country": None, "next_election": next_election})
    options = {"interval": 0.8, "seed": 0}
    past = past or past_tables(
        long_results, long_polls[~is_current], home, horizons=horizons, **options
    )
    replays = past.get(
        "replays", pd.DataFrame(columns=["country", "horizon", *COLUMNS], dtype=float)
    )
    return past, outlook_tables(long_results, long_polls[is_current], replays, home, **options)


def poll(days, **more):
    return POLLS.tail(1).set_axis([RESULTS.index[-1] + pd.Timedelta(days=days)]).assign(**more)


def test_no_backtest_changes_when_the_future_does():
    day = RESULTS.index[3]
    results, polls = RESULTS.copy(), POLLS.copy()
    results.loc[day:] = [0.001, 0.9]
    polls.loc[day - pd.Timedelta(days=179) :, ["Red", "Blue"]] = [0.1, 0.9]
    usual, altered = tables()[0], tables(results, polls)[0]
    for part in ("forecasts", "estimates", "posteriors"):
        early, same = (
            each[part]
            .query("election_date <= @day", local_dict={"day": day})
            .reset_index(drop=True)
            for each in (usual, altered)
        )
        assert len(early) >= 4
        pd.testing.assert_frame_equal(early, same)
        assert not usual[part].equals(altered[part])


def test_a_new_poll_refits_no_backtest_and_no_past_forecast(tmp_path, monkeypatch):
    polls = pd.concat([poll(10), poll(50), poll(100), POLLS[POLLS.index <= RESULTS.index[-1]]])
    # At the top, so that every id shifts, and with a party that no other poll names.
    more = pd.concat([poll(101, Gold=0.01), polls])
    same, afresh = tables(polls=more)
    monkeypatch.setattr(cache, "_folder", tmp_path)
    past, _ = tables(polls=polls)
    days, draw = [], Forecaster.draw
    monkeypatch.setattr(Forecaster, "draw", lambda *a: days.append(a[1]) or draw(*a))
    _, updated = tables(polls=more, past=past)
    assert min(days) == more.index[0]
    assert (updated["outlook"]["target"] == "past").any()
    for name, table in afresh.items():
        pd.testing.assert_frame_equal(updated[name], table)
    for name, table in same.items():
        pd.testing.assert_frame_equal(past[name], table)


def test_the_replays_hold_all_that_the_old_polls_would_say():
    polls = pd.concat([POLLS, poll(100)]).eval("Red = Red - 0.04")
    outlook = tables(polls=polls)[1]["outlook"].query("target in ('current', 'next_election')")
    for day, rows in outlook.groupby("date"):
        whole = forecast_from(Record.of(RESULTS[["Blue", "Red"]], polls), day, draws=2000).summary
        pd.testing.assert_frame_equal(rows.set_index("party").loc[whole.index, list(whole)], whole)


def test_one_election_and_no_polls_still_give_an_outlook():
    past, now = tables(RESULTS.tail(1), POLLS.head(0))
    assert set(past["outlook"]["date"].astype(str)) == {"2024-06-02", "2028-06-01"}
    assert "polls/" in now["notes"]["note"].item()


def test_the_first_polls_of_all_give_an_average():
    _, now = tables(RESULTS.tail(1), poll(10))
    assert now["average"].set_index("party")["share"].to_dict() == poll(10).iloc[0, :2].to_dict()


def test_polls_with_no_results_still_give_an_average():
    rows = pd.DataFrame({"party": ["Red", "Blue"], "share": [0.5, 0.4], "end_date": POLLS.index[0]})
    rows = rows.assign(country="X", poll_id="a", pollster="A", sample_size=None)
    none = pd.DataFrame(columns=["country", "election_date", "party", "share"])
    made = outlook_tables(none, rows, none, none, interval=0.8, seed=0)
    for table in (made["average"], made["draws"]):
        means = table.groupby("party")["share"].mean()
        assert means.to_dict() == pytest.approx({"Red": 0.5, "Blue": 0.4}, abs=1e-4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"next_election": "2020-01-01"}, "run to 2024-06-01. Set a later date"),
        ({"next_election": "soon"}, "next_election holds 'soon'"),
        ({"horizons": [-1]}, "poll_horizons"),
        ({"horizons": 180}, "poll_horizons"),
    ],
)
def test_bad_vars_are_refused(changes, message):
    with pytest.raises(InputError, match=message):
        tables(**changes)


BAD_ROWS = {
    "national_results": {"file": "f", "country": "X", "election_date": "2024", "party": "Red"}
    | {"share": -0.1, "total": 1.5, "repeated_rows": 1, "disagreement": 0.01},
    "national_polls": {"poll_id": "f:2", "party": "Red", "share": 1.05, "sample_size": 0}
    | {"start_date": pd.Timestamp("2024-02-01"), "end_date": pd.Timestamp("2024-01-01")},
}


@pytest.mark.parametrize("name", BAD_ROWS)
def test_every_check_can_fail(name):
    suites = {name: ROOT / "expectations" / f"{name}.json"}
    checks = check_tables({name: pd.DataFrame([BAD_ROWS[name]])}, suites)["checks"]
    assert list(checks["status"]) == ["failed"] * (4 if name == "national_results" else 3)
    assert checks["detail"].str.contains("Red").all()


def test_the_sample_gives_the_papers_errors(sample):
    errors = sample.sql(
        """select party, round(100 * avg(rounded_error), 2) from national_forecast_scores
        where method = 'stubborn' and party != 'Liberal Democrat' and country in ('UK', 'US')
            and year(election_date) between if(country = 'UK', 1964, 1940) and 2019
        group by party"""
    )
    expected = {"Conservative": 4.63, "Labour": 5.23, "Republican": 4.83, "Democrat": 4.27}
    assert dict(errors.fetchall()) == expected


def test_simulated_polls_serve_only_the_simulated_country(sample):
    assert sample.sql("select distinct country from national_polls").fetchall() == [("GB",)]
    flags = sample.sql("select distinct country, is_simulated from national_results").fetchall()
    assert sorted(flags) == [("GB", True), ("UK", False), ("US", False)]


def test_the_samples_opinion_and_leans_are_recovered(sample):
    query = "select party, share from national_outlook where country = 'GB' and target = 'current'"
    current = dict(sample.sql(query).fetchall())
    effects = sample.sql("from pollster_effects").df().set_index(["pollster", "party"])["effect"]
    for party in LEANS:
        assert current[party] == pytest.approx(LAST_OPINION[party] / 100, abs=0.03)
    assert (effects - LEANS.stack().rename_axis(effects.index.names)).abs().max() < 0.008


@pytest.mark.parametrize("warehouse", ["sample", "real"])
def test_britains_draws_are_whole_votes(request, warehouse):
    draws = request.getfixturevalue(warehouse).sql("from national_draws where country = 'GB'").df()
    new = {"RB"} if warehouse == "real" else set()
    assert set(draws["party"]) == {"Lab", "Con", "LD", "Grn", "Ref", "SNP", "PC", "Oth"} | new
    assert set(draws["target"]) == {"poll_average", "current", "next_election"}
    assert draws.groupby(["target", "draw"])["share"].sum().sub(1).abs().max() < 1e-9


@pytest.mark.parametrize("warehouse", ["sample", "real"])
def test_the_average_is_that_of_the_polls_and_its_draws_agree(request, warehouse):
    found = (
        request.getfixturevalue(warehouse)
        .sql("""
        with drawn as (
            select country, date, party, avg(share) as drawn from national_draws
            where country = 'GB' and target = 'poll_average' group by all
        )
        select drawn, average.share, avg(polls.share) as plain
        from drawn join poll_average as average using (country, date, party)
        join national_polls as polls using (country, party)
        where end_date > date - 28 group by party, drawn, average.share
    """)
        .df()
    )
    assert len(found) >= 7
    assert (found["drawn"] - found["share"]).abs().max() < 1e-4
    assert (found["plain"] - found["share"]).abs().max() < 0.01


def test_what_moved_in_the_sample_leads_with_the_average(sample_folder, tmp_path):
    shutil.copy(sample_folder / "hustings.duckdb", tmp_path)
    republish(tmp_path, "update poll_average set share = share + 0.01 where party = 'Lab'")
    assert ": poll average (%) Lab, GB +1.0;" in find_changes(tmp_path).summary


def test_real_forecasts_use_no_poll_after_their_cut_off_and_beat_the_paper(real):
    late = real.sql("from national_forecasts where latest_poll > election_date - days_before")
    assert late.fetchall() == []
    blends = real.sql("from national_accuracy where method = 'blend'").df()
    assert set(blends["country"]) == {"GB", "UK", "US"}
    assert (blends["error"] < blends["stubborn_error"]).all()
    assert list(blends["is_retrospective"]) == list(blends["country"] == "US")


def test_each_real_poll_since_the_last_election_counts_once(real):
    counts = real.sql(
        """select count(distinct poll_id), max(end_date)::varchar from national_polls
        where country = 'GB' and end_date > '2024-07-04'"""
    )
    assert counts.fetchall() == [(608, "2026-11-06")]
