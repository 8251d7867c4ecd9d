"""The database that dbt builds in. All of it can be made again, so a damaged one is discarded."""

import re
from pathlib import Path

import duckdb
import pandas as pd

from hustings.warehouse import paths

_DAMAGE = re.compile(
    "not a valid DuckDB database|Corrupt database|Could not read (enough|all) bytes"
    "|replaying WAL|Serialization Error|database file with version"
)


def path() -> Path:
    return paths.build_folder() / paths.DATABASE_NAME


def write_table(connection: duckdb.DuckDBPyConnection, name: str, table: pd.DataFrame) -> None:
    """`name` is as SQL has it, with its schema."""
    connection.register("part", table)
    connection.execute(f"create or replace table {name} as from part")
    connection.unregister("part")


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
