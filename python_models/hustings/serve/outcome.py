"""What both views show of an outcome, from totals by party and shares by area and party."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.reading.headings import OTHERS
from hustings.reading.names import Names
from hustings.serve.build import Build


@dataclass(frozen=True, eq=False)
class Outcome:
    """`by_area` has area_id, area_name, holder and party, with its share and win_probability."""

    build: Build
    totals: pd.DataFrame
    by_area: pd.DataFrame
    majority: int | None
    kind: str = "seat"

    @cached_property
    def leader(self) -> Any:
        return self.totals.loc[self.totals["seats"].idxmax()]

    @cached_property
    def favourites(self) -> pd.DataFrame:
        ranked = self.by_area.sort_values(["win_probability", "share"], ascending=False)
        return ranked.drop_duplicates("area_id").sort_values("area_id")

    @cached_property
    def map_rows(self) -> pd.DataFrame:
        """Empty for wards, or for old boundaries, of which only a few seats are still there."""
        seats = self.favourites.rename(columns={"area_id": "seat_id", "area_name": "seat_name"})
        positions = self.build.positions
        placed = seats.merge(positions) if len(positions) else seats[:0]
        is_mostly_placed = len(placed) > min(len(seats), len(positions)) / 2
        return placed if is_mostly_placed else seats[:0]

    def is_pooled(self, party: str) -> bool:
        """Whether a holder's party has no line of its own in the races, only the others'."""
        return party not in self._lines and any(map(OTHERS, self._lines))

    @cached_property
    def _lines(self) -> set[str]:
        return set(self.totals.dropna(subset="vote_share")["party"])

    def look_up(self, typed: str) -> pd.DataFrame | str:
        """One area's rows, the likeliest winner first; or why there are none."""
        try:
            rows = self.by_area[self.by_area["area_id"] == self._names.find(typed)]
        except InputError as error:
            return str(error)
        return rows.sort_values(["win_probability", "share"], ascending=False)

    @cached_property
    def _names(self) -> Names:
        return Names(self.favourites.set_index("area_id")["area_name"].to_dict(), self.kind)
