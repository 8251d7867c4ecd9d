"""The warehouse's national tables that no new poll can change: backtests, past averages, and the
outlook from results alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from hustings.core.cache import run_all
from hustings.core.errors import InputError
from hustings.national import backtest
from hustings.national.average import past_averages
from hustings.national.forecast import Forecaster, ShareForecast
from hustings.national.record import Record, records_of
from hustings.national.stubborn import StubbornFit
from hustings.reading.dates import as_day

PUBLISHED_DRAWS = 2_000
FEWER_DRAWS = 500  # of past elections, and of countries with neither seats nor polls
USUAL_TERM = pd.Timedelta(days=1461)
Tables = dict[str, pd.DataFrame]


@dataclass(frozen=True)
class Options:
    interval: float
    seed: int

    def forecast(self, forecaster: Forecaster, day: pd.Timestamp) -> ShareForecast:
        return forecaster.forecast(day, self.interval, PUBLISHED_DRAWS, self.seed)


def past_tables(
    results: pd.DataFrame,
    polls: pd.DataFrame,
    home: pd.DataFrame,
    *,
    horizons: list[int],
    interval: float,
    seed: int,
) -> Tables:
    """From long tables of each country's results, and of its polls up to the last of them.

    `home` is a row: the `country` of the seats, any `wider_country`, and their `next_election`.
    """
    if not isinstance(horizons, list) or not all(isinstance(d, int) and d > 0 for d in horizons):
        raise InputError(f"poll_horizons is {horizons}. Give days before, such as [1, 180].")
    records, options = records_of(results, polls), Options(interval, seed)
    jobs = [
        (r, next_election(r, country, home), sorted(set(horizons)), options)
        for country, r in records.items()
    ]
    made = dict(zip(records, run_all(_country_tables, jobs), strict=True))
    for country, tables in made.items():
        checks = tables["diagnostics"]
        checks["fit"] = f"Stubborn shares and clock, {country}" + checks["fit"]
        if country != home["country"].item():
            del tables["past_draws"]
            if "draws" in tables:
                tables["draws"] = tables["draws"].query(f"draw < {FEWER_DRAWS}")
    return stacked(made)


def next_election(record: Record, country: str, home: pd.DataFrame) -> pd.Timestamp:
    """The date given, or else a usual term after the last election, and after the last poll."""
    elections, given = record.results.index, home["next_election"].item()
    latest = elections.append(record.polls.index).max()
    if pd.isna(given) or country not in home[["country", "wider_country"]].iloc[0].tolist():
        term = elections.diff()[1:][-5:].median() if len(elections) > 1 else USUAL_TERM
        return max((elections[-1] + term).normalize(), latest + pd.Timedelta(days=1))
    day = as_day(given, "next_election")
    if day <= latest:
        raise InputError(
            f"next_election is {day:%Y-%m-%d}, but {country}'s results and polls run to "
            f"{latest:%Y-%m-%d}. Set a later date: --vars 'next_election: {latest.year + 4}-05-01'."
        )
    return day


def target_tables(now: ShareForecast, upcoming: ShareForecast) -> Tables:
    outlook, draws = [], []
    for target, forecast in {"current": now, "next_election": upcoming}.items():
        about = {"target": target, "date": forecast.on, **backtest.poll_age(forecast)}
        rows = backtest.standing(forecast)
        outlook.append(rows.reset_index().assign(**about))
        draws.append(long_draws(forecast.draws[rows.index]).assign(**about))
    return {"outlook": joined(outlook), "draws": joined(draws)}


def long_draws(draws: pd.DataFrame) -> pd.DataFrame:
    return draws.reset_index().melt("draw", var_name="party", value_name="share")


def stacked(by_country: dict[str, Tables]) -> Tables:
    parts = defaultdict(list)
    for country, tables in by_country.items():
        for name, table in tables.items():
            parts[name].append(table.assign(country=country))
    return {name: table for name, each in parts.items() if len(table := joined(each))}


def joined(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """With a type for the columns that some, or all, leave empty."""
    types = {"latest_poll": "datetime64[us]", "poll_age_days": "Int64", "days_before": "Int64"}
    rows = pd.concat(
        [table for table in tables if len(table)] or [pd.DataFrame()], ignore_index=True
    )
    return rows.assign(**{name: rows[name].astype(types[name]) for name in types if name in rows})


def _country_tables(
    record: Record, day: pd.Timestamp, horizons: Sequence[int], options: Options
) -> Tables:
    forecaster = Forecaster(*record.known_by(day, day))
    upcoming = options.forecast(forecaster, day)
    past = list(
        backtest.walk_forward(record, horizons, options.interval, PUBLISHED_DRAWS, options.seed)
    )
    # Polls play no part in the diagnostics, so an election's forecasts stand or fall together.
    failed = [
        each.diagnostics.assign(fit=f", backtest of {each.on:%Y-%m-%d}")
        for days, each in past
        if days is None and each.withheld
    ]
    sound = [(days, each) for days, each in [*past, (None, upcoming)] if not each.withheld]
    fits = list(backtest.stubborn_fits(record.results, day))
    paper = backtest.stubborn_rows(fits, options.interval)
    averages, scale = past_averages(record)
    tables = {
        "diagnostics": pd.concat([*failed, upcoming.diagnostics.assign(fit="")]),
        "forecasts": joined(
            [*(backtest.forecast_rows(*each) for each in sound), paper.assign(method="stubborn")]
        ),
        "posteriors": joined(_posterior(each) for days, each in sound if days is None),
        "estimates": paper,
        "distributions": joined(_distribution(fit, day) for on, fit in fits if on == day),
        "average": joined(each.rows(options.interval) for each in averages.values()),
        "past_draws": joined(
            long_draws(each.draws(FEWER_DRAWS, options.seed)).assign(
                election_date=on, latest_poll=each.share.index[-1]
            )
            for on, each in averages.items()
            if len(each.last)
        ),
        "replays": forecaster.replays().assign(miss_scale=scale),
    }
    if upcoming.withheld:
        return tables
    now = options.forecast(forecaster, record.results.index[-1] + pd.Timedelta(days=1))
    return tables | target_tables(now, upcoming)


def _distribution(fit: StubbornFit, day: pd.Timestamp) -> pd.DataFrame:
    table = pd.DataFrame({"probability": fit.distribution(day), "stationary": fit.stationary})
    return table.reset_index().assign(party=fit.support.name, election_date=day)


def _posterior(forecast: ShareForecast) -> pd.DataFrame:
    stubborn = forecast.stubborn.loc[backtest.standing(forecast).index]
    return stubborn.reset_index().assign(election_date=forecast.on, **forecast.clock)
