"""Read-only access to a published warehouse."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import duckdb

from hustings.core.errors import InputError
from hustings.warehouse.paths import DATABASE_NAME

Answer = TypeVar("Answer")
# What reading raises where a file is damaged, or lacks a table or column that is newer than it.
UNREADABLE = (
    duckdb.IOException,
    duckdb.SerializationException,
    duckdb.CatalogException,
    duckdb.BinderException,
)


class InUse(InputError):
    """Another program has the file open for writing."""


def connect(warehouse: Path) -> duckdb.DuckDBPyConnection:
    """A connection that reads the file as it is now."""
    path = warehouse / DATABASE_NAME
    if not path.is_file():
        raise InputError(f"There is no warehouse in {warehouse}. Run `hustings build` first.")
    # `duckdb.connect(path)` would share any older version that this process still has open.
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    try:
        connection.execute(
            f"attach {quoted(str(path.absolute()))} as hustings (read_only); use hustings"
        )
    except duckdb.Error as error:
        connection.close()
        if "Could not set lock" in str(error):
            raise InUse(f"{path} is open for writing in another program. Close it.") from error
        raise InputError(remedy(path, error)) from error
    return connection


def peek(
    warehouse: Path, question: Callable[[duckdb.DuckDBPyConnection], Answer], otherwise: Answer
) -> Answer:
    """What a build asks of the file that it will replace, if that is whole. It may be locked."""
    try:
        with connect(warehouse) as connection:
            return question(connection)
    except InUse:
        with TemporaryDirectory() as folder:
            shutil.copy(warehouse / DATABASE_NAME, folder)
            return peek(Path(folder), question, otherwise)
    except (InputError, *UNREADABLE):
        return otherwise


def seal(connection: duckdb.DuckDBPyConnection) -> None:
    """Read-only protects one file. After this, `copy` and `attach` can touch no other either."""
    connection.execute("set temp_directory = ''; set enable_external_access = false")


def remedy(path: Path | str, error: Exception) -> str:
    first_line = str(error).partition("\n")[0]
    return (
        f"{path} is damaged, or older than this needs ({first_line}). Run `hustings build` again."
    )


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


def quoted(text: str) -> str:
    escaped = text.replace("'", "''")
    return f"'{escaped}'"
