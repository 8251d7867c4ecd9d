"""The warehouse's national tables that follow the polls since each country's last election."""

import numpy as np
import pandas as pd

from hustings.core.cache import cached
from hustings.core.intervals import summarise
from hustings.national import backtest
from hustings.national.average import average_of
from hustings.national.forecast import Forecaster
from hustings.national.record import Record, records_of
from hustings.national.tables import (
    PUBLISHED_DRAWS,
    Options,
    Tables,
    joined,
    long_draws,
    next_election,
    stacked,
    target_tables,
)

_NO_POLLS = "The national forecasts use results alone: polls/ has no poll since the last election."


def outlook_tables(
    results: pd.DataFrame,
    polls: pd.DataFrame,
    replays: pd.DataFrame,
    home: pd.DataFrame,
    *,
    interval: float,
    seed: int,
) -> Tables:
    """For each country with `polls` since its last result. `past_tables` gives the `replays`."""
    made, options = {}, Options(interval, seed)
    notes = [_NO_POLLS] if polls.empty else []
    polled = results[results["country"].isin(polls["country"].unique())]
    for country, record in records_of(polled, polls).items():
        own = replays[replays["country"] == country]
        made[country] = tables = _average_tables(record, own, options)
        if record.results.empty:
            continue
        day = next_election(record, country, home)
        forecaster = Forecaster(*record.known_by(day, day), own)
        upcoming = options.forecast(forecaster, day)
        notes += [f"{country}: {note}" for note in upcoming.assumptions]
        if upcoming.withheld:
            continue
        # The newest poll is "now", so that the calendar cannot change a rebuild.
        first, latest = record.polls.index[[0, -1]]
        targets = target_tables(options.forecast(forecaster, latest), upcoming)
        quarters = pd.date_range(latest, day, freq="QE", inclusive="neither")
        path = [_path("ahead", [(forecaster, each) for each in quarters], options)]
        if months := list(pd.date_range(first, latest, freq="ME", inclusive="left")):
            path.insert(0, cached(_month_ends, record.until(months[-1]), own, months, options))
        tables |= {
            "draws": joined([tables["draws"], targets["draws"]]),
            "outlook": joined([*path, targets["outlook"]]),
            "forecasts": backtest.forecast_rows(upcoming.poll_age_days, upcoming),
            "pollsters": upcoming.pollster_effects.stack().dropna().rename("effect").reset_index(),
        }
    return stacked(made) | {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _average_tables(record: Record, replays: pd.DataFrame, options: Options) -> Tables:
    last = record.results.iloc[-1] if len(record.results) else pd.Series()
    average = average_of(record.polls, last, replays["miss_scale"].iloc[0] if len(replays) else 1)
    draws, day = long_draws(average.draws(PUBLISHED_DRAWS, options.seed)), record.polls.index[-1]
    return {
        "average": average.rows(options.interval),
        "draws": draws.assign(target="poll_average", date=day, latest_poll=day),
    }


def _month_ends(
    record: Record, replays: pd.DataFrame, days: list[pd.Timestamp], options: Options
) -> pd.DataFrame:
    points = [(Forecaster(*record.known_by(day, day), replays), day) for day in days]
    return _path("past", points, options)


def _path(
    target: str, points: list[tuple[Forecaster, pd.Timestamp]], options: Options
) -> pd.DataFrame:
    """The outlook on each of these days, for a fan chart."""
    rows = []
    for forecaster, day in points:
        drawn, _ = forecaster.draw(day, PUBLISHED_DRAWS, np.random.default_rng(options.seed))
        latest = forecaster.recent.index[-1]
        shares = summarise(drawn, "share", options.interval).values()
        rows += [
            (target, day, latest, (day - latest).days, *each)
            for each in zip(forecaster.results.columns, *shares, strict=True)
            if each[1] > 0
        ]
    about = ["target", "date", "latest_poll", "poll_age_days"]
    return pd.DataFrame(rows, columns=[*about, "party", "share", "share_lower", "share_upper"])
