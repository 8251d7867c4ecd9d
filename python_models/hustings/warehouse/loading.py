"""Loads the data folder into the tables that dbt knows as its sources, before any model runs."""

from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.readers.folder import read_folder
from hustings.readers.layout import load_layouts
from hustings.readers.listing import FOLDERS
from hustings.warehouse import paths, published, working
from hustings.warehouse.inputs import BUILD, Inputs

_PREVIOUS = {"file": "str", "sha256": "str", "rows_read": "Int64"}
_RECORDS = {"files": "sources", "skipped_rows": "skipped_rows", "notes": "notes"}


def load(connection: DuckDBPyConnection, inputs: Inputs, changed: Collection[str]) -> None:
    """`changed` holds the selectors of the sources to read again."""
    for source, files in inputs.sources.items():
        if f"source:{source}" in changed:
            _store(connection, source, _tables(source, read_folder(files, *inputs.context)))
    previous = published.peek(paths.warehouse_folder(), _rows_by_file, list[tuple[Any, ...]]())
    about = {
        "origin": pd.DataFrame({"is_simulated": [inputs.is_simulated]}),
        "homeland": pd.DataFrame({"is_british": [inputs.is_british]}),
        "previous_files": pd.DataFrame(previous, columns=list(_PREVIOUS)).astype(_PREVIOUS),
    }
    _store(connection, BUILD, about)


def has_files(connection: DuckDBPyConnection) -> bool:
    read = " union all ".join(f"from raw_{name}.files where layout not null" for name in FOLDERS)
    return bool(connection.execute(read).fetchall())


def _rows_by_file(connection: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    return connection.execute(
        "select file, sha256, rows_read from sources order by file"
    ).fetchall()


def _tables(source: str, parts: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    tables = {x.name: parts[x.name] for x in load_layouts() if x.folder == source}
    return tables | {table: parts[part] for table, part in _RECORDS.items()}


def _store(connection: DuckDBPyConnection, source: str, tables: Mapping[str, pd.DataFrame]) -> None:
    connection.execute(f"create schema if not exists raw_{source}")
    for name, table in tables.items():
        working.write_table(connection, f"raw_{source}.{name}", table)
