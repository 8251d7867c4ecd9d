"""The published tables, as the sections read them."""

from functools import cached_property

import duckdb
import pandas as pd


class Source:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def read(self, query: str) -> pd.DataFrame:
        """The query's rows: none if a partial build has not published one of its tables."""
        try:
            return self._connection.execute(query).df()
        except duckdb.CatalogException:
            return pd.DataFrame()

    def flag(self, table: str, column: str) -> str:
        """The column, for use in a query; or false, in a warehouse built before it was added."""
        return column if column in self.read(f"from {table} limit 0") else "false"

    @cached_property
    def build(self) -> pd.Series:
        return self._connection.execute("from build_info").df().iloc[0]

    @cached_property
    def parties(self) -> pd.DataFrame:
        columns = ["party", "name", "kind", "colour", "position"]
        return self.read("from parties order by position").reindex(columns=columns)

    def party_name(self, party: str) -> str:
        return self._party_names.get(party, party)

    def interval(self, lower: str, upper: str) -> str:
        return f"{self.interval_name} {lower} to {upper}"

    @cached_property
    def interval_name(self) -> str:
        return f"{100 * self.build['interval_width']:g}% interval"

    @cached_property
    def _party_names(self) -> dict[str, str]:
        return dict(zip(self.parties["party"], self.parties["name"], strict=True))
