"""Joins a dbt Python model to a function of the package.

A dbt model is one table, and a fit has many. So each is stored beside the model as
`<model>__<part>`, and the model lists them. The `part` macros read them back in SQL.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from dbt.adapters.events.logging import AdapterLogger
from duckdb import DuckDBPyRelation

from hustings.core import fingerprint
from hustings.core.errors import InputError
from hustings.core.frames import Part
from hustings.warehouse.workers import chosen_backend, is_large
from hustings.warehouse.working import release_memory, write_table

Parts = Mapping[str, Part]
_log = AdapterLogger("Hustings")


def run_step(
    dbt: Any, session: Any, function: Callable[..., Parts], *args: Any, **kwargs: Any
) -> DuckDBPyRelation:
    """Store the tables that `function` returns, unless its input and code are as last time.

    Arguments that are `dbt.ref(...)` reach it as DataFrames, sorted by all their columns.
    """
    model = f'"{dbt.this.schema}"."{dbt.this.identifier}"'
    inputs = _apply(_steadied, [args, kwargs])
    digests = _apply(_digest, inputs)
    key = fingerprint.of_value([function, fingerprint.of_files([Path(__file__)]), digests])
    stored = _stored_parts(session, dbt.this)
    if stored and stored.keys() == {key}:
        _log.info(f"{dbt.this.identifier} is unchanged")
        return _listing(session, key, stored[key])
    try:
        frames, settings = _apply(lambda relation: relation.order("all").df(), inputs)
        if is_large():
            release_memory(session)
        with chosen_backend():
            parts = function(*frames, **settings)
    except InputError as error:
        # Raised from here, dbt would bury it in a traceback. A post-hook raises it instead.
        return _listing(session, "", [""], problem=str(error))
    parts = {name: table for name, table in parts.items() if _has_columns(table)}
    for name, table in parts.items():
        write_table(session, f'{model[:-1]}__{name}"', table)
    return _listing(session, key, list(parts))


def _has_columns(table: Part) -> bool:
    return bool(len(table if isinstance(table, list) else table.columns))


def _apply(change: Callable[[DuckDBPyRelation], Any], value: Any) -> Any:
    if isinstance(value, DuckDBPyRelation):
        return change(value)
    if isinstance(value, dict):
        return {name: _apply(change, item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_apply(change, item) for item in value)
    return value


def _steadied(relation: DuckDBPyRelation) -> DuckDBPyRelation:
    """To ten figures or decimals: DuckDB adds in no fixed order, so last bits vary by run."""
    # A ratio of counts, such as 1/2048, may lie just where rounding turns. This moves it clear.
    nudged = "({0} * (1 + 1e-13))"
    places = f"9 - floor(log10(abs({nudged}) + 0.1))::integer"
    rounded = f"coalesce(try(round({nudged}, {places})), {{0}}) as {{0}}"
    columns = [
        (rounded if kind == "DOUBLE" else "{0}").format(f'"{name}"')
        for name, kind in zip(relation.columns, map(str, relation.types), strict=True)
    ]
    return relation.select(", ".join(columns))


def _digest(relation: DuckDBPyRelation) -> str:
    rows = relation.aggregate("count(*), sum(hash(*columns(*)))").fetchall()
    return repr([relation.columns, relation.types, rows])


def _stored_parts(session: Any, this: Any) -> dict[str, list[str]]:
    exists = session.execute(
        "from duckdb_tables() where schema_name = ? and table_name = ?",
        [this.schema, this.identifier],
    ).fetchall()
    if not exists:
        return {}
    return dict(session.execute(f"select key, list(part) from {this} group by key").fetchall())


def _listing(
    session: Any, key: str, parts: list[str], problem: str | None = None
) -> DuckDBPyRelation:
    listing = pd.DataFrame({"key": key, "part": parts, "problem": problem}, dtype="str")
    return session.from_df(listing)
