"""A results desk: one build's elections, read once, and a file counted against them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError
from hustings.core.frames import long_table
from hustings.core.intervals import DEFAULT_INTERVAL
from hustings.core.labels import listed
from hustings.night import Nowcast
from hustings.night.eve import Counted, Eve
from hustings.night.update import Update
from hustings.readers.declared import read_declared
from hustings.warehouse import published
from hustings.warehouse.night.card import Card, Election, PastNight
from hustings.warehouse.night.entries import Entries, polling_day
from hustings.warehouse.night.general import General
from hustings.warehouse.night.labels import Labels
from hustings.warehouse.night.local import Local
from hustings.warehouse.projecting import Projector

CLOSEST = 10
STAGES = (0, 0.016, 0.032, 0.08, 0.158, 0.5, 1)  # of 632 seats: 10, 20, 50, 100 and on
_DAYS = {
    General.kind: "select distinct election_date from seat_pairs order by 1",
    Local.kind: "select distinct election_date from wards where not is_by_election order by 1",
}


@dataclass(frozen=True, eq=False)
class Night:
    """How things stand. The tables are described in docs/night.md."""

    election: str
    title: str
    declared: int
    areas: int
    majority: int | None
    totals: pd.DataFrame
    closest: pd.DataFrame
    queries: pd.DataFrame
    by_area: pd.DataFrame
    notes: list[str]

    def __repr__(self) -> str:
        return "\n".join([self.title, self.totals.round(3).to_string(index=False), *self.notes])


class Desk:
    def __init__(
        self,
        connect: Callable[[], AbstractContextManager[DuckDBPyConnection]],
        projector: Callable[[], Projector],
    ) -> None:
        self._connect, self._projector = connect, projector
        self._elections, self._labels = cache(self._election), cache(self._read_labels)

    def night(self, path: Path, kind: str | None = None, replay: int | None = None) -> Night:
        rows, names_wards, notes = read_declared(path, self._labels(None).is_party)
        kind, date = kind or _kind_of(rows["ballot"], names_wards), None
        if replay is not None:
            kind, date = self._held(kind, replay)
        elif kind in _DAYS and (day := polling_day(rows)):
            # The build has learned from this very election, so its present would not be a forecast.
            date = next((x for x in self._days[kind] if f"{x:%Y-%m-%d}" == day), None)
        election = self._elections(kind or General.kind, date)
        entries = Entries.of(rows, election, self._labels(election))
        card = election.card(entries.rows)
        eve = entries.informing(card.eve)
        counted, queries = entries.count(eve, all_stand=election.kind == General.kind)
        nowcast = Nowcast(DEFAULT_INTERVAL, Update(eve, counted), card.chamber)
        queries = pd.concat([queries, entries.about(nowcast.require_sound().doubtful)])
        queries = queries.sort_values("row", ignore_index=True)
        return _night(election, card, eve, nowcast, queries, [*notes, *entries.notes])

    def replay(self, year: int, kind: str | None = None, seed: int = 0) -> pd.DataFrame:
        """A row for each stage and party."""
        past = self.past_night(year, kind, seed)
        ends = np.append(np.flatnonzero(past.batches.diff() != 0), len(past.batches))
        wanted = np.multiply(STAGES, len(past.batches)).round()
        stages = {
            int(count): _totals(replayed(past, count), past.card)
            for count in np.unique(ends[np.searchsorted(ends, wanted)])
        }
        table = pd.concat(stages, names=["declared", None]).reset_index(level=0)
        final = stages[len(past.batches)].set_index("party")
        table["final_vote_share"] = table["party"].map(final["vote_share"])
        table["final_seats"] = table["party"].map(final["won"])
        table = table.dropna(subset="final_seats").reset_index(drop=True)
        table.attrs["notes"] = [*past.card.notes, past.note]
        return table

    def past_night(self, year: int, kind: str | None = None, seed: int = 0) -> PastNight:
        return self._elections(*self._held(kind, year)).past_night(seed)

    def _held(self, kind: str | None, year: int) -> tuple[str, pd.Timestamp]:
        """The year's last election of that kind; or of either, and a general one first."""
        for name, days in self._days.items():
            if kind in (None, name) and (days.dt.year == year).any():
                return name, days[days.dt.year == year].max()
        known = (f"{n}, {listed(x.dt.year.unique(), 30) or 'none'}" for n, x in self._days.items())
        raise InputError(
            f"There is no {kind or 'such'} election of {year} to replay. There are: "
            f"{'; '.join(known)}."
        )

    @cached_property
    def _days(self) -> dict[str, pd.Series]:
        with self._connect() as connection:
            published.require_tables(connection, ["seat_pairs"])
            return {kind: connection.sql(query).df().iloc[:, 0] for kind, query in _DAYS.items()}

    def _election(self, kind: str, date: pd.Timestamp | None) -> Election:
        if kind not in _DAYS:
            raise InputError(f"election is {kind!r}. Use general or local.")
        with self._connect() as connection:
            if kind == Local.kind:
                return Local(connection, date)
            if date:
                return General.past(connection, date)
            return General.next(connection, self._projector())

    def _read_labels(self, election: Election | None) -> Labels:
        with self._connect() as connection:
            return Labels(connection.table("parties").df(), election)


