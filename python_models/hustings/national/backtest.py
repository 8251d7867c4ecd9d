"""Walk-forward forecasts of one country's elections, by every method.

Each is made as `forecast_shares` would make it, from what was known at its cut-off.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd

from hustings.national.forecast import ShareForecast, forecast_from
from hustings.national.record import Record
from hustings.national.stubborn import (
    FEWEST_RESULTS,
    PAPER_VOTERS,
    StubbornFit,
    fit_checked,
    rounded_support,
)

POLL_MEAN_DAYS = 14  # the baseline is the plain mean of the polls of these last days


def walk_forward(
    record: Record,
    horizons: Sequence[int],
    interval: float,
    draws: int,
    seed: int,
) -> Iterator[tuple[int | None, ShareForecast]]:
    """Each election from results alone (None), then from each horizon that has polls."""
    forecast = partial(forecast_from, interval=interval, draws=draws, seed=seed)
    results, polls = record.results, record.polls
    for previous, day in pairwise(results.index):
        yield None, forecast(record.without_polls(), day)
        for days_before in horizons:
            cut_off = day - pd.Timedelta(days=days_before)
            if ((polls.index > previous) & (polls.index <= cut_off)).any():
                yield days_before, forecast(record, day, cut_off)


def forecast_rows(days_before: int | None, forecast: ShareForecast) -> pd.DataFrame:
    """A forecast and the baseline that had the same information: a row per method and party."""
    if forecast.latest_poll is None:
        method, baseline, shares = "fundamentals", "last_result", forecast.results.iloc[-1]
    else:
        polls = forecast.polls
        fresh = polls[polls.index > forecast.latest_poll - pd.Timedelta(days=POLL_MEAN_DAYS)]
        method, baseline, shares = "blend", "poll_mean", fresh[forecast.results.columns].mean()
    ours, theirs = standing(forecast), shares.dropna()
    blank = np.full((len(theirs), 2), np.nan)
    numbers = np.vstack([ours.to_numpy(), np.column_stack([theirs, blank])])
    return pd.DataFrame(
        {
            "method": [method] * len(ours) + [baseline] * len(theirs),
            "party": [*ours.index, *theirs.index],
            **dict(zip(ours.columns, numbers.T, strict=True)),
            "election_date": forecast.on,
            "days_before": days_before,
            **poll_age(forecast),
        }
    )


def standing(forecast: ShareForecast) -> pd.DataFrame:
    """The summary without parties that have gone."""
    return forecast.summary[forecast.summary["share"].to_numpy() > 0]


def poll_age(forecast: ShareForecast) -> dict[str, object]:
    return {"latest_poll": forecast.latest_poll, "poll_age_days": forecast.poll_age_days}


def stubborn_fits(
    results: pd.DataFrame, next_election: pd.Timestamp
) -> Iterator[tuple[pd.Timestamp, StubbornFit]]:
    """The paper's fit for each party before each election.

    It needs a voter on each side, so a party that vanishes and returns starts a new series.
    """
    following = pd.Series([*results.index[1:], next_election], results.index)
    for _, shares in results.items():
        is_usable = rounded_support(shares.fillna(0), PAPER_VOTERS).between(1, PAPER_VOTERS - 1)
        for _, run in shares[is_usable].groupby((~is_usable).cumsum()):
            if len(run) >= FEWEST_RESULTS:
                fit = fit_checked(run)
                yield from ((day, fit.before(day)) for day in following[fit.estimates.index])


def stubborn_rows(
    fits: Sequence[tuple[pd.Timestamp, StubbornFit]], interval: float
) -> pd.DataFrame:
    """A row for each of `stubborn_fits`, with its estimate and its forecast."""
    rows = [
        (
            *(fit.support.name, day, fit.s0, fit.s1, fit.equilibrium, fit.years_to_equilibrium()),
            *(fit.forecast(day), *fit.interval(day, interval)),
        )
        for day, fit in fits
    ]
    estimate = ["party", "election_date", "s0", "s1", "equilibrium", "years_to_equilibrium"]
    return pd.DataFrame(rows, columns=[*estimate, "share", "share_lower", "share_upper"])
