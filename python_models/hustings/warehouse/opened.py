"""A published warehouse, from Python."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import pandas as pd

from hustings.core.errors import InputError
from hustings.warehouse import paths, published

if TYPE_CHECKING:
    from hustings.seats.what_if import Pacts, Partners
    from hustings.warehouse.briefing import Briefing
    from hustings.warehouse.night import Desk, Night
    from hustings.warehouse.projecting import Projector


def open_warehouse(folder: str | os.PathLike[str] | None = None) -> "Warehouse":
    """The warehouse in this folder; by default in `HUSTINGS_WAREHOUSE`, or else `./warehouse`."""
    path = Path(folder).expanduser().absolute() if folder else paths.warehouse_folder()
    warehouse = Warehouse(path.parent if path.name == paths.DATABASE_NAME else path)
    if warehouse.is_simulated:
        warnings.warn(published.SIMULATED, stacklevel=2)
    return warehouse


@dataclass(frozen=True)
class Warehouse:
    """Each call reads the latest build, and none holds the file open or can change it."""

    folder: Path

    @property
    def tables(self) -> list[str]:
        return sorted(self.sql("show tables")["name"])

    @property
    def is_simulated(self) -> bool:
        return bool(self.table("build_info")["is_simulated"].any())

    def table(self, name: str) -> pd.DataFrame:
        with self._connect() as connection:
            published.require_tables(connection, [name])
            return connection.table(name).df()

    def sql(self, query: str, parameters: Any = None) -> pd.DataFrame:
        """The rows of a query. `parameters` fill each `?` from a list, or `$name` from a dict."""
        with (
            published.connect(self.folder) as connection,
            published.asking(connection, query, parameters) as result,
        ):
            return result.df()

    def project(
        self,
        percents: Mapping[str, float] | pd.Series | None = None,
        by_seat: bool = False,
        *,
        against: Mapping[str, float] | None = None,
        pacts: "Pacts | None" = None,
        flows: Any = None,
        coalitions: "Iterable[Partners]" = (),
    ) -> pd.DataFrame:
        """Seats for a vote in per cent, or else the poll average. Notes are in `.attrs`."""
        vote = () if percents is None else percents.items()
        answer = self.projector.ask(vote, against=against, pacts=pacts, flows=flows)
        return answer.by_seat if by_seat else answer.totals(coalitions)

    def seat(self, name: str, scenario: str | None = None) -> "Briefing":
        """One seat's history, member, people, wards and projection, and why."""
        from hustings.warehouse.briefing import brief

        with self._connect() as connection:
            return brief(connection, name, scenario)

    def targets(
        self, party: str, scenario: str | None = None, top: int | None = 20, by: str = "swing"
    ) -> pd.DataFrame:
        """The seats that a party does not hold, by the `swing` needed or by its `chance`."""
        from hustings.warehouse.target_seats import target_seats

        with self._connect() as connection:
            return target_seats(connection, party, scenario, top, by)

    def night(
        self,
        declared: str | os.PathLike[str],
        election: str | None = None,
        replay: int | None = None,
    ) -> "Night":
        """The likely outcome, from a file of the results so far. Quick to call again."""
        return self.desk.night(Path(declared).expanduser(), election, replay)

    def replay(self, year: int, election: str | None = None) -> pd.DataFrame:
        """A past night's totals by stage, from what was known then. Notes are in `.attrs`."""
        return self.desk.replay(year, election)

    @property
    def desk(self) -> "Desk":
        """The elections, which are read again only after a new build."""
        return _desk(self, self.version)

    @property
    def projector(self) -> "Projector":
        """The seats and the model, which are read again only after a new build."""
        return _projector(self, self.version)

    def changes(self) -> pd.DataFrame:
        """What moved since the build before, and which input moved it."""
        from hustings.warehouse.changes import COLUMNS, find_changes

        found = find_changes(self.folder)
        return found.figures if found else pd.DataFrame(columns=COLUMNS)

    @property
    def version(self) -> str:
        """Changes with each build that is published."""
        return paths.version_of(self.folder / paths.DATABASE_NAME)

    @contextmanager
    def _connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with published.connect(self.folder) as connection:
            try:
                yield connection
            except published.UNREADABLE as error:
                raise InputError(published.remedy(self.folder, error)) from error


@lru_cache(maxsize=4)
def _projector(warehouse: Warehouse, version: str) -> "Projector":
    from hustings.warehouse.projecting import Projector

    with warehouse._connect() as connection:
        return Projector.read(connection)


@lru_cache(maxsize=2)
def _desk(warehouse: Warehouse, version: str) -> "Desk":
    from hustings.warehouse.night import Desk

    return Desk(warehouse._connect, lambda: warehouse.projector)
