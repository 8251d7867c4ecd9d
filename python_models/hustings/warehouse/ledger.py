"""Which tables of the working database agree with each other, across partial and killed builds.

A table is current if it was built after everything that it reads, and its tests passed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter

from duckdb import DuckDBPyConnection


@dataclass(frozen=True)
class Node:
    """What the `project_graph` macro says of a dbt model, seed or data test."""

    kind: str
    parents: list[str]
    schema: str
    table: str
    description: str
    columns: dict[str, str]  # name: description


Graph = dict[str, Node]


def forget(connection: DuckDBPyConnection, graph: Graph, selected: Iterable[str]) -> None:
    """Before a run: what it is about to rebuild, and all that reads from it, is out of date."""
    kept = _load(connection, "ledger") - set(selected)
    _save(connection, "ledger", _with_all_parents(graph, kept))


def record(connection: DuckDBPyConnection, graph: Graph, succeeded: set[str]) -> set[str]:
    """After a build: add what it made and tested. Returns all that is current."""
    untested = {
        parent
        for name, node in graph.items()
        if node.kind == "test" and name not in succeeded
        for parent in node.parents
    }
    current = _with_all_parents(graph, _load(connection, "ledger") | (succeeded - untested))
    _save(connection, "ledger", current)
    return current


def left_out(connection: DuckDBPyConnection) -> set[str]:
    """The public tables that the published warehouse lacks, because its build was partial."""
    return _load(connection, "left_out")


def save_left_out(connection: DuckDBPyConnection, tables: set[str]) -> None:
    _save(connection, "left_out", tables)


def _with_all_parents(graph: Graph, nodes: set[str]) -> set[str]:
    kept: set[str] = set()
    for name in TopologicalSorter({n: node.parents for n, node in graph.items()}).static_order():
        if name in nodes and kept.issuperset(graph[name].parents):
            kept.add(name)
    return kept


def _load(connection: DuckDBPyConnection, table: str) -> set[str]:
    connection.execute("create schema if not exists build")
    connection.execute(f"create table if not exists build.{table} (name varchar)")
    return {name for (name,) in connection.execute(f"from build.{table}").fetchall()}


def _save(connection: DuckDBPyConnection, table: str, names: set[str]) -> None:
    connection.execute(
        f"create or replace table build.{table} as select unnest(?::varchar[]) as name",
        [list(names)],
    )
