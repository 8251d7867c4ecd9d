"""The plain poll average, which a reader could work out in a spreadsheet.

Nothing is added for how the polls have missed before. Those misses set only the interval, which
is for the result of an election held that day.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers, day_numbers
from hustings.core.intervals import tails
from hustings.national.record import POLL_DETAILS, Record, is_whole_vote
from hustings.national.spread import HEAVY_TAILS, MAJOR_SHARE, draw_vote, relative_variance
from hustings.reading.dates import DAYS_A_YEAR
from hustings.reading.headings import OTHERS

WINDOW_DAYS = 28  # long enough to hold the pollsters that publish monthly
HALF_LIFE_DAYS = 7
FINAL_DAYS = 14  # polls this near to an election are its final polls
# Standard deviations for a party of the reference size.
USUAL_MISS = 0.027  # that all polls share: a mean error of a little over two points
POLLSTER_NOISE = 0.02  # a sample of 1,000, and a pollster's lean
USUAL_MISSES = 6  # a country's own count equally with the usual after three two-party elections
MEMORY_YEARS = 30  # methods change


@dataclass(frozen=True, eq=False)
class Average:
    """One parliament's polls: by each day on which one ended, and party. NaN: not asked about."""

    share: pd.DataFrame
    polls: pd.DataFrame
    pollsters: pd.Series
    """How many of equal weight the average is worth."""
    last: pd.Series
    """The result that began the parliament."""
    scale: float
    """The variance of the country's earlier misses over the usual."""

    def rows(self, interval: float) -> pd.DataFrame:
        """A row per date and party, with what the polls leave as the results' others."""
        share = self.share.assign(**dict.fromkeys(self._others, 1 - self.share.sum(axis="columns")))
        at, of = np.nonzero(share.notna().to_numpy())
        mean = share.to_numpy()[at, of].clip(0)
        spread = np.sqrt(self.scale * _variance(mean, self.pollsters.to_numpy()[at]))
        reach = NormalDist().inv_cdf(tails(interval)[1]) * spread
        polls = self.polls.reindex(columns=share.columns).to_numpy()[at, of]
        return pd.DataFrame(
            {
                "date": share.index[at],
                "party": share.columns[of],
                "share": mean,
                "share_lower": (mean - reach).clip(0),
                "share_upper": (mean + reach).clip(max=1),
                "polls": pd.array(polls, "Int64"),
            }
        )

    def draws(self, count: int, seed: int) -> pd.DataFrame:
        """Of the vote on the last date. A party that is not polled keeps its last share, as far
        as the polls leave room."""
        polled = self.share.iloc[-1].dropna()
        unpolled = self.last.drop(polled.index, errors="ignore")
        room, had = max(1 - polled.sum(), 0), 1 - self.last.sum() + unpolled.sum()
        mean = pd.concat([polled, unpolled * min(1, room / max(had, 1e-9))]).astype(float)
        mean[self._others] += max(1 - mean.sum(), 0)
        variance = HEAVY_TAILS * self.scale * _variance(mean.to_numpy(), self.pollsters.iloc[-1])
        is_whole = bool(self._others) or is_whole_vote(mean.to_numpy())
        drawn = draw_vote(mean.to_numpy(), variance, is_whole, count, np.random.default_rng(seed))
        return pd.DataFrame(drawn, columns=mean.index).rename_axis(index="draw", columns="party")

    @property
    def _others(self) -> list[str]:
        return [party for party in self.last.index if OTHERS(party)][:1]


def average_of(polls: pd.DataFrame, last: pd.Series, scale: float = 1) -> Average:
    """A poll's weight halves each week. A pollster's polls together weigh as its latest does."""
    shares = polls.drop(columns=POLL_DETAILS).dropna(axis="columns", how="all")
    ended = day_numbers(polls.index)
    days, poll, day = _polls_in_windows(ended)
    weight = 0.5 ** ((days[day] - ended[poll]) / HALF_LIFE_DAYS)

    named, _ = pd.factorize(polls["pollster"])
    pollster = np.where(named < 0, len(ended) + np.arange(len(ended)), named)  # unnamed: its own
    pollster_day, _ = pd.factorize(pollster[poll] * len(days) + day)
    latest = np.zeros(pollster_day.max() + 1)
    np.maximum.at(latest, pollster_day, weight)
    weight *= (latest / np.bincount(pollster_day, weight))[pollster_day]

    sums = np.zeros((3, len(days), shares.shape[1]))
    for at, given in enumerate(shares.to_numpy(float).T):
        is_asked = ~np.isnan(given[poll])
        parts = [weight * np.nan_to_num(given)[poll], weight * is_asked, is_asked]
        sums[:, :, at] = [np.bincount(day, part) for part in parts]
    totals, weights, counts = (pd.DataFrame(s, polls.index.unique(), shares.columns) for s in sums)
    share = totals / weights
    # Polls that name different parties can average to more than everybody.
    share = share.div(share.sum(axis="columns").clip(lower=1), axis="index")
    pollsters = np.bincount(day, weight) ** 2 / np.bincount(day, weight * latest[pollster_day])
    return Average(share, counts, pd.Series(pollsters, share.index), last.dropna(), scale)


def past_averages(record: Record) -> tuple[dict[pd.Timestamp, Average], float]:
    """The average before each election that was polled; and the `scale` after the last."""
    results, averages = record.results, {}
    misses: list[tuple[pd.Timestamp, float, float]] = []
    # A poll dated on polling day may be an exit poll.
    polls = record.polls.drop(results.index, errors="ignore")
    polls = polls[polls.index < results.index[-1]]
    for before, theirs in polls.groupby(results.index.searchsorted(polls.index)):
        day, last = results.index[before], results.iloc[before - 1] if before else pd.Series()
        averages[day] = average = average_of(theirs, last, _scale(misses))
        if before and (day - theirs.index[-1]).days <= FINAL_DAYS:
            final = average.share.iloc[-1]
            squares = (results.loc[day] - final) ** 2 / _variance(final, average.pollsters.iloc[-1])
            counts = (final / MAJOR_SHARE).clip(upper=1).where(squares.notna())
            misses.append((day, (counts * squares).sum(), counts.sum()))
    return averages, _scale(misses)


def _polls_in_windows(ended: Integers) -> tuple[Integers, Integers, Integers]:
    """The days on which polls ended; and by position, each poll with each day that counts it."""
    days, first = np.unique(ended, return_inverse=True)
    counts = np.searchsorted(days, ended + WINDOW_DAYS) - first
    poll = np.repeat(np.arange(len(ended)), counts)
    day = first[poll] + np.arange(len(poll)) - np.repeat(counts.cumsum() - counts, counts)
    return days, poll, day


def _variance(share: Floats, pollsters: Floats) -> Floats:
    return relative_variance(share) * (USUAL_MISS**2 + POLLSTER_NOISE**2 / pollsters)


def _scale(misses: list[tuple[pd.Timestamp, float, float]]) -> float:
    """From each election's date, its squared misses in usual units, and how many they count as."""
    squares = counts = float(USUAL_MISSES)
    for day, squared, count in misses:
        kept = np.exp((day - misses[-1][0]).days / DAYS_A_YEAR / MEMORY_YEARS)
        squares, counts = squares + kept * squared, counts + kept * count
    return squares / counts
