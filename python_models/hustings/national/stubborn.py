"""The estimator of Vendeville, Guedj and Zhou (2021), exactly as published."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hustings.core.arrays import Floats, Integers
from hustings.core.diagnostics import diagnostics
from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL, tails
from hustings.core.labels import listed
from hustings.core.result import Result, as_percentages
from hustings.national import chain
from hustings.reading.account import Reading
from hustings.reading.dates import Day, as_span
from hustings.reading.series.results import read_series

if TYPE_CHECKING:
    import altair as alt

PAPER_VOTERS = 100
MOST_VOTERS = 2_000  # the search grows faster than n squared
FEWEST_RESULTS = 2
SAME_YEAR_GAP = 0.5  # in years, between two elections of one calendar year
DRAWS = 4_000  # as many as a forecast has
PAIRS_AT_ONCE = 1_024  # keeps the working arrays in the processor's cache


@dataclass(frozen=True, eq=False, repr=False)
class StubbornFit(Result):
    """One party against the rest: of `n` voters, `s1` always back it and `s0` never do."""

    n: int
    support: pd.Series
    """Each result, rounded to a whole number of the `n` voters."""
    estimates: pd.DataFrame
    """`s0` and `s1` as they stood after each election from the second."""
    _reading: tuple[Reading, ...] = ()
    """What was read from the history, and what was left out."""

    @cached_property
    def s0(self) -> int:
        return int(self.estimates["s0"].iat[-1])

    @cached_property
    def s1(self) -> int:
        return int(self.estimates["s1"].iat[-1])

    @property
    def equilibrium(self) -> float:
        """The share that the party is drawn towards."""
        return self.s1 / (self.s0 + self.s1)

    @property
    def stationary(self) -> pd.Series:
        """The long-run probability of each share."""
        return self._by_share(np.exp(chain.log_stationary(self._states, self.s0, self.s1, self.n)))

    @property
    def summary(self) -> pd.DataFrame:
        """One row: the party's long-run share, the range that it keeps to, and `s0` and `s1`."""
        lower, upper = self._central(self.stationary, DEFAULT_INTERVAL)
        shares = {"share": self.equilibrium, "share_lower": lower, "share_upper": upper}
        return pd.DataFrame(shares | {"s0": self.s0, "s1": self.s1}, self._party)

    @property
    def samples(self) -> pd.DataFrame:
        law = self.stationary
        drawn = np.random.default_rng(0).choice(law.index, DRAWS, p=law / law.sum())
        return pd.DataFrame(drawn, columns=self._party).rename_axis("draw")

    @property
    def reading(self) -> tuple[Reading, ...]:
        return self._reading

    @property
    def diagnostics(self) -> pd.DataFrame:
        """Every pair is tried, and a history whose likelihood cannot be computed is refused."""
        return diagnostics("exhaustive search")

    def forecast(self, on: Day) -> float:
        """The expected share at an election on a later date."""
        remaining = np.exp(-self._reversion * self._years_to(on))
        return float(self.equilibrium + self._displacement * remaining)

    def distribution(self, on: Day) -> pd.Series:
        """The probability of each share at an election on a later date."""
        start, years = self.support.iloc[-1], self._years_to(on)
        return self._by_share(chain.distribution_after(start, years, self.s0, self.s1, self.n))

    def interval(self, on: Day, interval: float = DEFAULT_INTERVAL) -> tuple[float, float]:
        """The central interval of `distribution(on)`."""
        return self._central(self.distribution(on), interval)

    def years_to_equilibrium(self, tolerance: float = 0.01) -> float:
        """Years from the last result until the expected share is this near `equilibrium`."""
        if not tolerance > 0:
            raise InputError(f"tolerance is {tolerance}. Give a positive share, such as 0.01.")
        return float(np.log(max(abs(self._displacement) / tolerance, 1)) / self._reversion)

    def before(self, on: Day) -> "StubbornFit":
        """The fit as it stood before an election, at no further cost."""
        known = self.support.index.searchsorted(pd.Timestamp(as_span(on, "on").start_date))
        _require_enough(known)
        return replace(self, support=self.support[:known], estimates=self.estimates[: known - 1])

    @property
    def backtest(self) -> pd.DataFrame:
        """Each election from the third, as forecast from those before it.

        `error` is against the rounded result, and `running_error` is the mean of the last five.
        """
        shares = self.support / self.n
        table = self.estimates.iloc[:-1].set_axis(self.estimates.index[1:])
        table["share"] = np.array([self.before(day).forecast(day) for day in table.index])
        table["actual"] = shares.iloc[FEWEST_RESULTS:]
        table["error"] = (table["share"] - table["actual"]).abs()
        table["running_error"] = table["error"].rolling(5, min_periods=1).mean()
        table["last_result_error"] = shares.diff().abs().iloc[FEWEST_RESULTS:]
        return table

    def plot(self) -> "alt.FacetChart":
        """Each result, with the forecast and interval made from those before it."""
        from hustings.charts.national import backtests

        table = (self.support / self.n).to_frame("actual")
        for day in table.index[FEWEST_RESULTS:]:
            earlier = self.before(day)
            estimate = [earlier.forecast(day), *earlier.interval(day)]
            table.loc[day, ["share", "share_lower", "share_upper"]] = estimate
        party = str(self.support.name or "Share of the vote")
        return backtests(table.rename_axis("election_date").reset_index().assign(party=party))

    @property
    def title(self) -> str:
        return f"Stubborn voters of {self._party[0]}: s0={self.s0}, s1={self.s1}, n={self.n}"

    @property
    def _shown(self) -> pd.DataFrame:
        return as_percentages(self.backtest.tail())

    @property
    def _remarks(self) -> tuple[str, ...]:
        return (
            f"Of {self.n} voters, {self.s1} always back the party and {self.s0} never do. "
            f"Its share is drawn towards {self.equilibrium:.1%}.",
            "Each forecast uses earlier results only, and takes those two numbers as exact.",
            *(line for each in self.reading for line in each.cautions),
        )

    @property
    def _party(self) -> pd.Index:
        name = "the party" if self.support.name is None else self.support.name
        return pd.Index([name], name="party", tupleize_cols=False)

    def _central(self, law: pd.Series, interval: float) -> tuple[float, float]:
        lower, upper = law.index[law.to_numpy().cumsum().searchsorted(tails(interval))]
        return float(lower), float(upper)

    @property
    def _states(self) -> Integers:
        return np.arange(self.s1, self.n - self.s0 + 1)

    @property
    def _reversion(self) -> float:
        return (self.s0 + self.s1) / (self.n - 1)

    @property
    def _displacement(self) -> float:
        return self.support.iloc[-1] / self.n - self.equilibrium

    def _by_share(self, probabilities: Floats) -> pd.Series:
        shares = pd.Index(self._states / self.n, name="share")
        return pd.Series(probabilities, shares, name="probability")

    def _years_to(self, on: Day) -> float:
        day, last = pd.Timestamp(as_span(on, "on").start_date), self.support.index[-1]
        if day <= last:
            raise InputError(
                f"on is {day:%Y-%m-%d}, but the history runs to {last:%Y-%m-%d}. Give a later "
                "date, or use fit.before(on).forecast(on)."
            )
        return float(_gaps([last.year, day.year])[0])


