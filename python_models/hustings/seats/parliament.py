"""The elections since the last general election, read as evidence for the next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.core.errors import InputError
from hustings.core.labels import spelt_like
from hustings.core.numbers import as_numbers, refuse_cells, refuse_repeats
from hustings.reading.alone import read_alone
from hustings.reading.non_voters import voters_only
from hustings.seats.adjustments import BY_ELECTION, KIND_OF_PLACE, OWN_WARDS
from hustings.seats.evidence import Evidence
from hustings.seats.inputs import read_amounts
from hustings.seats.signals import FEWEST_WARDS, Change, SeatMap, ward_volatility

_MOST_STARTS = 3  # earlier local elections with which one is compared, so that work is linear
_YEAR = pd.Timedelta(days=365)
_HALF_LIFE = 2 * _YEAR  # of a ward's result: about half a parliament
# The part of a change's span that must follow the general election, which has counted the rest.
_LEAST_FRESH = 0.4


@dataclass(frozen=True, eq=False)
class Parliament:
    """The local elections and by-elections since a general election. Any may be left out.

    Args:
        previous: The general election's votes, by seat and party.
        began: Its date.
        wards: The votes of each local polling day, by ward and party. Blank or 0: did not stand.
            Days before `began` serve as starting points.
        overlaps: Rows of area_id, seat_id and share_of_seat (a fraction), for wards and for any
            by-election on other boundaries.
        ward_census, seat_census: Areas x variables. Those that both have are used.
        by_elections: A pair of results for the seats that had one: the general election's, and
            the latest by-election's.
        is_screened: Every result has been through the reader, and is taken as it is.
    """

    previous: Any
    began: Any
    wards: Mapping[Any, Any] = field(default_factory=dict)
    overlaps: pd.DataFrame | None = None
    ward_census: pd.DataFrame | None = None
    seat_census: pd.DataFrame | None = None
    by_elections: tuple[Any, Any] | None = None
    is_screened: bool = False

    @property
    def evidence(self) -> list[Evidence]:
        """The wards' changes, as `project_seats` and `learn_swing` take them."""
        return [
            Evidence(change.before, change.after, local=True, name=name, is_screened=True)
            for name, change in self._changes.items()
        ]

    @cached_property
    def signals(self) -> pd.DataFrame:
        """For `project_seats`: rows of seat_id, party, signal, value and ward_volatility."""
        seats = SeatMap(self._on_parties(self._last), self._overlaps(), *self._censuses())
        recent = (
            (self._results[day], 0.5 ** ((self._days[-1] - day) / _HALF_LIFE)) for day in self._days
        )
        found = {
            KIND_OF_PLACE: seats.kind_of_place(self._changes.values()),
            OWN_WARDS: seats.own_wards(recent),
        }
        if self._by_elections:
            before, after = map(self._on_parties, self._by_elections)
            found[BY_ELECTION] = seats.by_election_gains(*before.align(after, "inner", axis=0))
        values = np.stack(list(found.values()))
        signal, seat, party = np.nonzero(values)
        return pd.DataFrame(
            {
                "seat_id": self._last.index[seat],
                "party": self._parties[party],
                "signal": pd.Index(list(found))[signal],
                "value": values[signal, seat, party],
                "ward_volatility": ward_volatility(self._changes.values()),
            }
        )

    @cached_property
    def _changes(self) -> dict[str, Change]:
        return dict(pair for end in self._days for pair in islice(self._ending(end), _MOST_STARTS))

    def _ending(self, end: pd.Timestamp) -> Iterator[tuple[str, Change]]:
        """The changes that end on one day, by name, with the shortest first."""
        began = _day(self.began)
        for start in reversed([day for day in self._results if day < end]):
            if (end - began) / (end - start) < _LEAST_FRESH:
                return
            before, after = self._results[start].align(self._results[end], join="inner", axis=0)
            if len(after) >= FEWEST_WARDS:
                change = Change(before, after, (start - began) / _YEAR, (end - began) / _YEAR)
                yield f"{start:%Y-%m-%d} to {end:%Y-%m-%d}", change

    @cached_property
    def _days(self) -> list[pd.Timestamp]:
        return [day for day in self._results if day > _day(self.began)]

    @cached_property
    def _last(self) -> pd.DataFrame:
        return self._read(self.previous, "previous", pd.Index([]))

    @cached_property
    def _wards(self) -> dict[pd.Timestamp, pd.DataFrame]:
        parties = self._last.columns
        return {
            _day(day): self._read(votes, f"wards ({day})", parties)
            for day, votes in self.wards.items()
        }

    @cached_property
    def _by_elections(self) -> list[pd.DataFrame]:
        parties = _parties_in(self._last, *self._wards.values())
        return [self._read(side, "by_elections", parties) for side in self.by_elections or ()]

    @cached_property
    def _parties(self) -> pd.Index:
        """Those of the general election, and any that have stood only since."""
        return _parties_in(self._last, *self._wards.values(), *self._by_elections)

    @cached_property
    def _results(self) -> dict[pd.Timestamp, pd.DataFrame]:
        """Each day's contested wards, in order of date."""
        days = ((day, self._on_parties(self._wards[day])) for day in sorted(self._wards))
        return {day: shares[(shares > 0).sum(axis=1) > 1] for day, shares in days}

    def _read(self, table: Any, name: str, parties: pd.Index) -> pd.DataFrame:
        """As shares. A table with nothing but known parties leaves the reader nothing to decide."""
        is_plain = (
            isinstance(table, pd.DataFrame) and spelt_like(table, parties).isin(parties).all()
        )
        if not (self.is_screened or is_plain):
            results = voters_only(read_alone(table, name, parties))
            results.reading.warn()
            table = results.votes
        votes = read_amounts(table, name)
        shares = pd.DataFrame(as_shares(votes.to_numpy()), votes.index)
        return shares.set_axis(spelt_like(votes.columns, parties), axis=1)

    def _on_parties(self, shares: pd.DataFrame) -> pd.DataFrame:
        return shares.reindex(columns=self._parties, fill_value=0.0)

    def _censuses(self) -> tuple[pd.DataFrame, Floats]:
        """In the wards' standard deviations from the mean seat, at which a blank is put."""
        if self.ward_census is None or self.seat_census is None:
            return pd.DataFrame(), np.zeros((len(self._last), 0))
        wards = as_numbers(self.ward_census, "ward_census")
        seats = as_numbers(self.seat_census, "seat_census")
        refuse_repeats(wards.index, "row", "ward_census")
        refuse_repeats(seats.index, "row", "seat_census")
        seats, spread = seats.reindex(self._last.index), wards.std()
        shared = spread.index[spread > 0].intersection(seats.dropna(axis=1, how="all").columns)
        centre, spread = seats[shared].mean(), spread[shared]
        wards, seats = (((areas[shared] - centre) / spread).fillna(0) for areas in (wards, seats))
        return wards, seats.to_numpy()

    def _overlaps(self) -> pd.DataFrame:
        """A seat is also an area that covers itself."""
        seats = self._last.index
        links = pd.DataFrame({"area_id": seats, "seat_id": seats, "share_of_seat": 1.0})
        if self.overlaps is not None and len(self.overlaps):
            if missing := [column for column in links if column not in self.overlaps]:
                raise InputError(f"overlaps needs a column named {missing[0]}.")
            parts = read_amounts(
                self.overlaps[["share_of_seat"]].reset_index(drop=True), "overlaps"
            )
            refuse_cells(parts, parts.to_numpy() > 1.01, "overlaps", "Give a fraction, up to 1.")
            given = self.overlaps[links.columns].assign(share_of_seat=parts.to_numpy()[:, 0])
            links = pd.concat([given, links]).drop_duplicates(["area_id", "seat_id"])
        links["seat"] = seats.get_indexer(links["seat_id"])
        return links[links["seat"] >= 0]


def _parties_in(*results: pd.DataFrame) -> pd.Index:
    return pd.Index(dict.fromkeys(party for result in results for party in result))


def _day(date: Any) -> pd.Timestamp:
    day = pd.to_datetime(str(date), format="ISO8601", errors="coerce")
    if pd.isna(day):
        raise InputError(f"{date!r} is not a date. Write it as 2024-07-04.")
    return day
