"""What `nowcast` returns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers, as_shares
from hustings.core.diagnostics import diagnostics, reason_from
from hustings.core.intervals import summarise
from hustings.core.labels import listed
from hustings.night.rest import simulate
from hustings.night.update import Update
from hustings.reading.account import Reading
from hustings.seats.chances import chances, majority_of
from hustings.seats.result import Chamber
from hustings.seats.simulation import Simulated
from hustings.seats.totals import SeatTotals

SIMULATIONS = 1000  # a chance is then known to within two points, and 5,000 wards take a second
# Results that are far from the rest are set aside as mistakes. Past this part, they are the story.
_MOST_ODD, _FEWEST_JUDGED = 0.25, 12


@dataclass(frozen=True, eq=False, repr=False)
class Nowcast(SeatTotals):
    """Tables by area are areas x parties. A declared area is as counted."""

    interval: float
    _update: Update
    _chamber: Chamber | None = None  # if there are more seats than the areas' own
    _simulations: int = SIMULATIONS
    _seed: int = 0
    _assumed: tuple[str, ...] = ()
    _readings: tuple[Reading, ...] = ()

    @property
    def is_declared(self) -> pd.Series:
        return pd.Series(self._update.counted.is_declared, self._update.eve.areas, name="declared")

    @property
    def shares(self) -> pd.DataFrame:
        return self._by_area(self._update.shares)

    @property
    def share_lower(self) -> pd.DataFrame:
        return self._by_area(self._update.shares, self._simulated.lower)

    @property
    def share_upper(self) -> pd.DataFrame:
        return self._by_area(self._update.shares, self._simulated.upper)

    @property
    def win_probability(self) -> pd.DataFrame:
        """In a declared area of several seats, the part of them that the party won."""
        return self._by_area(as_shares(1.0 * self._won), self._simulated.win_probability)

    @property
    def majority(self) -> int:
        return majority_of(self._house.size)

    @cached_property
    def seat_draws(self) -> pd.DataFrame:
        won = self._won.sum(axis=0) + self._simulated.seats_won
        carried, parties = self._house.carried, self._update.eve.parties
        parties_in_all = parties.append(carried.index.difference(parties, sort=False))
        table = pd.DataFrame(won, columns=parties).reindex(columns=parties_in_all, fill_value=0)
        return table + carried.reindex(parties_in_all, fill_value=0)

    @property
    def totals(self) -> pd.DataFrame:
        """By party. `won`, `gains` and `losses` are so far; `seats` is the mean at the end."""
        eve, house, won = self._update.eve, self._house, self._won
        held = np.equal.outer(eve.holders, np.arange(len(eve.parties))) * eve.members[:, None]
        changes = (won - held)[self._update.counted.is_declared & (eve.holders >= 0)]
        table = chances(self.seat_draws, house.size, self.interval, house.non_voting)
        so_far = {
            "previous_seats": held.sum(axis=0),
            "won": won.sum(axis=0),
            "gains": changes.clip(min=0).sum(axis=0),
            "losses": (-changes).clip(min=0).sum(axis=0),
        }
        counts = pd.DataFrame(so_far, eve.parties).reindex(table.index, fill_value=0)
        counts["previous_seats"] += house.carried.reindex(table.index, fill_value=0)
        return counts.join(table)

    @property
    def vote(self) -> pd.DataFrame:
        """By party: its share of the whole vote, once every area has declared."""
        update = self._update
        counted = update.voters @ update.counted.shares
        draws = as_shares(counted + self._simulated.votes_won)
        table = pd.DataFrame(summarise(draws, "share", self.interval), update.eve.parties)
        return table.rename_axis("party")

    @cached_property
    def doubtful(self) -> pd.Series:
        """By area, what is odd in each result that may be mistyped. Its winner stands."""
        update, reasons = self._update, {}
        for row in np.flatnonzero(update.screening.is_queried):
            shares, fitted = update.shares[row], update.fitted[row]
            party = np.abs(shares - fitted).argmax()
            reasons[row] = (
                f"{update.counted.votes[row].sum():,.0f} votes were cast, where about "
                f"{update.turnout.likely_voters[row]:,.0f} were expected"
                if update.turnout.is_odd[row]
                else f"{update.eve.parties[party]} has {shares[party]:.0%}, where about "
                f"{fitted[party]:.0%} was expected"
            )
        return pd.Series(list(reasons.values()), update.eve.areas[list(reasons)], dtype="str")

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        declared, odd = self._update.counted.is_declared, self._update.screening.is_odd.sum()
        is_sound = declared.all() or odd <= _MOST_ODD * max(declared.sum(), _FEWEST_JUDGED)
        fault = (
            f"{odd:,} of {declared.sum():,} results are far from the rest, so their columns or "
            f"their units may differ: {listed(self.doubtful.index)}"
        )
        reason, draws = reason_from({fault: bool(is_sound)}), len(self.seat_draws)
        return diagnostics("simulation", draws=draws, ess_bulk=float(draws), reason=reason)

    @property
    def reading(self) -> tuple[Reading, ...]:
        return self._readings

    @property
    def title(self) -> str:
        declared = self._update.counted.is_declared
        so_far = f"{declared.sum():,} of {len(declared):,} areas declared."
        return f"{so_far} A majority is {self.majority:,}."

    @property
    def _remarks(self) -> tuple[str, ...]:
        odd = f"Counted, but so far from the rest as to be in doubt: {listed(self.doubtful.index)}."
        cautions = (note for each in self._readings for note in each.cautions)
        return (*cautions, *self._assumed, *([odd] if len(self.doubtful) else []))

    @property
    def _shown(self) -> pd.DataFrame:
        totals = self.totals.assign(vote_share=self.vote["share"])
        shown = self._printable(totals).drop(columns=["Last time", "Largest"])
        shown.insert(1, "Won", totals["won"])
        return shown

    @property
    def _won(self) -> Integers:
        return self._update.counted.won

    @cached_property
    def _house(self) -> Chamber:
        return self._chamber or Chamber(int(self._update.eve.members.sum()), pd.Series(dtype=int))

    @cached_property
    def _simulated(self) -> Simulated:
        return simulate(self._update, self._simulations, self.interval, self._seed)

    def _by_area(self, values: Floats, to_come: Floats | None = None) -> pd.DataFrame:
        eve, values = self._update.eve, values.copy()
        if to_come is not None:
            values[~self._update.counted.is_declared] = to_come
        return pd.DataFrame(values, eve.areas, eve.parties)
