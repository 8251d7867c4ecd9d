"""The database that dbt builds in. All of it can be made again, so a damaged one is discarded."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa

from hustings.core.frames import SLICE_ROWS, Part
from hustings.warehouse import paths

_DAMAGE = re.compile(
    "not a valid DuckDB database|Corrupt database|Could not read (enough|all) bytes"
    "|replaying WAL|Serialization Error|database file with version"
)
# Left alone, DuckDB keeps up to 80% of the machine's memory. Past its limit, it works on disk.
_BYTES_PER_ROW, _LEAST_BYTES_PER_THREAD = 250, 500_000_000
_KEPT_BYTES = 200_000_000


def path() -> Path:
    return paths.build_folder() / paths.DATABASE_NAME


def limit_memory(connection: duckdb.DuckDBPyConnection) -> None:
    """In proportion to the rows that have been loaded."""
    [(rows, threads)] = connection.execute(
        "select coalesce(sum(estimated_size), 0), current_setting('threads') "
        "from duckdb_tables() where schema_name ^@ 'raw_'"
    ).fetchall()
    limit = max(rows * _BYTES_PER_ROW, threads * _LEAST_BYTES_PER_THREAD)
    connection.execute(f"set memory_limit = '{limit} bytes'")


def write_table(connection: duckdb.DuckDBPyConnection, name: str, table: Part) -> None:
    """`name` is as SQL has it, with its schema."""
    for number, rows in enumerate(_slices(table)):
        connection.register("part", rows)
        start = f"insert into {name}" if number else f"create or replace table {name} as"
        connection.execute(f"{start} from part")
        connection.unregister("part")


def release_memory(connection: duckdb.DuckDBPyConnection) -> None:
    """DuckDB keeps the pages that it has read; Arrow, which holds pandas's text, what it freed."""
    with suppress(duckdb.OutOfMemoryException):  # some are in use
        connection.execute(f"set memory_limit = '{_KEPT_BYTES} bytes'")
    limit_memory(connection)
    pa.default_memory_pool().release_unused()


def _slices(table: Part) -> Iterator[pd.DataFrame]:
    """DuckDB makes a Python object of each text that it is handed."""
    if isinstance(table, list):
        for grid in table:
            yield from grid.slices()
    elif (table.dtypes == "object").any():
        yield table  # the type of such a column is told from its values
    else:
        for start in range(0, len(table) or 1, SLICE_ROWS):
            yield table.iloc[start : start + SLICE_ROWS]


def shows_damage(message: str) -> bool:
    return bool(_DAMAGE.search(message))


def discard() -> None:
    for file in paths.build_folder().glob(f"{paths.DATABASE_NAME}*"):
        if file.is_file():
            file.unlink()


def discard_if_unreadable() -> None:
    if path().exists():
        try:
            duckdb.connect(path()).close()
        except duckdb.ConnectionException:
            pass  # this process has it open already
        except duckdb.Error as error:
            if "Could not set lock" not in str(error):
                discard()
