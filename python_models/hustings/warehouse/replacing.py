"""A warehouse of real data is not replaced by the sample, or by nothing, unless that is asked."""

import os

import duckdb

from hustings.core.errors import InputError
from hustings.readers.listing import ELSEWHERE
from hustings.warehouse import paths, published

ALLOWED = "HUSTINGS_REPLACE"
BY_THE_SAMPLE = "no data folder is named, so this build is of the simulated sample"
BY_NOTHING = f"this build reads no file ({ELSEWHERE})"


def check(what_is_wrong: str) -> None:
    folder = paths.warehouse_folder()
    is_allowed = os.environ.get(ALLOWED, "").lower() in ("1", "true", "yes")
    if not is_allowed and published.peek(folder, _holds_real_data, False):
        raise InputError(
            f"{folder} holds real data, but {what_is_wrong}. Name the data folder with --data "
            f"(for dbt, HUSTINGS_DATA), or pass --replace (for dbt, {ALLOWED}=1)."
        )


def _holds_real_data(connection: duckdb.DuckDBPyConnection) -> bool:
    if connection.execute("from build_info where is_simulated").fetchall():
        return False
    return "sources" not in published.table_names(connection) or bool(
        connection.execute("from sources where layout != 'seed'").fetchall()
    )
