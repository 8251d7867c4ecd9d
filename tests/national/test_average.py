import numpy as np
import pandas as pd
import pytest

from hustings.national.average import average_of, past_averages
from hustings.national.record import Record
from hustings.national.simulate import simulate_polls, simulate_results

LAST = pd.Series({"Red": 0.4, "Blue": 0.4, "Isles": 0.04, "Oth": 0.16})
RESULTS = simulate_results({"Red": 30, "Blue": 30}, 12)
POLLSTERS = pd.DataFrame(index=list("ABC"))


def polls(days, pollsters, **shares):
    dates = pd.Timestamp("2026-01-01") + pd.to_timedelta(days, "D")
    return pd.DataFrame(shares, dates).assign(pollster=list(pollsters), sample_size=np.nan)


def test_weight_halves_each_week_and_ends_after_four():
    found = average_of(polls([0, 21, 28], "ABC", Red=[0.9, 0.3, 0.6]), LAST)
    assert found.share["Red"].tolist() == pytest.approx([0.9, (0.9 / 8 + 0.3) / 1.125, 0.5])
    assert found.polls["Red"].tolist() == [1, 2, 2]


def test_a_pollster_counts_once_however_often_it_polls():
    found = average_of(polls([0] * 9, "A" * 8 + "B", Red=[0.5] * 8 + [0.3]), LAST)
    assert found.share["Red"].item() == pytest.approx(0.4)
    assert found.pollsters.item() == pytest.approx(2)


def test_a_new_party_keeps_its_line_and_an_unpolled_one_its_last_share():
    found = average_of(polls([0, 0], "AB", Red=0.3, Blue=0.4, New=[0.05, np.nan]), LAST)
    rows = found.rows(0.8).set_index("party")["share"]
    assert rows.to_dict() == pytest.approx({"Red": 0.3, "Blue": 0.4, "New": 0.05, "Oth": 0.25})
    drawn = found.draws(2000, seed=0).mean()
    assert drawn[["New", "Isles", "Oth"]].tolist() == pytest.approx([0.05, 0.04, 0.21], abs=1e-4)


def test_no_day_is_moved_by_what_came_after_it():
    every, day = simulate_polls(RESULTS, POLLSTERS), pd.Timestamp("2010-01-01")
    altered = every.assign(Red=every["Red"].where(every.index <= day, 0.1))
    usual, other = (
        pd.concat(each.rows(0.8) for each in past_averages(Record.of(*record))[0].values())
        for record in [(RESULTS, every), (pd.concat([RESULTS[:day], RESULTS[day:] / 2]), altered)]
    )
    pd.testing.assert_frame_equal(usual[usual["date"] <= day], other[other["date"] <= day])
    assert not usual.equals(other)


def test_past_misses_widen_the_interval_and_leave_the_average():
    sound = simulate_polls(RESULTS, POLLSTERS, shared_error=0)
    poor = sound.copy()
    poor.loc[: RESULTS.index[-2], ["Red", "Blue"]] += [0.06, -0.06]
    narrow, wide = (
        past_averages(Record.of(RESULTS, each))[0][RESULTS.index[-1]].rows(0.8)
        for each in (sound, poor)
    )
    assert narrow["share"].equals(wide["share"])
    assert (wide["share_upper"] - wide["share"] > 2 * (narrow["share_upper"] - wide["share"])).all()
