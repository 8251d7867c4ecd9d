"""The whole house as it stands: the seats to project, and those that are carried over."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.result import quietly
from hustings.reading.alone import screened
from hustings.seats import history
from hustings.seats.assembly import build_contest
from hustings.seats.inputs import read_amounts
from hustings.seats.model import SwingModel
from hustings.seats.projection import project_seats
from hustings.seats.result import SeatProjection
from hustings.seats.targets import MOST_FRACTIONS, Target, as_rounded_poll, read_target

_SEAT_COLUMNS = ["seat_id", "seat_name", "nation", "region", "member_party"]
_MOST_PERCENT = 104  # eight shares, each rounded up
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

    def stated_target(self, percents: Mapping[str, float] | pd.Series) -> Target:
        """A national vote in per cent, as a person would type it."""
        stated = read_amounts(pd.Series(percents).to_frame("vote").T, "The scenario").iloc[0]
        if stated.sum() > _MOST_PERCENT:
            raise InputError(f"The shares add up to {stated.sum():g}%. Give at most 100 in all.")
        if stated.sum() <= MOST_FRACTIONS:
            raise InputError(
                f"The shares add up to only {stated.sum():g}%. Give per cents: 24, not 0.24."
            )
        return read_target(stated / 100, self.previous)

    def project(
        self, target: Target, model: SwingModel, seed: int = 0, **settings: Any
    ) -> SeatProjection:
        widened = as_rounded_poll(target, self.previous, seed)
        settings |= {"other_seats": len(self.carried), "model": model, "seed": seed}
        with quietly():
            previous = screened(self.previous, "previous")
            projection = project_seats(previous, widened, **self._about_seats, **settings)
        counts = self.carried["party"].value_counts().items()
        carried = [f"{name}: {seats} carried over." for name, seats in counts]
        return replace(projection, assumptions=(*projection.assumptions, _WHO_STANDS, *carried))

    def leads(self, target: Target, model: SwingModel, method: str) -> pd.Series:
        """The seats in which each party is ahead, with no simulation."""
        contest = build_contest(self.previous, target.shares, **self._about_seats)
        leaders = contest.winners(model.shares(contest, method))
        return pd.Series(np.bincount(leaders, minlength=len(contest.parties)), contest.parties)

    def by_seat(self, projection: SeatProjection) -> pd.DataFrame:
        """A carried seat is one row, which holds the whole vote and is sure to win."""
        seats = self.projected[_SEAT_COLUMNS].drop_duplicates()
        projected = seats.merge(projection.by_seat.rename(columns={"seat": "seat_id"}))
        sure = dict.fromkeys(projected.select_dtypes(float), 1.0)
        carried = self.carried[[*_SEAT_COLUMNS, "party"]].assign(**sure, is_favourite=True)
        return _marked(projected, carried)

    def totals(self, projection: SeatProjection) -> pd.DataFrame:
        projected = projection.totals.sort_values("seats", ascending=False).reset_index()
        seats = self.carried["party"].value_counts()
        counts = ["previous_seats", "seats", "seats_lower", "seats_upper", "seats_favourite"]
        carried = pd.DataFrame(dict.fromkeys(counts, seats)).assign(majority_probability=0.0)
        return _marked(projected, carried.reset_index())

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


def _marked(projected: pd.DataFrame, carried: pd.DataFrame) -> pd.DataFrame:
    parts = [projected.assign(is_carried_over=False), carried.assign(is_carried_over=True)]
    return pd.concat([part for part in parts if len(part)], ignore_index=True)
