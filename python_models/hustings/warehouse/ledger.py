"""Which tables of the working database agree with each other, across partial and killed builds.

A table is current if it was built after everything that it reads, and its tests passed. That
decides what may be published, and what the next build can leave alone.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError

# Entries that are no node's. They are there only while every table is current and published.
RECIPE, PUBLISHED = "recipe", "published"


@dataclass(frozen=True)
class Node:
    """What the `project_graph` macro says of a dbt source, model, seed or data test."""

    kind: str
    schema: str
    table: str
    parents: list[str] = field(default_factory=list)
    settings: str = ""  # a fit's vars; the digest of a source's or a seed's files
    description: str = ""
    columns: dict[str, str] = field(default_factory=dict)  # name: description


Graph = dict[str, Node]


def selector(name: str) -> str | None:
    """How dbt selects the source or seed that has this id. Other nodes read no file."""
    match name.split("."):
        case ["source", _, source, _]:
            return f"source:{source}"
        case ["seed", _, seed]:
            return seed
    return None


def entries(connection: DuckDBPyConnection) -> dict[str, str]:
    """Each table that is current, and the settings or files that it was made with."""
    connection.execute("create schema if not exists build")
    connection.execute("create table if not exists build.built (name varchar, settings varchar)")
    return dict(connection.execute("from build.built").fetchall())


def changed_inputs(built: Mapping[str, str], digests: Mapping[str, str]) -> set[str]:
    """The selectors of the sources and seeds whose files are not those that were loaded."""
    loaded = {found: digest for name, digest in built.items() if (found := selector(name))}
    return {name for name in {*loaded, *digests} if loaded.get(name) != digests.get(name, "")}


def check_parents(connection: DuckDBPyConnection, graph: Graph, selected: list[str]) -> None:
    query = "select table_schema, table_name from information_schema.tables"
    existing = set(connection.execute(query).fetchall())
    for name in sorted(graph.keys() & set(selected)):
        for parent in (graph[p] for p in graph[name].parents if p not in selected):
            if graph[name].kind != "test" and (parent.schema, parent.table) not in existing:
                raise InputError(
                    f"{graph[name].table} reads {parent.table}, which has not been built. Build "
                    f"everything once, or put a + first, as in `--select +{graph[name].table}`."
                )


def forget(connection: DuckDBPyConnection, graph: Graph, selected: Iterable[str]) -> set[str]:
    """Before a run: strike out what it will rebuild, and all that reads that. Returns the rest."""
    kept = _load(connection, graph) - set(selected)
    sources = {name for name, node in graph.items() if node.kind == "source"}
    current = _with_all_parents(graph, kept) | sources
    _save(connection, graph, current)
    return current


def record(connection: DuckDBPyConnection, graph: Graph, succeeded: set[str]) -> set[str]:
    """After a build: add what it made and tested. Returns all that is current."""
    untested = {
        parent
        for name, node in graph.items()
        if node.kind == "test" and name not in succeeded
        for parent in node.parents
    }
    current = _with_all_parents(graph, _load(connection, graph) | (succeeded - untested))
    _save(connection, graph, current)
    return current


def record_whole(connection: DuckDBPyConnection, recipe: str, published: str) -> None:
    """Until the next run starts, the published file is what this recipe makes of these files."""
    connection.executemany(
        "insert into build.built values (?, ?)", [(RECIPE, recipe), (PUBLISHED, published)]
    )


def where_to_start(graph: Graph, current: set[str]) -> list[str]:
    """The tables from which everything that is out of date descends."""
    stale = {name: node for name, node in graph.items() if name not in current}
    starts = (node for node in stale.values() if current.issuperset(node.parents))
    return sorted(node.table for node in starts if node.kind != "test")


def _with_all_parents(graph: Graph, nodes: set[str]) -> set[str]:
    kept: set[str] = set()
    for name in TopologicalSorter({n: node.parents for n, node in graph.items()}).static_order():
        if name in nodes and kept.issuperset(graph[name].parents):
            kept.add(name)
    return kept


def _load(connection: DuckDBPyConnection, graph: Graph) -> set[str]:
    """What was made with other settings, or from other files, than today's is not current."""
    built = entries(connection).items()
    return {name for name, settings in built if name in graph and graph[name].settings == settings}


def _save(connection: DuckDBPyConnection, graph: Graph, names: set[str]) -> None:
    connection.execute(
        "create or replace table build.built as "
        "select unnest(?::varchar[]) as name, unnest(?::varchar[]) as settings",
        [list(names), [graph[name].settings for name in names]],
    )
