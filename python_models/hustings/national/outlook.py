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
    made = {}
    notes = [_NO_POLLS] if polls.empty else []
    polled = results[results["country"].isin(polls["country"].unique())]
    for country, record in records_of(polled, polls).items():
        day, own = next_election(record, country, home), replays[replays["country"] == country]
        made[country], assumed = _country_tables(record, own, day, Options(interval, seed))
        notes += [f"{country}: {note}" for note in assumed]
    return stacked(made) | {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _country_tables(
    record: Record, replays: pd.DataFrame, day: pd.Timestamp, options: Options
) -> tuple[Tables, tuple[str, ...]]:
    # The newest poll is "now", so that the calendar cannot change a rebuild.
    first, latest = record.polls.index[[0, -1]]
    scale = replays["miss_scale"].iloc[0] if len(replays) else 1
    average = average_of(record.polls, record.results.iloc[-1], scale)
    drawn = long_draws(average.draws(PUBLISHED_DRAWS, options.seed))
    drawn = drawn.assign(target="poll_average", date=latest, latest_poll=latest)
    tables = {"average": average.rows(options.interval), "draws": drawn}
    forecaster = Forecaster(*record.known_by(day, day), replays)
    upcoming = options.forecast(forecaster, day)
    if upcoming.withheld:
        return tables, ()
    targets = target_tables(options.forecast(forecaster, latest), upcoming)
    path = [targets["outlook"]]
    if len(months := pd.date_range(first, latest, freq="ME", inclusive="left")):
        known = record.until(months[-1])
        path.append(cached(_month_ends, known, replays, list(months), options))
    quarters = pd.date_range(latest, day, freq="QE", inclusive="neither")
    path.append(_path("ahead", [(forecaster, each) for each in quarters], options))
    return tables | {
        "draws": joined([drawn, targets["draws"]]),
        "outlook": joined(path),
        "forecasts": backtest.forecast_rows(upcoming.poll_age_days, upcoming),
        "pollsters": upcoming.pollster_effects.stack().dropna().rename("effect").reset_index(),
    }, upcoming.assumptions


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
