"""The whole house as it stands: the seats to project, and those that are carried over."""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL
from hustings.reading.headings import OTHERS
from hustings.seats import history
from hustings.seats.assembly import build_contest
from hustings.seats.contest import Contest
from hustings.seats.model import SwingModel
from hustings.seats.prospect import Prospect
from hustings.seats.result import Chamber, SeatProjection
from hustings.seats.targets import Target, as_rounded_poll, read_target
from hustings.seats.what_if import Partners, WhatIf

# A chance is then known to about a point, and an answer comes while a slider is still moving.
SIMULATIONS = 2000
_SEAT_COLUMNS = ["seat_id", "seat_name", "nation", "region", "member_party"]
_SURE = ["previous_share", "share", "share_lower", "share_upper", "win_probability"]
_WHO_STANDS = (
    "Main parties stand in every seat, regional parties throughout their region, and others where "
    "they stood last time. Every member stands again."
)


@dataclass(frozen=True, eq=False)
class House:
    """From the tables `seat_baseline`, `seat_groups`, `seat_blocs` and `seat_signals`."""

    baseline: pd.DataFrame
    seat_groups: pd.DataFrame
    blocs: pd.DataFrame
    signals: pd.DataFrame | None = None
    names: Mapping[str, str] = field(default_factory=dict)  # of parties, in order
    polled: tuple[str, ...] = ()  # the parties in the polls, of which some may be new

    @cached_property
    def projected(self) -> pd.DataFrame:
        return self.baseline[~self.baseline["is_carried_over"]]

    @cached_property
    def carried(self) -> pd.DataFrame:
        return self.baseline[self.baseline["is_carried_over"]]

    @cached_property
    def previous(self) -> pd.DataFrame:
        return history.by_party(self.projected, "votes").fillna(0)

    @cached_property
    def groups(self) -> pd.DataFrame | None:
        return history.groups_for(self.seat_groups, self.projected["seat_id"])

    def what_if(self) -> WhatIf:
        """With nothing supposed yet."""
        parties = [*(x for x in self.names if x in self.previous), *self.previous, *self.polled]
        groups = [] if self.groups is None else list(self.groups)
        return WhatIf({party: self.names.get(party, party) for party in parties}, groups)

    def stated_target(self, percents: Mapping[Hashable, float]) -> Target:
        left_out = dict.fromkeys(self.previous, math.nan)
        return read_target({**left_out, **percents}, self.previous)

    def project(
        self,
        target: Target,
        model: SwingModel,
        what_if: WhatIf,
        interval: float = DEFAULT_INTERVAL,
        seed: int = 0,
    ) -> SeatProjection:
        for party in what_if.named - set(target.shares.index):
            raise InputError(
                f"{party} is new, and has no share of this national vote. Give it one."
            )
        target = as_rounded_poll(target, self.previous, seed)
        contest = build_contest(self.previous, target.shares, **self._about_seats)
        places = [history.places(self.projected, level) for level in ("nation", "region")]
        prospect = Prospect(contest, target, model, what_if).within(places)
        assumed = (*self._new_parties(contest), _WHO_STANDS, *self._carried_notes)
        return SeatProjection(interval, prospect, self.chamber, SIMULATIONS, seed, assumed)

    @cached_property
    def chamber(self) -> Chamber:
        # A warehouse from before the column was added knows of no such members.
        silent = self.baseline.loc[self.baseline.get("is_non_voting", []), "party"]
        carried = self.carried["party"].value_counts().sort_index()
        return Chamber(self.baseline["seat_id"].nunique(), carried, tuple(sorted(set(silent))))

    def by_seat(self, projection: SeatProjection) -> pd.DataFrame:
        """A carried seat is one row, which holds the whole vote and is sure to win."""
        cells = projection.by_seat.set_index("seat")
        projected = pd.concat([self._seats.loc[cells.index], cells], axis=1).reset_index(drop=True)
        projected["is_carried_over"] = False
        return pd.concat([projected, self._carried_rows], ignore_index=True)

    def totals(
        self, projection: SeatProjection, coalitions: Iterable[Partners] = (), **counts: pd.Series
    ) -> pd.DataFrame:
        """The projected parties, then those that only carry seats over, then any coalitions."""
        parties = projection.seat_draws.columns
        held = self._seats_now.reindex(parties, fill_value=0)
        table = projection.with_coalitions(coalitions, seats_now=held, **counts)
        table.insert(2, "seats_now", table.pop("seats_now"))
        table["is_carried_over"] = table["vote_share"].isna()
        is_coalition = ~table.index.isin(parties)
        order = np.lexsort(
            [-table["seats"] * ~is_coalition, table["is_carried_over"], is_coalition]
        )
        return table.iloc[order].reset_index()

    def _new_parties(self, contest: Contest) -> list[str]:
        notes = []
        for party, allies in zip(contest.parties, contest.allies > 0, strict=True):
            if party not in self.previous:
                whose = ", ".join(contest.parties[allies])
                draws = (
                    f"most on the voters of {whose}, since party_blocs gives it those allies"
                    if whose
                    else "on all parties alike, since party_blocs gives it no allies"
                )
                notes.append(f"{party}: taken to stand in every seat, and to draw {draws}.")
        return notes

    @cached_property
    def _carried_notes(self) -> list[str]:
        places = self.carried["party"].where(self.carried["party"] == "Speaker")
        counts = places.fillna(self.carried["nation"]).value_counts()
        return [f"{place}: {seats} carried over." for place, seats in counts.items()]

    @cached_property
    def _seats(self) -> pd.DataFrame:
        return self.projected[_SEAT_COLUMNS].drop_duplicates().set_index("seat_id", drop=False)

    @cached_property
    def _seats_now(self) -> pd.Series:
        """By party. A member whose party had no line last time counts among the others."""
        members, parties = self._seats["member_party"], self.previous.columns
        pooled = members.where(members.isin(parties), next(filter(OTHERS, parties), None))
        return pd.concat([pooled, self.carried["party"]]).value_counts()

    @cached_property
    def _carried_rows(self) -> pd.DataFrame:
        sure = dict.fromkeys(_SURE, 1.0) | {"is_favourite": True, "is_carried_over": True}
        return self.carried[[*_SEAT_COLUMNS, "party"]].assign(**sure)

    @cached_property
    def _about_seats(self) -> dict[str, Any]:
        rows = self.projected
        return {
            "regions": history.places(rows, "region"),
            "standing": history.by_party(rows.assign(stands=1), "stands"),
            "groups": self.groups,
            "blocs": history.bloc_lists(self.blocs),
            "largest": history.by_party(rows, "best_candidate_votes"),
            "incumbents": history.incumbents(rows),
            "signals": self.signals,
        }
