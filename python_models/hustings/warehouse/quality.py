"""The quality gate: each table is checked against the Great Expectations suite of its name."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
from duckdb import DuckDBPyRelation

from hustings.core.cache import cached
from hustings.warehouse import paths
from hustings.warehouse.expectations import validate
from hustings.warehouse.steps import Parts, run_step
from hustings.warehouse.workers import aside

_COLUMNS = ["table_name", "expectation", "description", "status", "rows_checked", "detail"]


def run_checks(dbt: Any, session: Any, **tables: DuckDBPyRelation) -> DuckDBPyRelation:
    suites = {name: paths.PROJECT / "expectations" / f"{name}.json" for name in tables}
    return run_step(dbt, session, check_tables, tables, suites)


def check_tables(tables: dict[str, pd.DataFrame], suites: dict[str, Path]) -> Parts:
    """A row per expectation. Most pass on an empty table, so there they are never run."""
    rows = []
    for name, table in tables.items():
        suite = json.loads(suites[name].read_text(encoding="utf-8"))
        if not table.empty:
            rows += cached(_validate_aside, name, table, suite)
            continue
        source = suite.get("meta", {}).get("required_when")
        status = "failed" if source and not tables[source].empty else "skipped"
        detail = f"{source} has rows, but none got here." if status == "failed" else "No input."
        rows.append((name, "expect_rows", "The table has rows.", status, 0, detail))
    return {"checks": pd.DataFrame(rows, columns=_COLUMNS).astype({"detail": "str"})}


def _validate_aside(name: str, table: pd.DataFrame, suite: dict[str, Any]) -> list[tuple[Any, ...]]:
    return aside(validate, name, table, suite)()
