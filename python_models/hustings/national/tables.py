"""The warehouse's national tables, from every country's results and polls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from hustings.core.cache import cached, run_all
from hustings.core.errors import InputError
from hustings.national import backtest
from hustings.national.average import parliaments
from hustings.national.forecast import ShareForecast, forecast_from
from hustings.national.record import POLL_DETAILS, Record
from hustings.national.stubborn import StubbornFit
from hustings.reading.dates import as_day

PUBLISHED_DRAWS = 2_000
PAST_DRAWS = 500
USUAL_TERM = pd.Timedelta(days=1461)
Tables = dict[str, pd.DataFrame]
Made = list[tuple[int | None, ShareForecast]]  # each with its days before, or None without polls


@dataclass(frozen=True)
class Options:
    horizons: Sequence[int]
    interval: float
    seed: int


def forecast_tables(
    results: pd.DataFrame,
    polls: pd.DataFrame,
    *,
    next_elections: dict[str, str],
    horizons: list[int],
    interval: float,
    seed: int,
) -> Tables:
    """Backtests and an outlook for each country in long tables of results and polls."""
    if not isinstance(horizons, list) or not all(isinstance(d, int) and d > 0 for d in horizons):
        raise InputError(f"poll_horizons is {horizons}. Give days before, such as [1, 180].")
    options = Options(sorted(set(horizons)), interval, seed)
    records, days = {}, {}
    for country, rows in results.groupby("country"):
        shares = rows.pivot(index="election_date", columns="party", values="share")
        readings = _wide_polls(polls[polls["country"] == country])
        days[country] = _next_election(
            shares.index, readings.index, country, next_elections.get(country)
        )
        records[country] = Record.of(shares, readings)
    # Each is given only what it may know, so that a new poll leaves it in the cache.
    backtests = run_all(
        _backtest_tables, [(r.until(r.results.index[-1]), options) for r in records.values()]
    )
    papers = run_all(_paper_tables, [(r.results, days[c], interval) for c, r in records.items()])
    parts: dict[str, list[pd.DataFrame]] = defaultdict(list)
    notes = []
    for (country, record), past, paper in zip(records.items(), backtests, papers, strict=True):
        ahead = cached(_upcoming_tables, record, days[country], options)
        notes += [f"{country}: {note}" for note in ahead.pop("notes")["note"]]
        made = [*past.items(), *ahead.items(), *paper.items(), *_average_tables(record, options)]
        for name, table in made:
            if name == "diagnostics":
                table = table.assign(fit=f"Stubborn shares and clock, {country}" + table["fit"])
            parts[name] += [_typed(table).assign(country=country)] if len(table) else []
    if polls.empty:
        notes.append(
            "The national forecasts use results alone: polls/ has no poll of their parties."
        )
    stacked = {name: pd.concat(each, ignore_index=True) for name, each in parts.items() if each}
    return stacked | {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _backtest_tables(record: Record, options: Options) -> Tables:
    made = list(backtest.walk_forward(record, options.horizons, options.interval, options.seed))
    # Polls play no part in the diagnostics, so an election's forecasts stand or fall together.
    failed = [
        each.diagnostics.assign(fit=f", backtest of {each.on:%Y-%m-%d}")
        for days, each in made
        if days is None and each.withheld
    ]
    return _election_tables(made) | ({"diagnostics": pd.concat(failed)} if failed else {})


def _average_tables(record: Record, options: Options) -> Iterator[tuple[str, pd.DataFrame]]:
    for election, average in parliaments(record):
        yield "average", average.rows(options.interval)
        if average.last.empty:
            continue
        latest = average.share.index[-1]
        draws = average.draws(PAST_DRAWS if election else PUBLISHED_DRAWS, options.seed)
        rows = draws.stack().rename("share").reset_index().assign(latest_poll=latest)
        if election:
            yield "past_draws", rows.assign(election_date=election)
        else:
            yield "draws", rows.assign(target="poll_average", date=latest)


def _paper_tables(results: pd.DataFrame, next_election: pd.Timestamp, interval: float) -> Tables:
    fits = list(backtest.stubborn_fits(results, next_election))
    rows = backtest.stubborn_rows(fits, interval)
    return {
        "estimates": rows,
        "forecasts": rows.assign(method="stubborn"),
        "distributions": _distributions(
            [fit for day, fit in fits if day == next_election], next_election
        ),
    }


def _upcoming_tables(record: Record, next_election: pd.Timestamp, options: Options) -> Tables:
    upcoming = _forecast(record, next_election, options)
    made: Made = [(None, _forecast(record.without_polls(), next_election, options))]
    if upcoming.latest_poll is not None:
        made.append((upcoming.poll_age_days, upcoming))
    tables = _election_tables(made) | {
        "diagnostics": upcoming.diagnostics.assign(fit=""),
        "notes": pd.DataFrame({"note": upcoming.assumptions}),
    }
    if upcoming.withheld:
        return tables
    # The newest input is "now", so that the calendar cannot change a rebuild.
    now = upcoming.latest_poll or record.results.index[-1] + pd.Timedelta(days=1)
    targets = {"current": _forecast(record, now, options), "next_election": upcoming}
    outlook = [*_path(record, upcoming, options), *(_outlook(*each) for each in targets.items())]
    return tables | {
        "outlook": pd.concat(outlook),
        "draws": pd.concat(_draws(*each) for each in targets.items()),
        "pollsters": upcoming.pollster_effects.stack().dropna().rename("effect").reset_index(),
    }


def _forecast(record: Record, on: pd.Timestamp, options: Options) -> ShareForecast:
    return forecast_from(
        record, on, interval=options.interval, seed=options.seed, draws=PUBLISHED_DRAWS
    )


def _election_tables(made: Made) -> Tables:
    made = [(days, each) for days, each in made if not each.withheld]
    rows = {
        "forecasts": [backtest.forecast_rows(*each) for each in made],
        "posteriors": [_posterior(each) for days, each in made if days is None],
    }
    return {name: pd.concat(each) for name, each in rows.items() if each}


def _wide_polls(polls: pd.DataFrame) -> pd.DataFrame:
    shares = polls.pivot(index="poll_id", columns="party", values="share")
    details = polls.groupby("poll_id")[["end_date", *POLL_DETAILS]].first()
    # Not in order of id, which changes when a row is added above a poll in its file.
    wide = shares.join(details).sort_values([*details.columns, *shares.columns])
    return wide.set_index("end_date")


def _next_election(
    elections: pd.Index, polled: pd.Index, country: str, given: str | None
) -> pd.Timestamp:
    """The date given, or else a usual term after the last election, and after the last poll."""
    latest = elections.append(polled).max()
    if given is None:
        term = elections.diff()[1:][-5:].median() if len(elections) > 1 else USUAL_TERM
        return max((elections[-1] + term).normalize(), latest + pd.Timedelta(days=1))
    day = as_day(given, "next_election")
    if day <= latest:
        raise InputError(
            f"next_election is {day:%Y-%m-%d}, but {country}'s results and polls run to "
            f"{latest:%Y-%m-%d}. Set a later date: --vars 'next_election: {latest.year + 4}-05-01'."
        )
    return day


def _path(record: Record, upcoming: ShareForecast, options: Options) -> list[pd.DataFrame]:
    """The outlook for a fan chart: monthly while there are polls, then quarterly."""
    if upcoming.latest_poll is None:
        return []
    past = pd.date_range(upcoming.polls.index[0], upcoming.latest_poll, freq="ME", inclusive="left")
    ahead = pd.date_range(upcoming.latest_poll, upcoming.on, freq="QE", inclusive="neither")
    return [cached(_past_outlook, record.until(day), day, options) for day in past] + [
        _outlook("ahead", _forecast(record, day, options)) for day in ahead
    ]


def _past_outlook(record: Record, day: pd.Timestamp, options: Options) -> pd.DataFrame:
    return _outlook("past", _forecast(record, day, options))


def _distributions(fits: list[StubbornFit], day: pd.Timestamp) -> pd.DataFrame:
    tables = [
        pd.DataFrame({"probability": fit.distribution(day), "stationary": fit.stationary})
        .reset_index()
        .assign(party=fit.support.name, election_date=day)
        for fit in fits
    ]
    return pd.concat(tables) if tables else pd.DataFrame()


def _posterior(forecast: ShareForecast) -> pd.DataFrame:
    stubborn = forecast.stubborn.loc[backtest.standing(forecast).index]
    return stubborn.reset_index().assign(election_date=forecast.on, **forecast.clock)


def _outlook(target: str, forecast: ShareForecast) -> pd.DataFrame:
    rows = backtest.standing(forecast).reset_index()
    return rows.assign(target=target, date=forecast.on, **backtest.poll_age(forecast))


def _draws(target: str, forecast: ShareForecast) -> pd.DataFrame:
    draws = forecast.draws[backtest.standing(forecast).index].stack().rename("share")
    return draws.reset_index().assign(
        target=target, date=forecast.on, latest_poll=forecast.latest_poll
    )


def _typed(table: pd.DataFrame) -> pd.DataFrame:
    """Columns that are empty for some countries must have one type for all."""
    types = {"latest_poll": "datetime64[us]", "poll_age_days": "Int64", "days_before": "Int64"}
    return table.astype({name: kind for name, kind in types.items() if name in table})
