"""Seats for whatever a user supposes, from the model that a warehouse has learned."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.seats import scenarios
from hustings.seats.house import House
from hustings.seats.model import BASELINES, SwingModel
from hustings.seats.result import SeatProjection
from hustings.seats.what_if import Pacts, Partners
from hustings.warehouse import published
from hustings.warehouse.races import NO_SEATS

_HOUSE = ("seat_baseline", "seat_groups", "seat_blocs", "seat_signals")
HOME_DRAWS = """
    from national_draws where country in (select country from national_results where is_home)
"""
_POLLS_NOW = f"""
    {HOME_DRAWS} and (target = 'poll_average' or target = 'current' and latest_poll is null)
"""


@dataclass(frozen=True)
class Answer:
    """One projection, as the tables of `hustings project`. The notes are in each one's `attrs`."""

    house: House
    projection: SeatProjection
    description: str

    @property
    def by_seat(self) -> pd.DataFrame:
        return self._noted(self.house.by_seat(self.projection))

    def totals(self, coalitions: Iterable[Partners] = ()) -> pd.DataFrame:
        """With the seats that each party leads under the textbook swings."""
        leads = {method: self.projection.by_method(method).seats_favourite for method in BASELINES}
        return self._noted(self.house.totals(self.projection, coalitions, **leads))

    def _noted(self, table: pd.DataFrame) -> pd.DataFrame:
        projection, silent = self.projection, self.house.chamber.non_voting
        needed = f"A majority is {projection.majority} seats"
        if silent:
            needed += f", and a working one {projection.working_majority}, without {listed(silent)}"
        elif "is_non_voting" not in self.house.baseline:
            needed += (
                ". Rebuild the warehouse to leave members who do not vote out of a working one"
            )
        table.attrs["notes"] = [self.description, *projection.notes, f"{needed}."]
        return table


@dataclass(frozen=True, eq=False)
class Projector:
    """All that a projection needs of one build, read once."""

    house: House
    model: SwingModel
    draws: pd.DataFrame | None  # of the vote now; None if the warehouse is too old to have them

    @classmethod
    def read(cls, connection: DuckDBPyConnection) -> Self:
        tables, draws = published.table_names(connection), None
        if "seat_model" not in tables or (learned := connection.table("seat_model").df()).empty:
            raise InputError(NO_SEATS)
        published.require_tables(connection, _HOUSE[:-1])
        with suppress(*published.OUTDATED):
            draws = connection.sql(_POLLS_NOW).df()
        baseline, groups, blocs, signals = (
            connection.sql(f"from {name} order by all").df() if name in tables else None
            for name in _HOUSE
        )
        names = dict(connection.sql("select party, name from parties order by position").fetchall())
        polled = () if draws is None else tuple(sorted(draws["party"].unique()))
        house = House(baseline, groups, blocs, signals, names, polled)
        return cls(house, SwingModel.from_frame(learned), draws)

    @property
    def has_polls(self) -> bool:
        return scenarios.CURRENT_POLLS in self._polls

    def ask(
        self,
        vote: Iterable[tuple[Hashable, Any]] = (),
        *,
        against: Mapping | Iterable[tuple[Hashable, Any]] | None = None,
        pacts: Pacts | None = None,
        flows: Any = None,
    ) -> Answer:
        """`vote` is each party, or `place:party`, with its per cent."""
        what_if = self.house.what_if()
        for party, percent in vote:
            what_if.add_vote(party, percent)
        what_if.check_units()
        what_if.add_all(flows, against, pacts)
        scenario = scenarios.supposed(self.house, what_if, {} if what_if.vote else self._polls)
        if scenario is None:
            raise InputError(
                "The warehouse has no poll average. State a national vote, such as Lab=24, or run "
                "`hustings build` again to rebuild it."
            )
        projection = self.house.project(scenario.target, self.model, what_if).require_sound()
        return Answer(self.house, projection, scenario.description)

    @cached_property
    def _polls(self) -> dict[str, scenarios.Scenario]:
        return {} if self.draws is None else scenarios.forecasts(self.house, self.draws)