def replayed(past: PastNight, count: int) -> Nowcast:
    """Once its first areas have declared."""
    eve = past.card.eve
    votes = past.votes[:count].reindex(eve.areas, fill_value=0).to_numpy(float)
    winners = past.winners[:count].reindex(eve.areas).to_numpy(object)
    won = 1 * np.equal.outer(winners, eve.parties.to_numpy(object))
    return Nowcast(DEFAULT_INTERVAL, Update(eve, Counted(votes, won)), past.card.chamber)


def _kind_of(ballots: pd.Series, names_wards: bool) -> str | None:
    for election in (General, Local):
        if ballots.str.startswith(election.ballots).any():
            return election.kind
    return Local.kind if names_wards else None


def _totals(nowcast: Nowcast, card: Card) -> pd.DataFrame:
    vote = nowcast.vote.set_axis(["vote_share", "vote_lower", "vote_upper"], axis="columns")
    table = vote.join(nowcast.totals, how="right")
    if card.chamber is None:
        table[["majority_probability", "working_majority_probability"]] = np.nan
    table = table[(table["vote_share"] != 0) | (table["previous_seats"] > 0)]
    order = np.lexsort([-table["seats"], table["vote_share"].isna()])
    return table.iloc[order].rename_axis("party").reset_index()


def _night(
    election: Election,
    card: Card,
    eve: Eve,
    nowcast: Nowcast,
    queries: pd.DataFrame,
    notes: list[str],
) -> Night:
    is_declared, chances = nowcast.is_declared, nowcast.win_probability.to_numpy()
    holders = pd.array([*eve.parties, None], "str")[eve.holders]
    about = pd.DataFrame(
        {
            "area_id": eve.areas,
            "area_name": card.names.to_numpy(),
            "is_declared": is_declared.to_numpy(),
            "holder": holders,
        }
    )
    first, second = np.argsort(-chances, axis=1, kind="stable")[:, :2].T
    cells = long_table(
        {"area_id": eve.areas, "party": eve.parties},
        share=nowcast.shares,
        share_lower=nowcast.share_lower,
        share_upper=nowcast.share_upper,
        win_probability=chances,
        is_favourite=np.equal.outer(first, np.arange(len(eve.parties))),
    )
    races = about.assign(
        favourite=eve.parties[first],
        win_probability=chances.max(axis=1),
        rival=eve.parties[second],
        rival_probability=np.sort(chances, axis=1)[:, -2],
    )
    races = races[~races.pop("is_declared")].sort_values("win_probability", kind="stable")
    majority = nowcast.majority if card.chamber else None
    title = f"{is_declared.sum():,} of {len(about):,} {election.unit} declared."
    if card.chamber and (outside := card.chamber.size - len(about)):
        notes = [*notes, f"Seats outside the model, which count towards a majority: {outside}."]
    return Night(
        election=election.kind,
        title=title + (f" A majority is {majority}." if majority else ""),
        declared=int(is_declared.sum()),
        areas=len(about),
        majority=majority,
        totals=_totals(nowcast, card),
        closest=races.head(CLOSEST).reset_index(drop=True),
        queries=queries,
        by_area=about.merge(cells[cells["share"] > 0]),
        notes=[*card.notes, *notes],
    )
