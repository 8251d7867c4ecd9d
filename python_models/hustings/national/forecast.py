"""The forecaster: every party's share at once, from earlier results and any polls."""

import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, day_numbers
from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL, summarise
from hustings.core.result import Result, as_percentages
from hustings.national.blend import (
    COLUMNS,
    HORIZONS,
    Blend,
    blend_polls,
    correct,
    nearest_horizon,
    replay,
)
from hustings.national.fundamentals import fit_fundamentals
from hustings.national.opinion import USUAL_SAMPLE, Opinion, Polls
from hustings.national.record import Record, is_whole_vote, unpolled_parties
from hustings.national.spread import draw_vote, size_factor
from hustings.national.voter_filter import Expected
from hustings.reading.account import Reading
from hustings.reading.dates import DAYS_A_YEAR, Day, as_day
from hustings.reading.series.polls import read_polls
from hustings.reading.series.results import election_day, read_series

if TYPE_CHECKING:
    import altair as alt

DRAWS = 4_000
MOST_DRAWS = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class ShareForecast(Result):
    """The national vote on one date."""

    on: pd.Timestamp
    interval: float
    draws: pd.DataFrame
    """Draws x parties. What a row leaves short of one goes to parties that were not given."""
    stubborn: pd.DataFrame
    """By party: the share of all voters who were stubborn for it at the last election."""
    clock: pd.Series
    """How often a year the other voters reconsider."""
    pollster_effects: pd.DataFrame
    """Pollsters x parties: how far each has read above the rest since the last election."""
    latest_poll: pd.Timestamp | None
    _diagnostics: pd.DataFrame
    results: pd.DataFrame
    """The results that the forecast used."""
    polls: pd.DataFrame
    """The polls that it used since the last of them."""
    assumptions: tuple[str, ...] = ()
    """What it made of large parties that no poll names."""
    _reading: tuple[Reading, ...] = ()
    """What was read from the results and the polls, and what was left out."""

    @cached_property
    def summary(self) -> pd.DataFrame:
        """By party: `share`, `share_lower`, `share_upper`."""
        columns = summarise(self.draws.to_numpy(), "share", self.interval)
        return pd.DataFrame(columns, self.draws.columns)

    @property
    def samples(self) -> pd.DataFrame:
        return self.draws

    @property
    def reading(self) -> tuple[Reading, ...]:
        return self._reading

    @property
    def diagnostics(self) -> pd.DataFrame:
        return self._diagnostics

    @property
    def poll_age_days(self) -> int | None:
        """Days from the latest poll to the date forecast."""
        return None if self.latest_poll is None else (self.on - self.latest_poll).days

    def plot(self) -> "alt.FacetChart":
        """Each party's results and recent polls, and the forecast with its interval."""
        from hustings.charts.national import dated_shares, forecast_fan

        outlook = self.summary.rename_axis("party").reset_index().assign(date=self.on)
        polls = dated_shares(self.polls[self.results.columns], "poll")
        return forecast_fan(outlook, pd.concat([polls, dated_shares(self.results, "actual")]))

    @property
    def _shown(self) -> pd.DataFrame:
        table = self.summary.join(self.results.iloc[-1].rename("last_result"))
        return as_percentages(table.sort_values("share", ascending=False))

    @property
    def _remarks(self) -> tuple[str, ...]:
        cautions = (line for each in self.reading for line in each.cautions)
        return (self._basis, *cautions, *self.assumptions)

    @property
    def title(self) -> str:
        return f"National vote on {self.on:%Y-%m-%d}, with {self.interval:.0%} intervals"

    @property
    def _basis(self) -> str:
        results = f"Elections used: {len(self.results)}."
        if self.latest_poll is None:
            return f"{results} No polls since the last."
        return (
            f"{results} Polls since the last: {len(self.polls)}, to {self.latest_poll:%Y-%m-%d} "
            f"({self.poll_age_days} days before)."
        )