def fit_stubborn(history: Any, n: int = PAPER_VOTERS) -> StubbornFit:
    """The most likely numbers of stubborn voters, from one party's shares by polling date."""
    if not isinstance(n, int | np.integer) or not 2 <= n <= MOST_VOTERS:
        raise InputError(f"n is {n!r}. Give a whole number of voters, from 2 to {MOST_VOTERS}.")
    series = read_series(history, "history")
    if series.shares.shape[1] > 1:
        raise InputError(
            f"history has the parties {listed(series.shares.columns)}. Give one party's shares, "
            "as a Series by polling date."
        )
    reading = series.reading("elections")
    reading.warn()
    return replace(fit_checked(series.by_date.iloc[:, 0], n), _reading=(reading,))


def fit_checked(shares: pd.Series, n: int = PAPER_VOTERS) -> StubbornFit:
    """`fit_stubborn`, for fractions in date order."""
    _require_enough(len(shares))
    support = rounded_support(shares, n).rename_axis("election_date")
    for day in support.index[support.isin([0, n])]:
        raise InputError(
            f"history, {day:%Y-%m-%d}: {shares[day]:g} rounds to {support[day]} of {n} voters, "
            "but each side needs a stubborn voter. Raise n, or start after that election."
        )
    return StubbornFit(int(n), support, _most_likely(support, n))


def rounded_support(shares: pd.Series, n: int) -> pd.Series:
    """Whole voters. Half goes to even, once floating-point dust is off: 0.385 gives 38."""
    return (shares * n).round(9).round().astype(int)


def _most_likely(support: pd.Series, n: int) -> pd.DataFrame:
    """The best pair after each election. Running sums serve every election from one pass."""
    counts, years = support.to_numpy(), _gaps(support.index.year)
    most_s1 = np.minimum.accumulate(counts)[1:, None]
    most_s0 = n - np.maximum.accumulate(counts)[1:, None]
    every_s0, every_s1 = np.indices((most_s0.max(), most_s1.max())).reshape(2, -1) + 1
    # A pair is ruled out by the first result that leaves no room for its stubborn voters.
    lifetimes = np.minimum(
        np.searchsorted(-most_s0[:, 0], -every_s0, "right"),
        np.searchsorted(-most_s1[:, 0], -every_s1, "right"),
    )
    best = np.full(len(years), -np.inf)
    pairs = np.zeros((len(years), 2), dtype=int)
    is_resolved = np.zeros(len(years), dtype=bool)
    for steps in np.unique(lifetimes):
        alike = np.flatnonzero(lifetimes == steps)
        # Pairs with the same total need the same number of terms.
        alike = alike[np.argsort((every_s0 + every_s1)[alike], kind="stable")]
        for batch in np.array_split(alike, len(alike) // PAIRS_AT_ONCE + 1):
            s0, s1 = every_s0[batch], every_s1[batch]
            logs, resolved = chain.log_transitions(counts[: steps + 1], years[:steps], s0, s1, n)
            running = logs.cumsum(axis=0)
            better = np.flatnonzero(running.max(axis=1) > best[:steps])
            winner = running.argmax(axis=1)[better]
            best[better] = running[better, winner]
            pairs[better] = np.column_stack([s0[winner], s1[winner]])
            is_resolved[better] = np.logical_and.accumulate(resolved)[better, winner]
    for day in support.index[1:][~is_resolved]:
        raise InputError(
            f"history, {day:%Y-%m-%d}: the swings up to here are too sudden for {n} voters who "
            "each change their mind once a year. Lower n."
        )
    return pd.DataFrame(pairs, support.index[1:], ["s0", "s1"])


def _gaps(years: ArrayLike) -> Floats:
    """The paper counts calendar years."""
    return np.maximum(np.diff(years), SAME_YEAR_GAP)


def _require_enough(results: int) -> None:
    if results < FEWEST_RESULTS:
        raise InputError(
            f"history has {results} of the {FEWEST_RESULTS} results that an estimate needs. "
            "Add earlier elections, or use forecast_shares."
        )
