"""What the elections since the last general election show of each seat: seats x parties.

A signal does not depend on the vote that is projected, so it is worked out once. The wards' signals
are on the square root of a share, which varies about as much whatever its size.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats

FEWEST_WARDS = 50  # for a regression with some forty terms, even a penalised one
# Ridge penalties. Census variables overlap, and wards of one council are not independent, so theirs
# grows with the wards. Three times as much or as little scores the same.
_CONTROL_PENALTY, _CENSUS_PENALTY, _CENSUS_PENALTY_PER_WARD = 0.1, 20.0, 0.1
_WARDS_FOR_HALF_WEIGHT = 200  # of a year's change in a party's census slopes
_SEAT_FOR_HALF_WEIGHT = 0.3  # the part of a seat that must have voted, for its own wards
_Measured = tuple[float, float, int, Floats]  # a start, an end, how many wards, and their change


class Change(NamedTuple):
    """Two local elections in the same wards."""

    before: pd.DataFrame
    after: pd.DataFrame
    start: float  # in years since the general election, so negative if before it
    end: float


@dataclass(frozen=True, eq=False)
class SeatMap:
    """The seats, and the areas in them. All tables of results are shares, with the same columns."""

    last: pd.DataFrame
    overlaps: pd.DataFrame  # area_id, seat (its position) and share_of_seat
    ward_census: pd.DataFrame  # standardised, and perhaps with no columns
    seat_census: Floats

    def kind_of_place(self, changes: Iterable[Change]) -> Floats:
        """How each party's vote moved with the wards' census, given how they had voted before.

        A party that is new to a ward shows only where it is strong, which the seats already say.
        """
        measured: dict[int, list[_Measured]] = {}
        for earlier, later, start, end in changes:
            known = earlier.index.intersection(self.ward_census.index)
            before, after, census = (
                table.loc[known].to_numpy() for table in (earlier, later, self.ward_census)
            )
            controls = _controls(before, after)
            for party, rows in enumerate(((before > 0) & (after > 0)).T):
                if rows.sum() >= FEWEST_WARDS:
                    slopes, _ = _regress(after[rows, party], controls[rows], census[rows])
                    measured.setdefault(party, []).append((start, end, rows.sum(), slopes))
        signals = np.zeros(self.last.shape)
        for party, rows in measured.items():
            signals[:, party] = self.seat_census @ _since_the_election(rows)
        return signals

    def own_wards(self, results: Iterable[tuple[pd.DataFrame, float]]) -> Floats:
        """How much better each party did in a seat's wards than the seat's last result suggests."""
        links = self.overlaps.sort_values(["share_of_seat", "seat"])
        main_seat = links.drop_duplicates("area_id", keep="last").set_index("area_id")["seat"]
        sums, weights = np.zeros((2, *self.last.shape))
        for result, weight in results:
            placed, seat = result.align(main_seat, join="inner", axis=0)
            after, census = placed.to_numpy(), self.seat_census[seat]
            # A ward votes unlike its seat as its people are unlike the seat's.
            unlike = np.nan_to_num(self.ward_census.reindex(placed.index).to_numpy() - census)
            controls = np.hstack([_controls(self.last.to_numpy()[seat], after), unlike])
            misses = np.zeros(after.shape)
            for party, rows in enumerate((after > 0).T):
                if rows.sum() >= FEWEST_WARDS:
                    _, found = _regress(after[rows, party], controls[rows], census[rows])
                    misses[rows, party] = found
            sums += weight * self._in_seats(misses, placed.index)
            weights += weight * self._in_seats(1.0 * (misses != 0), placed.index)
        return sums / (weights + _SEAT_FOR_HALF_WEIGHT)

    def by_election_gains(self, before: pd.DataFrame, after: pd.DataFrame) -> Floats:
        """The rise in the share of a party that took a seat. Other by-elections leave no trace."""
        gained = after.eq(after.max(axis=1), axis=0) & before.lt(before.max(axis=1), axis=0)
        return self._in_seats(((after - before).clip(lower=0) * gained).to_numpy(), after.index)

    def _in_seats(self, values: Floats, areas: pd.Index) -> Floats:
        """Areas' values, added up in each seat by how much of it they cover."""
        area = areas.get_indexer(self.overlaps["area_id"])
        links, totals = self.overlaps[area >= 0], np.zeros(self.last.shape)
        parts = values[area[area >= 0]] * links[["share_of_seat"]].to_numpy()
        np.add.at(totals, links["seat"], parts)
        return totals


def ward_volatility(changes: Iterable[Change]) -> float:
    """The net share of the wards' vote that has changed party since the general election."""
    rows = [(c.start, c.end, len(c.after), (c.after - c.before).mean()) for c in changes]
    return float(np.abs(_since_the_election(rows)).sum() / 2) if rows else 0.0


def _since_the_election(measured: Sequence[_Measured]) -> Floats:
    """A random walk's whole change since time 0, from noisy changes over spans that may overlap.

    So spans in a row add up, and one that began before the election counts only in part.
    """
    starts, ends, wards, changes = map(np.array, zip(*measured, strict=True))
    shared = np.maximum(np.minimum.outer(ends, ends) - np.maximum.outer(starts, starts), 0)
    noise = np.diag(_WARDS_FOR_HALF_WEIGHT / wards)
    return (ends - np.maximum(starts, 0)) @ np.linalg.solve(shared + noise, changes)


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
