"""What the pages need of one build, read once. The file is not held open."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import pandas as pd

from hustings.charts.maps import winner_map
from hustings.charts.specs import chart_spec
from hustings.charts.style import ACCENT
from hustings.report.sections.geography import SEATS
from hustings.report.sections.seats import files_used
from hustings.report.source import Source
from hustings.serve.scenario import Form
from hustings.warehouse import published
from hustings.warehouse.opened import Warehouse


@dataclass(frozen=True, eq=False)
class Build:
    warehouse: Warehouse
    version: str
    info: pd.Series
    credit: str
    parties: pd.DataFrame
    names: dict[str, str]  # of parties
    positions: pd.DataFrame  # of seats on the map

    @cached_property
    def form(self) -> Form:
        return Form(self.warehouse.projector)

    @cached_property
    def map_spec(self) -> dict[str, Any] | None:
        if self.positions.empty:
            return None
        seats = self.positions.assign(party="")  # the page supplies the winners
        return chart_spec(winner_map(seats, self.parties, outlined="is_declared"))

    def name(self, party: str) -> str:
        return self.names.get(party, party)

    def colour(self, party: str) -> str:
        return self._colours.get(party, ACCENT)

    @cached_property
    def _colours(self) -> dict[Any, str]:
        return self.parties.set_index("party")["colour"].to_dict()


def latest_build(warehouse: Warehouse) -> Build:
    return _read(warehouse, warehouse.version)


@lru_cache(maxsize=1)
def _read(warehouse: Warehouse, version: str) -> Build:
    with published.connect(warehouse.folder) as connection:
        source = Source(connection)
        return Build(
            warehouse,
            version,
            source.build,
            source.credit(*files_used(source), "maps/"),
            source.parties,
            source.party_names,
            source.read(f"select seat_id, x, y from {SEATS} where x is not null"),
        )
