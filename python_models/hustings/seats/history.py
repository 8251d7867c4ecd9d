"""Reads the warehouse's long tables of past results as evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from hustings.seats.evidence import Evidence
from hustings.seats.parliament import Parliament


@dataclass(frozen=True, eq=False)
class LocalRecord:
    """Every local election and by-election, and the tables that tie them to seats."""

    results: pd.DataFrame  # election_date, ward_id, party, share
    overlaps: pd.DataFrame  # area_id, seat_id, share_of_seat
    census: pd.DataFrame  # area_id, is_ward, variable, value
    by_elections: pd.DataFrame  # previous_date, seat_id, party, previous_votes, votes

    def parliament(
        self, previous: pd.DataFrame, began: pd.Timestamp, ended: pd.Timestamp = pd.Timestamp.max
    ) -> Parliament:
        """It holds nothing from the day on which it `ended`, or later."""
        wards = {day: shares for day, shares in self._wards.items() if day < ended}
        held = self.by_elections[self.by_elections["previous_date"] == began]
        pair = (by_party(held, "previous_votes"), by_party(held, "votes")) if len(held) else None
        ward_census, seat_census = self._censuses
        return Parliament(
            previous, began, wards, self.overlaps, ward_census, seat_census, pair, is_screened=True
        )

    @cached_property
    def _wards(self) -> dict[pd.Timestamp, pd.DataFrame]:
        return {
            day: rows.pivot(index="ward_id", columns="party", values="share")
            for day, rows in self.results.groupby("election_date")
        }

    @cached_property
    def _censuses(self) -> list[pd.DataFrame | None]:
        sides = (self.census[self.census["is_ward"] == is_ward] for is_ward in (True, False))
        return [
            rows.pivot(index="area_id", columns="variable", values="value") if len(rows) else None
            for rows in sides
        ]


@dataclass(frozen=True)
class PastElection:
    date: pd.Timestamp
    results: Evidence
    winners: pd.Series  # by seat


def past_elections(
    pairs: pd.DataFrame, groups: pd.DataFrame, record: LocalRecord | None = None
) -> Iterator[PastElection]:
    for (date, previous_date), rows in pairs.groupby(["election_date", "previous_date"]):
        results = Evidence(
            before=by_party(rows, "previous_votes"),
            after=by_party(rows, "votes"),
            name=f"The general election of {date:%Y-%m-%d}",
            regions=places(rows, "nation"),
            subregions=places(rows, "region"),
            groups=groups_for(groups, rows["seat_id"]),
            largest=by_party(rows, "previous_best_votes"),
            incumbents=incumbents(rows),
            is_screened=True,
        )
        if record:
            parliament = record.parliament(results.before, previous_date, date)
            results = replace(results, signals=parliament.signals, meanwhile=parliament.evidence)
        yield PastElection(date, results, by_party(rows, "best_votes").idxmax(axis=1))


def by_party(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    return rows.pivot(index="seat_id", columns="party", values=column).astype(float)


def places(rows: pd.DataFrame, column: str) -> pd.Series:
    """Seats whose files name no nation or region form one together."""
    return rows.groupby("seat_id")[column].first().fillna("")


def incumbents(rows: pd.DataFrame) -> pd.DataFrame | None:
    return by_party(rows, "terms_served") if rows["terms_served"].notna().any() else None


def groups_for(groups: pd.DataFrame, seats: pd.Series) -> pd.DataFrame | None:
    """None unless the census covers every seat."""
    wanted = seats.unique()
    rows = groups[groups["seat_id"].isin(wanted)]
    if rows["seat_id"].nunique() < len(wanted):
        return None
    return rows.pivot(index="seat_id", columns="voter_group", values="share")


def main_parties(parties: pd.DataFrame) -> list[str]:
    return sorted(parties.loc[parties["kind"] == "main", "party"])


def bloc_lists(blocs: pd.DataFrame) -> list[list[str]]:
    return [list(members) for _, members in blocs.groupby("bloc")["party"]]