class Forecaster:
    """What was known at a cut-off, from which any later day can be forecast."""

    def __init__(
        self, results: pd.DataFrame, polls: pd.DataFrame, replays: pd.DataFrame | None = None
    ) -> None:
        """As `Record.known_by` gives them. `replays` stands in for earlier elections' polls."""
        self.results, self.recent = results, polls[polls.index > results.index[-1]]
        self._shares, self._days = results.to_numpy(), day_numbers(results.index)
        self.fundamentals = fit_fundamentals(self._shares, self._days / DAYS_A_YEAR)
        codes, self._pollsters = pd.factorize(polls["pollster"])
        sizes = polls["sample_size"].fillna(USUAL_SAMPLE).to_numpy()
        self._polls = Polls(
            day_numbers(polls.index), polls[results.columns].to_numpy(), codes, sizes
        )
        gone, self._assumptions = unpolled_parties(results.iloc[-1], self.recent[results.columns])
        self._is_gone, self._replays = results.columns.isin(gone), replays

    def replays(self) -> pd.DataFrame:
        """All that a later forecast needs from the polls before the last result."""
        rows = pd.concat(pd.DataFrame(self._earlier(h)).assign(horizon=h) for h in HORIZONS)
        rows = rows.astype({"is_final": bool})
        return rows.assign(party=self.results.columns[rows["party"].astype(int)])

    def forecast(self, day: pd.Timestamp, interval: float, draws: int, seed: int) -> ShareForecast:
        parties, rng = self.results.columns, np.random.default_rng(seed)
        drawn, opinion = self.draw(day, draws, rng)
        effects = pd.DataFrame(columns=parties, dtype=float)
        if opinion:
            is_named = opinion.pollsters >= 0
            names = self._pollsters[opinion.pollsters[is_named]]
            effects = pd.DataFrame(opinion.leans[is_named], names, parties)
        stubborn, clock = self.fundamentals.draw_parameters(draws, rng)
        return ShareForecast(
            on=day,
            interval=interval,
            draws=pd.DataFrame(drawn, columns=parties).rename_axis("draw"),
            stubborn=pd.DataFrame(summarise(stubborn, "stubborn", interval), parties),
            clock=pd.DataFrame(summarise(clock, "clock", interval)).iloc[0].rename(None),
            pollster_effects=effects.rename_axis("pollster"),
            latest_poll=self.recent.index[-1] if opinion else None,
            _diagnostics=self.fundamentals.diagnostics(draws),
            results=self.results,
            polls=self.recent,
            assumptions=tuple(self._assumptions),
        )

    def draw(
        self, day: pd.Timestamp, draws: int, rng: np.random.Generator
    ) -> tuple[Floats, Opinion | None]:
        """Draws x parties, and what the polls say, if there are any since the last result."""
        number = day_numbers(pd.Index([day]))[0]
        expected = self.fundamentals.tracker.predict(number / DAYS_A_YEAR)
        mean, variance, opinion = expected.mean, expected.variance, None
        if len(self.recent):
            mean, variance, opinion = self._with_polls(expected, number)
        return draw_vote(mean, variance, is_whole_vote(self._shares[-1]), draws, rng), opinion

    def _with_polls(self, expected: Expected, day: int) -> tuple[Floats, Floats, Opinion]:
        polls = self._polls.between(self._days[-1], day)
        now, opinion = blend_polls(expected, len(self.results), day, polls)
        mean, variance, polled = expected.mean.copy(), expected.variance.copy(), now["party"]
        earlier = self._earlier(nearest_horizon(day - polls.days[-1]))
        polled_mean, variance[polled] = correct(now, earlier)
        polled_mean = np.clip(polled_mean, 0, 1)
        # Parties that nobody polled share what is left, as they would have without polls.
        total = (mean.sum() if is_whole_vote(self._shares[-1]) else 1) - mean[self._is_gone].sum()
        mean[self._is_gone] = variance[self._is_gone] = 0
        unpolled = np.setdiff1d(np.flatnonzero(variance > 0), polled)
        if len(unpolled):
            room_without_polls = max(total - mean[polled].sum(), mean[unpolled].sum())
            left = max(1 - polled_mean.sum(), 0) / room_without_polls
            variance[unpolled] *= size_factor(mean[unpolled] * left) / size_factor(mean[unpolled])
            mean[unpolled] *= left
        mean[polled] = polled_mean
        return mean, variance, opinion

    def _earlier(self, horizon: int) -> Blend:
        if self._replays is None:
            return replay(self.fundamentals, self._shares, self._days, self._polls, horizon)
        is_wanted = self._replays["horizon"].to_numpy() == horizon
        rows = {name: self._replays[name].to_numpy()[is_wanted] for name in COLUMNS}
        return rows | {"party": self.results.columns.get_indexer(rows["party"])}


def forecast_shares(
    results: Any,
    on: Day,
    polls: Any = None,
    *,
    as_of: Day | None = None,
    interval: float = DEFAULT_INTERVAL,
    draws: int = DRAWS,
    seed: int = 0,
) -> ShareForecast:
    """Forecast each party's share at an election `on` a date.

    `results` and `polls` are pandas or Polars tables of shares by date, with a column or a row per
    party. Only results before `on` count, and nothing after `as_of` (default `on`).
    A party with neither a share in the last result nor a poll since is forecast at zero.
    """
    series = read_series(results, "results")
    day = election_day(on, series)
    cut_off = day if as_of is None else min(day, as_day(as_of, "as_of"))
    if not isinstance(draws, int | np.integer) or not 1 < draws <= MOST_DRAWS:
        raise InputError(f"draws is {draws!r}. Give a whole number, from 2 to {MOST_DRAWS:,}.")
    polled = None if polls is None else read_polls(polls, series, cut_off)
    reading = (series.reading("elections"), *([polled.reading("polls")] if polled else []))
    for each in reading:
        each.warn()
    record = Record.from_read(series, polled)
    forecast = forecast_from(record, day, cut_off, interval=interval, draws=draws, seed=seed)
    for assumption in forecast.assumptions:
        warnings.warn(assumption, stacklevel=2)
    return replace(forecast, _reading=reading).announced()


def forecast_from(
    record: Record,
    day: pd.Timestamp,
    cut_off: pd.Timestamp | None = None,
    *,
    interval: float = DEFAULT_INTERVAL,
    draws: int = DRAWS,
    seed: int = 0,
) -> ShareForecast:
    """`forecast_shares`, for a record that is checked once and forecast from many times."""
    return Forecaster(*record.known_by(cut_off or day, day)).forecast(day, interval, draws, seed)
