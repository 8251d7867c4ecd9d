"""The real warehouse that the seat benchmarks share. Once built, it is only refreshed."""

import duckdb

from hustings.warehouse.paths import DATABASE_NAME
from tests.commands import hustings
from tests.shared_data import DATA, ROOT

WAREHOUSE = ROOT / "warehouse" / "seat_benchmarks"


def working_database() -> duckdb.DuckDBPyConnection:
    hustings("build", "--data", DATA, "--warehouse", WAREHOUSE, "--vars", "{flow_models: []}")
    return duckdb.connect(WAREHOUSE / "build" / DATABASE_NAME, read_only=True)
