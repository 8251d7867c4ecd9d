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
    _save(connection, _with_all_parents(graph, current(connection) - set(selected)))


def record(connection: DuckDBPyConnection, graph: Graph, succeeded: set[str]) -> set[str]:
    """After a build: add what it made and tested. Returns all that is current."""
    untested = {
        parent
        for name, node in graph.items()
        if node.kind == "test" and name not in succeeded
        for parent in node.parents
    }
    now = _with_all_parents(graph, current(connection) | (succeeded - untested))
    _save(connection, now)
    return now


def current(connection: DuckDBPyConnection) -> set[str]:
    connection.execute(
        "create schema if not exists build; create table if not exists build.ledger (node varchar)"
    )
    return {node for (node,) in connection.execute("from build.ledger").fetchall()}


def _with_all_parents(graph: Graph, nodes: set[str]) -> set[str]:
    kept: set[str] = set()
    for name in TopologicalSorter({n: node.parents for n, node in graph.items()}).static_order():
        if name in nodes and kept.issuperset(graph[name].parents):
            kept.add(name)
    return kept


def _save(connection: DuckDBPyConnection, nodes: set[str]) -> None:
    connection.execute(
        "create or replace table build.ledger as select unnest(?::varchar[]) as node", [list(nodes)]
    )
