"""A published warehouse, from Python."""

import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd

from hustings.core.errors import InputError
from hustings.warehouse import paths, published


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
        self, percents: Mapping[str, float] | pd.Series, by_seat: bool = False
    ) -> pd.DataFrame:
        """Seats for a national vote in per cent, by party or by seat. Notes are in `.attrs`."""
        from hustings.warehouse.projecting import project

        with self._connect() as connection:
            table, notes = project(connection, percents.items(), by_seat)
        table.attrs["notes"] = notes
        return table

    def changes(self) -> pd.DataFrame:
        """What moved since the build before, and which input moved it."""
        from hustings.warehouse.changes import COLUMNS, find_changes

        found = find_changes(self.folder)
        return found.figures if found else pd.DataFrame(columns=COLUMNS)

    @contextmanager
    def _connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with published.connect(self.folder) as connection:
            try:
                yield connection
            except published.UNREADABLE as error:
                raise InputError(published.remedy(self.folder, error)) from error
