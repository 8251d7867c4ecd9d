"""What `project_seats` returns."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.diagnostics import diagnostics, reason_from
from hustings.core.labels import listed
from hustings.reading.account import Reading
from hustings.seats.chances import chances, majority_of, sides
from hustings.seats.contest import Contest
from hustings.seats.model import SwingModel
from hustings.seats.prospect import Prospect
from hustings.seats.simulation import Simulated
from hustings.seats.totals import SeatTotals
from hustings.seats.what_if import Partners, WhatIf

FEWEST_DRAWS = 100  # with fewer, a chance is not known to within five points
# How far a party's mean simulated vote may be from its projection: a poll's margin of error, and
# a tenth of its share, since errors can only take from a party that has nearly everything.
DRIFT, RELATIVE_DRIFT = 0.03, 0.1


@dataclass(frozen=True, eq=False)
class Chamber:
    """The house that the projected seats are part of."""

    size: int
    carried: pd.Series  # seats outside the projection whose party is known, by party
    non_voting: tuple[Hashable, ...] = ()  # parties whose members do not vote


@dataclass(frozen=True, eq=False, repr=False)
class SeatProjection(SeatTotals):
    """Tables by seat are seats x parties, with 0 where a party does not stand."""

    interval: float
    _prospect: Prospect
    _chamber: Chamber
    _simulations: int
    _seed: int
    _assumed: tuple[str, ...] = ()
    _readings: tuple[Reading, ...] = ()

    @property
    def method(self) -> str:
        return self._prospect.method

    @property
    def model(self) -> SwingModel:
        return self._prospect.model

    @property
    def is_forecast(self) -> bool:
        """Whether the vote is in doubt too, as it is not if it was stated."""
        target = self._prospect.target
        return target.draws is not None and not target.stated

    @property
    def assumptions(self) -> tuple[str, ...]:
        return (*self._prospect.notes, *self._assumed)

    @property
    def majority(self) -> int:
        return majority_of(self._chamber.size)

    @property
    def working_majority(self) -> int:
        """The same among the members who vote, given the mean seats of those who do not."""
        silent = self.seat_draws.filter(self._chamber.non_voting).mean().sum()
        return majority_of(self._chamber.size - round(silent))

    def by_method(self, method: str, simulations: int | None = None) -> "SeatProjection":
        """The same question, put to another method."""
        prospect = self._prospect.by_method(method)
        return replace(self, _prospect=prospect, _simulations=simulations or self._simulations)

    @property
    def shares(self) -> pd.DataFrame:
        """Before tactics, the flows meet the target if each seat casts as many votes as before."""
        return self._by_seat(self._shares)

    @property
    def sincere_shares(self) -> pd.DataFrame:
        """The same before any pacts and tactical voting."""
        return self._by_seat(self._prospect.sincere)

    @property
    def share_lower(self) -> pd.DataFrame:
        return self._by_seat(self.simulated.lower)

    @property
    def share_upper(self) -> pd.DataFrame:
        return self._by_seat(self.simulated.upper)

    @property
    def win_probability(self) -> pd.DataFrame:
        return self._by_seat(self.simulated.win_probability)

    @property
    def winners(self) -> pd.Series:
        """The party whose candidate leads on the projected shares."""
        contest = self._contest
        leaders = contest.parties[contest.winners(self._shares)]
        return pd.Series(leaders, index=contest.seats, name="party")

    @property
    def seats_favourite(self) -> pd.Series:
        """By party, the seats that it leads or carries over. This needs no simulation."""
        leaders = self._contest.winners(self._shares)
        seats = np.bincount(leaders, minlength=len(self._contest.parties))
        return pd.Series(self._with_carried(seats), self._parties)

    @cached_property
    def seat_draws(self) -> pd.DataFrame:
        return pd.DataFrame(self._with_carried(self.simulated.seats_won), columns=self._parties)

    @property
    def totals(self) -> pd.DataFrame:
        """By party. `seats` is the mean, and `seats_favourite` counts the seats that it leads."""
        return self.with_coalitions([])

    def with_coalitions(self, coalitions: Iterable[Partners], **counts: pd.Series) -> pd.DataFrame:
        """`totals` and any more `counts` by party, with a row for each coalition, such as "A+B"."""
        contest, chamber, names = self._contest, self._chamber, self._prospect.what_if.parties
        known = WhatIf({party: names.get(party, str(party)) for party in self._parties})
        typed = [coalitions] if isinstance(coalitions, str) else coalitions
        partners = [known.partners(each) for each in typed]
        table = chances(self.seat_draws, chamber.size, self.interval, chamber.non_voting, partners)
        members = sides(self._parties, partners).to_numpy()
        projected = members[:, : len(contest.parties)]
        vote = projected @ np.average(self._shares, axis=0, weights=contest.votes)
        table.insert(0, "vote_share", np.where(projected.any(axis=1), vote, np.nan))
        table.insert(1, "previous_seats", members @ self._with_carried(contest.holder.sum(axis=0)))
        favourite = members @ self.seats_favourite.to_numpy()
        table.insert(list(table).index("seats_upper") + 1, "seats_favourite", favourite)
        return table.assign(
            **{name: members @ x[self._parties].to_numpy() for name, x in counts.items()}
        )

    @property
    def by_seat(self) -> pd.DataFrame:
        """A row for each party in each seat where it stands, or stands down for a pact."""
        contest = self._contest
        columns = {
            "previous_share": contest.previous,
            "share": self._shares,
            "share_lower": self.simulated.lower,
            "share_upper": self.simulated.upper,
            "win_probability": self.simulated.win_probability,
        }
        leads = contest.winners(self._shares)[:, None] == np.arange(len(contest.parties))
        return self._long(contest.standing, columns | {"is_favourite": leads})

    @property
    def reasons(self) -> pd.DataFrame:
        """seat, party, reason, change: parts that add up to each share's change."""
        has_changed = self._contest.standing | (self._contest.previous > 0)
        parts = self._long(has_changed, self._prospect.reasons)
        return parts.melt(["seat", "party"], var_name="reason", value_name="change")

    @cached_property
    def group_flows(self) -> pd.DataFrame:
        """voter_group, origin, destination, share, voters, basis: the flows before any tactics."""
        return self._prospect.group_flows

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        """Whether the simulations are enough, and are of the vote that was projected."""
        effective = simulations = len(self.simulated.seats_won)
        draws = self._prospect.target.draws
        if draws is not None and np.ptp(draws, axis=0).any():
            effective = min(simulations, len(draws.drop_duplicates()))
        simulated, projected = (
            np.average(shares, axis=0, weights=self._contest.votes)
            for shares in (self.simulated.mean_shares, self._prospect.sincere)
        )
        has_strayed = ~np.isclose(simulated, projected, rtol=RELATIVE_DRIFT, atol=DRIFT)
        strays = listed(self._contest.parties[has_strayed])
        checks = {
            f"the national vote has {effective} distinct draws, under {FEWEST_DRAWS}": (
                effective >= FEWEST_DRAWS
            ),
            f"the errors are so large that the simulations miss the vote of {strays}": (
                not has_strayed.any()
            ),
        }
        return diagnostics(
            "simulation", draws=simulations, ess_bulk=float(effective), reason=reason_from(checks)
        )

    @property
    def reading(self) -> tuple[Reading, ...]:
        return self._readings

    @property
    def _remarks(self) -> tuple[str, ...]:
        return (*(note for each in self._readings for note in each.cautions), *self.assumptions)

    @property
    def title(self) -> str:
        return (
            f"{len(self._shares):,} seats projected by {self.method.replace('_', ' ')}, in "
            f"{self._simulations:,} simulations. A majority is {self.majority:,}."
        )

    @property
    def _shown(self) -> pd.DataFrame:
        return self._printable(self.totals)

    @property
    def _contest(self) -> Contest:
        return self._prospect.contest

    @property
    def _shares(self) -> Floats:
        return self._prospect.shares

    @cached_property
    def simulated(self) -> Simulated:
        return self._prospect.simulate(self._simulations, self.interval, self._seed)

    @cached_property
    def _carried(self) -> pd.Series:
        """By party: the contest's, then those that only carry seats over."""
        carried = dict.fromkeys(self._contest.parties, 0) | self._chamber.carried.to_dict()
        return pd.Series(list(carried.values()), pd.Index(list(carried), tupleize_cols=False))

    @property
    def _parties(self) -> pd.Index:
        return self._carried.index

    def _with_carried(self, seats: Integers) -> Integers:
        totals = np.tile(self._carried.to_numpy(), (*seats.shape[:-1], 1))
        totals[..., : seats.shape[-1]] += seats
        return totals

    def _long(self, has_row: Flags, columns: Mapping[str, Floats]) -> pd.DataFrame:
        seat, party = np.nonzero(has_row)
        seats, parties = self._contest.seats.to_flat_index(), self._contest.parties
        cells = {name: values[seat, party] for name, values in columns.items()}
        return pd.DataFrame({"seat": seats[seat], "party": parties[party], **cells})

    def _by_seat(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, index=self._contest.seats, columns=self._contest.parties)
