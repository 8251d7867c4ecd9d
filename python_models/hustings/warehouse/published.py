"""Read-only access to a published warehouse."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import duckdb

from hustings.core.errors import InputError
from hustings.warehouse import paths
from hustings.warehouse.paths import DATABASE_NAME

Answer = TypeVar("Answer")
REBUILD = "Run `hustings build` again to rebuild it."
WITHHELD = "Withheld"
SIMULATED = "Simulated sample: only the national vote series are real."
# What reading raises where a file lacks a table or column that is newer than it, or is damaged.
OUTDATED = (duckdb.CatalogException, duckdb.BinderException)
DAMAGED = (duckdb.IOException, duckdb.SerializationException)
UNREADABLE = (*OUTDATED, *DAMAGED)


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


@contextmanager
def asking(
    connection: duckdb.DuckDBPyConnection, query: str, parameters: Any = None
) -> Iterator[Any]:
    """The result of a user's query, with whatever goes wrong in fetching it put plainly."""
    # Read-only protects one file. After this, `copy` and `attach` can touch no other either.
    connection.execute("set temp_directory = ''; set enable_external_access = false")
    try:
        result = connection.execute(query, parameters)
        if result is None:
            raise InputError('The query is empty. Try "show tables".')
        yield result
    except duckdb.PermissionException as error:
        raise InputError(
            "A query reads only the warehouse, and writes no file. Save a result with "
            "`--format csv > FILE`, or a table with `hustings export`."
        ) from error
    except DAMAGED as error:
        raise InputError(remedy("The warehouse", error)) from error
    except duckdb.Error as error:
        lacking = re.search(r"Table with name (\w+) does not exist", str(error))
        if lacking and lacking[1].lower() in paths.public_tables():
            require_tables(connection, [lacking[1]])
        raise InputError(str(error)) from error


def require_tables(connection: duckdb.DuckDBPyConnection, names: Iterable[str]) -> None:
    for name in sorted(set(names) - table_names(connection)):
        if name.lower() in paths.public_tables() - table_names(connection):
            raise InputError(f"The warehouse was built without {name}. {REBUILD}")
        raise InputError(f"There is no table {name}. Try: hustings query 'show tables'")


def remedy(path: Path | str, error: Exception) -> str:
    fault = (
        "was built without something that this needs"
        if isinstance(error, OUTDATED)
        else "is damaged"
    )
    return f"{path} {fault} ({str(error).splitlines()[0]}). {REBUILD}"


def table_names(connection: duckdb.DuckDBPyConnection) -> set[str]:
    return {name for (name,) in connection.execute("show tables").fetchall()}


def notes(connection: duckdb.DuckDBPyConnection) -> list[str]:
    """What a build's summary must say: what was left out, and which fits were withheld."""
    queries = {
        "build_notes": "select note from build_notes order by step",
        "fit_diagnostics": f"select '{WITHHELD} ' || fit || ': ' || reason || '.' "
        "from fit_diagnostics where not passed",
    }
    tables = table_names(connection)
    results = (connection.execute(q).fetchall() for table, q in queries.items() if table in tables)
    return [note for rows in results for (note,) in rows]


def quoted(text: str) -> str:
    escaped = text.replace("'", "''")
    return f"'{escaped}'"
