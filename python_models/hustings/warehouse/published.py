"""Read-only access to a published warehouse."""

from pathlib import Path

import duckdb

from hustings.core.errors import InputError
from hustings.warehouse.paths import DATABASE_NAME


def connect(warehouse: Path) -> duckdb.DuckDBPyConnection:
    path = warehouse / DATABASE_NAME
    if not path.is_file():
        raise InputError(f"There is no warehouse in {warehouse}. Run `hustings build` first.")
    try:
        connection = duckdb.connect(path, read_only=True)
    except (duckdb.IOException, duckdb.ConnectionException) as error:
        raise InputError(
            f"{path} cannot be opened ({error}). Close any program that has it open for "
            "writing, or run `hustings build` again."
        ) from error
    # Not as `config`, which would clash with another connection to the file in this process.
    connection.execute("set autoinstall_known_extensions = false")
    return connection


def table_names(connection: duckdb.DuckDBPyConnection) -> set[str]:
    return {name for (name,) in connection.execute("show tables").fetchall()}


def notes(connection: duckdb.DuckDBPyConnection) -> list[str]:
    """What a build's summary must say: what was left out, and which fits were withheld."""
    queries = {
        "build_notes": "select note from build_notes order by step",
        "fit_diagnostics": "select 'Withheld ' || fit || ': ' || reason || '.' "
        "from fit_diagnostics where not passed",
    }
    tables = table_names(connection)
    results = (connection.execute(q).fetchall() for table, q in queries.items() if table in tables)
    return [note for rows in results for (note,) in rows]
