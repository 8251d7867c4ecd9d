"""What the elections since the last general election show of each seat.

A signal does not depend on the vote that is projected, so it is worked out once. The wards' signals
are on the square root of a share, which varies about as much whatever its size.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.labels import spelt_like
from hustings.core.numbers import as_numbers
from hustings.seats.adjustments import BY_ELECTION, KIND_OF_PLACE, OWN_WARDS
from hustings.seats.contest import as_shares
from hustings.seats.evidence import Evidence
from hustings.seats.inputs import read_amounts, read_votes

SIGNAL_COLUMNS = ["seat_id", "party", "signal", "value"]
_FEWEST_WARDS = 50  # for a regression with some forty terms, even a penalised one
_MOST_STARTS = 3  # earlier local elections with which one is compared
_HALF_LIFE = pd.Timedelta(days=730)  # of a ward's result
# A change that began before the general election was partly counted in it. With its part since
# then raised to this power, one that is half stale has a sixteenth of the weight.
_FRESHNESS_POWER, _LEAST_FRESH = 4, 0.4
# Ridge penalties. Census variables overlap, so theirs grows with the wards: see `_census_penalty`.
_CONTROL_PENALTY, _CENSUS_PENALTY, _CENSUS_PENALTY_PER_WARD = 0.1, 20.0, 0.1
_WARDS_FOR_HALF_WEIGHT = 200  # of a party's census slopes
_SEAT_FOR_HALF_WEIGHT = 0.3  # the part of a seat that must have voted, for its own wards


@dataclass(frozen=True, eq=False)
class Parliament:
    """The local elections and by-elections since a general election. Any may be left out.

    Args:
        previous: Seats x parties: the votes at the general election.
        began: Its date.
        wards: For each local polling day, wards x parties: votes, and blank or 0 where a party did
            not stand. Days before `began` serve as starting points.
        overlaps: Rows of area_id, seat_id and share_of_seat, for wards and for any by-election on
            other boundaries.
        ward_census, seat_census: Areas x variables. Those that both have are used.
        by_elections: Their seats x parties, as a pair: at the general election, and at the latest
            by-election.
    """

    previous: pd.DataFrame
    began: Any
    wards: Mapping[Any, pd.DataFrame] = field(default_factory=dict)
    overlaps: pd.DataFrame | None = None
    ward_census: pd.DataFrame | None = None
    seat_census: pd.DataFrame | None = None
    by_elections: tuple[pd.DataFrame, pd.DataFrame] | None = None

    @property
    def evidence(self) -> list[Evidence]:
        """The wards' changes, as `project_seats` and `learn_swing` take them."""
        return [
            Evidence(
                *self._both(start, end),
                local=True,
                name=f"{start:%Y-%m-%d} to {end:%Y-%m-%d}",
                is_screened=True,
            )
            for start, end in self._pairs
        ]

    @cached_property
    def signals(self) -> pd.DataFrame:
        """Rows of seat_id, party, signal and value, as `project_seats` takes them."""
        found = {
            KIND_OF_PLACE: self._kind_of_place(),
            OWN_WARDS: self._own_wards(),
            BY_ELECTION: self._by_election_gains(),
        }
        values = np.stack(list(found.values()))
        signal, seat, party = np.nonzero(values)
        labels = self._last.index[seat], self._last.columns[party], pd.Index(list(found))[signal]
        columns = [*labels, values[signal, seat, party]]
        return pd.DataFrame(dict(zip(SIGNAL_COLUMNS, columns, strict=True)))

    def _kind_of_place(self) -> Floats:
        """How each party's vote moved with the wards' census, given how they had voted before.

        A party that is new to a ward shows only where it is strong, which the seats already say.
        """
        wards, seats = self._census
        slopes = np.zeros((seats.shape[1], self._last.shape[1]))
        weights = np.full(slopes.shape[1], float(_WARDS_FOR_HALF_WEIGHT))
        for start, end in self._pairs if slopes.size else ():
            sides = self._both(start, end)
            known = sides[0].index.intersection(wards.index)
            before, after = (side.loc[known].to_numpy() for side in sides)
            controls, census = _controls(before, after), wards.loc[known].to_numpy()
            weight = self._freshness(start, end) ** _FRESHNESS_POWER
            # Changes over different spans are scaled to the parliament so far.
            span = (end - start) / (self._days[-1] - self._began)
            for party, rows in enumerate(((before > 0) & (after > 0)).T):
                if (count := rows.sum()) >= _FEWEST_WARDS:
                    found, _ = _regress(after[rows, party], controls[rows], census[rows])
                    slopes[:, party] += weight * count * found
                    weights[party] += weight * count * span
        return seats.to_numpy() @ slopes / weights

    def _own_wards(self) -> Floats:
        """How much better each party did in a seat's wards than the seat's last result suggests."""
        wards, seats = self._census
        links = self._overlaps.sort_values(["share_of_seat", "seat"])
        main_seat = links.drop_duplicates("area_id", keep="last").set_index("area_id")["seat"]
        sums, weights = np.zeros((2, *self._last.shape))
        for day in self._days:
            result, seat = self._results[day].align(main_seat, join="inner", axis=0)
            after, census = result.to_numpy(), seats.to_numpy()[seat]
            # A ward differs from its seat as its people do.
            differences = np.nan_to_num(wards.reindex(result.index).to_numpy() - census)
            controls = np.hstack([_controls(self._last.to_numpy()[seat], after), differences])
            misses = np.full(after.shape, np.nan)
            for party, rows in enumerate((after > 0).T):
                if rows.sum() >= _FEWEST_WARDS:
                    _, misses[rows, party] = _regress(
                        after[rows, party], controls[rows], census[rows]
                    )
            recency = 0.5 ** ((self._days[-1] - day) / _HALF_LIFE)
            sums += recency * self._in_seats(np.nan_to_num(misses), result.index)
            weights += recency * self._in_seats(1.0 * ~np.isnan(misses), result.index)
        return sums / (weights + _SEAT_FOR_HALF_WEIGHT)

    def _by_election_gains(self) -> Floats:
        """The rise in the share of a party that took a seat. Other by-elections leave no trace."""
        if self.by_elections is None:
            return np.zeros(self._last.shape)
        before, after = (self._shares(side, "by_elections") for side in self.by_elections)
        before, after = before.align(after, join="inner", axis=0)
        winner = after.eq(after.max(axis=1), axis=0) & before.lt(before.max(axis=1), axis=0)
        return self._in_seats(((after - before).clip(lower=0) * winner).to_numpy(), after.index)

    @cached_property
    def _pairs(self) -> list[tuple[pd.Timestamp, pd.Timestamp]]:
        """The days of local elections in the same wards, whose change is recent enough to use."""
        pairs = []
        for end in self._days:
            starts = (day for day in reversed(self._results) if day < end)
            starts = (day for day in starts if self._freshness(day, end) >= _LEAST_FRESH)
            starts = (day for day in starts if len(self._both(day, end)[0]) >= _FEWEST_WARDS)
            pairs += [(start, end) for start in islice(starts, _MOST_STARTS)]
        return pairs

    def _both(self, start: pd.Timestamp, end: pd.Timestamp) -> tuple[pd.DataFrame, pd.DataFrame]:
        return self._results[start].align(self._results[end], join="inner", axis=0)

    def _freshness(self, start: pd.Timestamp, end: pd.Timestamp) -> float:
        """The part of a change's span that came after the general election."""
        return min((end - self._began) / (end - start), 1)

    @cached_property
    def _days(self) -> list[pd.Timestamp]:
        return [day for day in self._results if day > self._began]

    @cached_property
    def _began(self) -> pd.Timestamp:
        return pd.Timestamp(self.began)

    @cached_property
    def _last(self) -> pd.DataFrame:
        votes = read_votes(self.previous, "previous")
        return votes.div(votes.sum(axis=1), axis=0)

    @cached_property
    def _results(self) -> dict[pd.Timestamp, pd.DataFrame]:
        """Each day's contested wards, in order of date."""
        days = {
            pd.Timestamp(day): self._shares(votes, f"wards ({day})")
            for day, votes in self.wards.items()
        }
        return {day: days[day][(days[day] > 0).sum(axis=1) > 1] for day in sorted(days)}

    def _shares(self, table: pd.DataFrame, name: str) -> pd.DataFrame:
        """With the parties of the general election as columns."""
        votes, parties = read_amounts(table, name), self._last.columns
        shares = pd.DataFrame(
            as_shares(votes.to_numpy()), votes.index, spelt_like(votes.columns, parties)
        )
        if not shares.columns.isin(parties).any():
            raise InputError(f"{name} needs a column per party, named as in previous.")
        return shares.reindex(columns=parties, fill_value=0.0)

    @cached_property
    def _census(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Wards and seats, in the wards' standard deviations from the mean seat. A blank is 0."""
        if self.ward_census is None or self.seat_census is None:
            return pd.DataFrame(), pd.DataFrame(index=self._last.index)
        wards = as_numbers(self.ward_census, "ward_census")
        seats = as_numbers(self.seat_census, "seat_census").reindex(self._last.index)
        spread = wards.std()
        shared = spread.index[spread > 0].intersection(seats.dropna(axis=1, how="all").columns)
        centre = seats[shared].mean()
        wards, seats = (
            ((areas[shared] - centre) / spread[shared]).fillna(0) for areas in (wards, seats)
        )
        return wards, seats

    @cached_property
    def _overlaps(self) -> pd.DataFrame:
        """With each seat's position in `seat`. A seat is also an area that covers itself."""
        seats = self._last.index
        links = pd.DataFrame({"area_id": seats, "seat_id": seats, "share_of_seat": 1.0})
        if self.overlaps is not None:
            if missing := [column for column in links if column not in self.overlaps]:
                raise InputError(f"overlaps needs a column named {missing[0]}.")
            links = pd.concat([self.overlaps[links.columns], links])
        links = links.drop_duplicates(["area_id", "seat_id"])
        links["seat"] = seats.get_indexer(links["seat_id"])
        return links[links["seat"] >= 0]

    def _in_seats(self, values: Floats, areas: pd.Index) -> Floats:
        """Areas' values, added up in each seat by how much of it they cover."""
        links = self._overlaps
        area = areas.get_indexer(links["area_id"])
        links, totals = links[area >= 0], np.zeros((len(self._last), values.shape[1]))
        parts = values[area[area >= 0]] * links[["share_of_seat"]].to_numpy(float)
        np.add.at(totals, links["seat"], parts)
        return totals


def _controls(before: Floats, after: Floats) -> Floats:
    """An earlier result, and who stood in both."""
    return np.hstack([np.sqrt(before), before, before > 0, after > 0])


def _regress(shares: Floats, controls: Floats, census: Floats) -> tuple[Floats, Floats]:
    """The census slopes and the residuals of a ridge regression of root shares."""
    penalty = _CENSUS_PENALTY + _CENSUS_PENALTY_PER_WARD * len(shares)
    penalties = np.repeat([_CONTROL_PENALTY, penalty], [controls.shape[1], census.shape[1]])
    design, roots = np.hstack([controls, census]), np.sqrt(shares)
    design, roots = design - design.mean(axis=0), roots - roots.mean()
    slopes = np.linalg.solve(design.T @ design + np.diag(penalties), design.T @ roots)
    return slopes[controls.shape[1] :], roots - design @ slopes
