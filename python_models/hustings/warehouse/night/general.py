"""A general election's night: the next one, or a past one as it looked on its eve."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.phrases import day
from hustings.night.eve import Eve
from hustings.reading.alone import screened
from hustings.reading.names import Names
from hustings.seats import SeatProjection, SwingModel, history, project_seats
from hustings.seats.house import SIMULATIONS
from hustings.seats.poll_backtest import as_on_the_eve
from hustings.seats.result import Chamber
from hustings.warehouse import published
from hustings.warehouse.night.card import Card, Election, NotCounted, PastNight, census_of
from hustings.warehouse.projecting import Projector

_PAST = ("seat_pairs", "past_poll_draws", "past_seat_models", "past_seat_signals")
_UNPOLLED = "It starts from the last result, with wide doubt, for lack of polls."


class General(Election):
    """`rows` are as in seat_pairs, without `votes` unless the election is past."""

    kind, unit, ballots = "general", "seats", "parl."

    def __init__(
        self,
        connection: DuckDBPyConnection,
        rows: pd.DataFrame,
        projection: SeatProjection | None,
        chamber: Chamber,
        note: str,
    ) -> None:
        seats = connection.execute(
            "from seats where boundaries = (select boundaries from seats where seat_id = ?)",
            [rows["seat_id"].iloc[0]],
        ).df()
        names = seats.set_index("seat_id")["seat_name"]
        self._names = Names(names.to_dict())
        self._codes = dict(zip(seats["seat_code"].str.upper(), names.index, strict=True))
        self._rows = rows

        previous, best = (
            history.by_party(rows, x).fillna(0) for x in ("previous_votes", "previous_best_votes")
        )
        self.parties = previous.columns if projection is None else projection.shares.columns
        previous, best = (x.reindex(columns=self.parties, fill_value=0) for x in (previous, best))
        eve = Eve.after(previous)
        census = census_of(connection.table("seat_census").df(), "seat_id", eve.areas)
        eve = replace(
            eve.projected(projection) if projection else eve,
            largest=(best / previous).where(best > 0, 1).to_numpy(),
            holders=best.to_numpy().argmax(axis=1),
            regions=pd.factorize(history.places(rows, "region"))[0],
            covariates=census.to_numpy(),
        )
        if "votes" in rows:
            eve = eve.with_candidates(1.0 * (self._result > 0).to_numpy())
        self._card = Card(eve, names[eve.areas], (note,), chamber)

    @classmethod
    def next(cls, connection: DuckDBPyConnection, projector: Projector) -> Self:
        house, answer = projector.house, projector.ask() if projector.has_polls else None
        earlier = {"votes": "previous_votes", "best_candidate_votes": "previous_best_votes"}
        rows = house.projected.rename(columns=earlier)
        if answer is None:
            note = _UNPOLLED if projector.draws is not None else f"{_UNPOLLED} {published.REBUILD}"
            return cls(connection, rows, None, house.chamber, note)
        note = f"It starts from the seat model. {answer.description}"
        return cls(connection, rows, answer.projection, house.chamber, note)

    @classmethod
    def past(cls, connection: DuckDBPyConnection, date: pd.Timestamp) -> Self:
        """Of the election itself it is told only who stood."""
        published.require_tables(connection, _PAST)
        rows, polls, model, signals = (
            connection.execute(f"from {name} where election_date = ? order by all", [date]).df()
            for name in _PAST
        )
        [(size,)] = connection.execute(
            "select count(distinct seat_id) from seat_results "
            "where election_date = ? and not is_notional",
            [date],
        ).fetchall()
        chamber, opening = Chamber(size, pd.Series(dtype=int)), f"A replay of {day(date)}."
        if polls.empty or model.empty:
            return cls(connection, rows, None, chamber, f"{opening} {_UNPOLLED}")
        [election] = history.past_elections(rows, connection.table("seat_groups").df())
        previous, target, known = as_on_the_eve(election, polls, seed=0)
        projection = project_seats(
            screened(previous, "previous"),
            target,
            blocs=history.bloc_lists(connection.table("seat_blocs").df()),
            signals=signals,
            model=SwingModel.from_frame(model),
            simulations=SIMULATIONS,
            **known,
        )
        note = f"{opening} It starts from the polls and the seat model of the day before."
        return cls(connection, rows, projection, chamber, note)

    def find(self, ballot: str, code: str, council: str, area: str) -> str:
        seat = self._codes.get(code.upper()) or str(self._names.find(area or code))
        if seat not in self._card.names.index:
            raise NotCounted("Outside the model, so not counted")
        return seat

    def card(self, entries: pd.DataFrame) -> Card:
        return self._card

    def past_night(self, seed: int) -> PastNight:
        times = self._rows.groupby("seat_id")["declared_at"].first()
        shuffled = times.iloc[np.random.default_rng(seed).permutation(len(times))]
        order = shuffled.sort_values(kind="stable").index
        how = "in their real order" if times.notna().any() else "at random, for lack of times"
        winners = history.by_party(self._rows, "best_votes").idxmax(axis="columns")
        batches = pd.Series(range(len(order)), order)
        votes = self._result.loc[order]
        return PastNight(self._card, votes, winners[order], batches, f"Seats declare {how}.")

    @cached_property
    def _result(self) -> pd.DataFrame:
        return history.by_party(self._rows, "votes").reindex(columns=self.parties).fillna(0)
