"""The published tables, as the sections read them."""

import re
from contextlib import suppress
from functools import cached_property

import duckdb
import pandas as pd

from hustings.charts.style import ACCENT
from hustings.report.wording import COUNTRIES, UNLISTED_BRITISH_PARTIES
from hustings.warehouse.races import party_names

BUILT_IN = "the series built into Hustings"


class Source:
    """A warehouse that may be partly built, or older than some of its tables and columns."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection
        connection.execute("set arrow_large_buffer_size = true")  # as pandas holds text: no copy

    def read(self, query: str) -> pd.DataFrame:
        """The query's rows: none if one of its tables has not been published."""
        try:
            rows = self._connection.sql(query).to_arrow_table()
        except duckdb.CatalogException:
            return pd.DataFrame()
        return rows.to_pandas(date_as_object=False, use_threads=False)

    def create_temp(self, name: str, query: str) -> None:
        """Makes a temporary table of what several queries start from."""
        with suppress(duckdb.CatalogException):
            self._connection.execute(f"create or replace temp table {name} as {query}")

    def columns(self, table: str) -> list[str]:
        try:
            return self._connection.table(table).columns
        except duckdb.CatalogException:
            return []

    def with_defaults(self, table: str, **defaults: str) -> str:
        """The table, for use in a query, with these expressions for any columns that it lacks."""
        known = self.columns(table)
        added = "".join(f", {sql} as {name}" for name, sql in defaults.items() if name not in known)
        return f"(select *{added} from {table})"

    def or_empty(self, table: str, *columns: str) -> str:
        """The table, for use in a query; or, failing it, these columns of text with no rows."""
        blanks = ", ".join(f"null::text as {name}" for name in columns)
        return table if self.columns(table) else f"(select {blanks} where false)"

    @cached_property
    def build(self) -> pd.Series:
        return self._connection.execute("from build_info").df().iloc[0]

    @cached_property
    def parties(self) -> pd.DataFrame:
        """Those of the table; and in Britain some more, of the kind `unlisted`, for their names."""
        columns = ["party", "name", "kind", "colour", "position"]
        rows = self.read("from parties order by position").reindex(columns=columns)
        if not self.is_british:
            return rows
        names = UNLISTED_BRITISH_PARTIES
        unlisted = pd.DataFrame({"party": list(names), "name": list(names.values())})
        unlisted = unlisted.assign(kind="unlisted", colour=ACCENT, position=len(rows) + 1)
        return pd.concat([rows, unlisted], ignore_index=True).drop_duplicates("party")

    @cached_property
    def party_names(self) -> dict[str, str]:
        return party_names(zip(self.parties["party"], self.parties["name"], strict=True))

    def party_name(self, party: str) -> str:
        return self.party_names.get(party, party)

    @cached_property
    def home_query(self) -> str:
        """For the code of the country of the seats and wards. Version 0.1 knew only Britain."""
        results = self.with_defaults("national_results", is_home="country = 'GB'")
        return f"select distinct country from {results} where is_home"

    @cached_property
    def home(self) -> str:
        """That country's name, if it is known."""
        if self.build["is_simulated"]:
            return "An invented country"
        home = self.read(self.home_query)
        code = "Home" if home.empty else home["country"][0]
        return "" if code == "Home" else COUNTRIES.get(code, code)

    @property
    def is_british(self) -> bool:
        """Whether scores measured on Britain's elections, and its parties' names, apply."""
        return self.home in (COUNTRIES["GB"], COUNTRIES["UK"])

    def interval(self, lower: str, upper: str) -> str:
        return f"{self.interval_name} {lower} to {upper}"

    @cached_property
    def interval_name(self) -> str:
        return f"{100 * self.build['interval_width']:g}% interval"

    def credit(self, *paths: str) -> str:
        """Who published these files, or the files in these folders."""
        names = [name for path in paths for file, name in self._publishers if file.startswith(path)]
        names += [BUILT_IN for path in paths if path.startswith("seeds/")]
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
