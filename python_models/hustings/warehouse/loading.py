"""Loads the data folder into the tables that dbt knows as its sources, before any model runs.

Each of its folders is one source. `data_folder` is the rest: the seeds, and what is not read.
"""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core import fingerprint
from hustings.readers.folder import read_folder
from hustings.readers.layout import load_layouts
from hustings.readers.listing import FOLDERS, Listing, folder_of
from hustings.warehouse import inputs, paths, published, seeds, working

REST = "data_folder"
# One row, which changes only when the kind of build does.
ORIGIN = f"raw_{REST}", "origin"
_PREVIOUS = {"file": "str", "sha256": "str", "rows_read": "Int64"}
_RECORDS = {"files": "sources", "skipped_rows": "skipped_rows", "notes": "notes"}


def by_source(listing: Listing) -> dict[str, Listing]:
    parts = {source: Listing() for source in [*FOLDERS, REST]}

    def part(name: str) -> Listing:
        return parts.get(folder_of(name) if "/" in name else REST, parts[REST])

    for name, path in listing.files.items():
        part(name).files[name] = path
    for name, reason in listing.unread.items():
        part(name).unread[name] = reason
    return parts


def load(connection: DuckDBPyConnection) -> None:
    """Each source whose files, or whose way of being read, differ from last time's."""
    listing, is_simulated = inputs.input_files(), inputs.is_simulated()
    context = *seeds.for_reading(listing), is_simulated
    known = digests(connection)
    for source, files in by_source(listing).items():
        digest = fingerprint.of_value([read_folder, files, *context])
        if known.get((f"raw_{source}", "files")) != digest:
            _store(
                connection, f"raw_{source}", _tables(source, read_folder(files, *context)), digest
            )
    read = " union all ".join(
        f"from raw_{source}.files where layout not null" for source in FOLDERS
    )
    origin = {"is_simulated": is_simulated, "has_files": bool(connection.execute(read).fetchall())}
    _store(connection, ORIGIN[0], {ORIGIN[1]: pd.DataFrame([origin])}, str(origin))
    previous = published.peek(paths.warehouse_folder(), _rows_by_file, list[tuple[Any, ...]]())
    table = pd.DataFrame(previous, columns=list(_PREVIOUS)).astype(_PREVIOUS)
    _store(connection, ORIGIN[0], {"previous_files": table}, fingerprint.of_value(table))


def digests(connection: DuckDBPyConnection) -> dict[tuple[str, str], str]:
    """Of what each table was loaded from, by its schema and name. It is the table's comment."""
    query = (
        "select schema_name, table_name, comment from duckdb_tables() where schema_name ^@ 'raw_'"
    )
    return {
        (schema, table): digest for schema, table, digest in connection.execute(query).fetchall()
    }


def _rows_by_file(connection: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    return connection.execute(
        "select file, sha256, rows_read from sources order by file"
    ).fetchall()


def _tables(source: str, parts: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    tables = {
        x.name: parts[x.name] for x in load_layouts() if x.folder == source and not x.not_read
    }
    return tables | {table: parts[part] for table, part in _RECORDS.items()}


def _store(
    connection: DuckDBPyConnection, schema: str, tables: Mapping[str, pd.DataFrame], digest: str
) -> None:
    connection.execute(f"begin; create schema if not exists {schema}")
    for name, table in tables.items():
        working.write_table(connection, f"{schema}.{name}", table)
        connection.execute(f"comment on table {schema}.{name} is {published.quoted(digest)}")
    connection.execute("commit")
