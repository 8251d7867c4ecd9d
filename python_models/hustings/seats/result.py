"""What `project_seats` returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.diagnostics import diagnostics, reason_from
from hustings.core.intervals import tails
from hustings.core.labels import listed
from hustings.core.result import Result
from hustings.reading.account import Reading
from hustings.seats.contest import Contest
from hustings.seats.groups import flow_table, group_voters
from hustings.seats.model import SwingModel
from hustings.seats.simulation import Simulated

if TYPE_CHECKING:
    import altair as alt

FEWEST_DRAWS = 100  # with fewer, a chance is not known to within five points
# How far a party's mean simulated vote may be from its projection: a poll's margin of error, and
# a tenth of its share, since errors can only take from a party that has nearly everything.
DRIFT, RELATIVE_DRIFT = 0.03, 0.1


@dataclass(frozen=True, eq=False, repr=False)
class SeatProjection(Result):
    """Tables by seat are seats x parties, with 0 where a party does not stand."""

    measure: ClassVar[str] = "seats"

    method: str
    model: SwingModel
    assumptions: tuple[str, ...]
    interval: float
    majority: int  # the seats that a majority needs
    _reading: Reading
    _contest: Contest
    _shares: Floats
    _simulated: Simulated
    _stated: Floats | None
    _voters: Floats | None
    _target_draws: pd.DataFrame | None

    @property
    def shares(self) -> pd.DataFrame:
        """With the flows, these add up to the target if each seat casts as many votes as before."""
        return self._by_seat(self._shares)

    @property
    def share_lower(self) -> pd.DataFrame:
        return self._by_seat(self._simulated.lower)

    @property
    def share_upper(self) -> pd.DataFrame:
        return self._by_seat(self._simulated.upper)

    @property
    def win_probability(self) -> pd.DataFrame:
        return self._by_seat(self._simulated.win_probability)

    @property
    def winners(self) -> pd.Series:
        """The party whose candidate leads on the projected shares."""
        contest = self._contest
        leaders = contest.parties[contest.winners(self._shares)]
        return pd.Series(leaders, index=contest.seats, name="party")

    @property
    def seat_draws(self) -> pd.DataFrame:
        """Simulations x parties: seats won."""
        return pd.DataFrame(self._simulated.seats_won, columns=self._contest.parties)

    @property
    def totals(self) -> pd.DataFrame:
        """By party. `seats` is the mean, and `seats_favourite` counts the seats that it leads."""
        contest, won = self._contest, self._simulated.seats_won
        lower, upper = np.quantile(won, tails(self.interval), axis=0, method="inverted_cdf")
        leaders = contest.winners(self._shares)
        columns = {
            "vote_share": np.average(self._shares, axis=0, weights=contest.votes),
            "previous_seats": contest.holder.sum(axis=0),
            "seats": won.mean(axis=0),
            "seats_lower": lower,
            "seats_upper": upper,
            "seats_favourite": np.bincount(leaders, minlength=len(contest.parties)),
            "majority_probability": (won >= self.majority).mean(axis=0),
        }
        return pd.DataFrame(columns, index=contest.parties.rename("party"))

    @property
    def by_seat(self) -> pd.DataFrame:
        """A row for each party in each seat where it stands."""
        contest = self._contest
        seat, party = np.nonzero(contest.standing)
        columns = {
            "previous_share": contest.previous,
            "share": self._shares,
            "share_lower": self._simulated.lower,
            "share_upper": self._simulated.upper,
            "win_probability": self._simulated.win_probability,
        }
        return pd.DataFrame(
            {
                "seat": contest.seats.to_flat_index()[seat],
                "party": contest.parties[party],
                **{name: values[seat, party] for name, values in columns.items()},
                "is_favourite": contest.winners(self._shares)[seat] == party,
            }
        )

    @cached_property
    def group_flows(self) -> pd.DataFrame:
        """voter_group, origin, destination, share, voters, basis: flows that give `shares`."""
        voters = self._voters
        if voters is None:
            voters = group_voters(self._contest, self.model, self._shares)
        return flow_table(self._contest, self.model, voters, self._stated)

    @property
    def summary(self) -> pd.DataFrame:
        return self.totals

    @property
    def samples(self) -> pd.DataFrame:
        return self.seat_draws.rename_axis(index="draw", columns="party")

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        """Whether the simulations are enough, and are of the vote that was projected."""
        effective = simulations = len(self._simulated.seats_won)
        if self._target_draws is not None and np.ptp(self._target_draws, axis=0).any():
            effective = min(simulations, len(self._target_draws.drop_duplicates()))
        simulated, projected = (
            np.average(shares, axis=0, weights=self._contest.votes)
            for shares in (self._simulated.mean_shares, self._shares)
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

    def plot(self) -> "alt.FacetChart":
        """The distribution of each party's seats, against a majority."""
        from hustings.charts.seats import total_distribution

        won = self.seat_draws.melt(var_name="party", value_name="seats")
        chances = won.value_counts(sort=False).rename("probability") / len(self.seat_draws)
        return total_distribution(chances.reset_index().assign(majority_seats=self.majority))

    @property
    def reading(self) -> tuple[Reading, ...]:
        return (self._reading,)

    @property
    def _remarks(self) -> tuple[str, ...]:
        return (*self._reading.cautions, *self.assumptions)

    @property
    def title(self) -> str:
        return (
            f"{len(self._shares):,} seats projected by {self.method.replace('_', ' ')}, in "
            f"{len(self._simulated.seats_won):,} simulations. A majority is {self.majority:,}."
        )

    @property
    def _shown(self) -> pd.DataFrame:
        totals = self.totals.sort_values("seats", ascending=False)
        bounds = totals[["seats_lower", "seats_upper"]].astype(str)
        columns = {
            "Vote": totals["vote_share"].map("{:.1%}".format),
            "Last time": totals["previous_seats"],
            "Seats": totals["seats"].round().astype(int),
            f"{self.interval:.0%} interval": bounds.agg(" to ".join, axis=1),
            "Majority": totals["majority_probability"].map("{:.0%}".format),
        }
        return pd.DataFrame(columns).rename_axis(None)

    def _by_seat(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, index=self._contest.seats, columns=self._contest.parties)
