"""The published tables, as the sections read them."""

import re
from contextlib import suppress
from functools import cached_property

import duckdb
import pandas as pd

from hustings.report.wording import COUNTRIES
from hustings.warehouse.races import party_names

BUILT_IN = "the series built into Hustings"


class Source:
    """A warehouse that may be partly built, or older than some of its tables and columns."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def read(self, query: str) -> pd.DataFrame:
        """The query's rows: none if one of its tables has not been published."""
        try:
            rows = self._connection.sql(query).to_arrow_table()
        except duckdb.CatalogException:
            return pd.DataFrame()
        return rows.to_pandas(date_as_object=False, use_threads=False)

    def keep(self, name: str, query: str) -> None:
        """Makes a temporary table of what several queries start from."""
        with suppress(duckdb.CatalogException):
            self._connection.execute(f"create or replace temp table {name} as {query}")

    def columns(self, table: str) -> list[str]:
        try:
            return self._connection.table(table).columns
        except duckdb.CatalogException:
            return []

    def having(self, table: str, **defaults: str) -> str:
        """The table, for use in a query, with these expressions for any columns that it lacks."""
        known = self.columns(table)
        added = "".join(f", {sql} as {name}" for name, sql in defaults.items() if name not in known)
        return f"(select *{added} from {table})"

    def optional(self, table: str, *columns: str) -> str:
        """The table, for use in a query; or, failing it, these columns of text with no rows."""
        blanks = ", ".join(f"null::text as {name}" for name in columns)
        return table if self.columns(table) else f"(select {blanks} where false)"

    @cached_property
    def build(self) -> pd.Series:
        return self._connection.execute("from build_info").df().iloc[0]

    @cached_property
    def parties(self) -> pd.DataFrame:
        columns = ["party", "name", "kind", "colour", "position"]
        return self.read("from parties order by position").reindex(columns=columns)

    @cached_property
    def party_names(self) -> dict[str, str]:
        return party_names(zip(self.parties["party"], self.parties["name"], strict=True))

    def party_name(self, party: str) -> str:
        return self.party_names.get(party, party)

    @cached_property
    def home(self) -> str:
        """The name of the country of the seats and wards, if it is known."""
        if self.build["is_simulated"]:
            return "An invented country"
        results = self.having("national_results", is_home="false")
        home = self.read(f"select distinct country from {results} where is_home")
        return "".join(COUNTRIES.get(it, it) for it in home.get("country", []) if it != "Home")

    def interval(self, lower: str, upper: str) -> str:
        return f"{self.interval_name} {lower} to {upper}"

    @cached_property
    def interval_name(self) -> str:
        return f"{100 * self.build['interval_width']:g}% interval"

    def credit(self, *starts: str) -> str:
        """Who published the files whose paths start so, such as those of a folder."""
        names = [name for s in starts for file, name in self._publishers if file.startswith(s)]
        names += [BUILT_IN for start in starts if start.startswith("seeds/")]
        return "; ".join(dict.fromkeys(names))

    @cached_property
    def _publishers(self) -> list[tuple[str, str]]:
        files = self.read("from sources where layout is not null and publisher is not null")
        return [(row.file, _short(row.publisher, row.licence)) for row in files.itertuples()]


def _short(publisher: str, licence: object) -> str:
    """The publisher without its edition, and any link that its licence asks for."""
    name = re.split(r", | \(", publisher)[0].replace("Your own file", "own files")
    link = re.search(r"https?://\S+", str(licence))
    return f"{name} ({link[0]})" if link else name
