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
        return duckdb.connect(path, read_only=True, config={"autoinstall_known_extensions": False})
    except duckdb.IOException as error:
        raise InputError(
            f"{path} cannot be opened ({error}). Close any program that has it open for "
            "writing, or run `hustings build` again."
        ) from error


def table_names(connection: duckdb.DuckDBPyConnection) -> set[str]:
    return {name for (name,) in connection.execute("show tables").fetchall()}
