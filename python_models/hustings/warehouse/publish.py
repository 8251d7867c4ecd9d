"""Publishing: the public tables go into a new file, which then replaces the old in one rename."""

import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection

from hustings.core.labels import listed
from hustings.warehouse import keys, ledger, loading, paths, published, replacing
from hustings.warehouse.inputs import BUILD
from hustings.warehouse.ledger import Graph, Node
from hustings.warehouse.published import quoted

NOT_PUBLISHED = "Nothing was published; any earlier warehouse is untouched."


def publish(connection: DuckDBPyConnection, graph: Graph, current: set[str]) -> str:
    """Publish every public table that is current, unless that would lose one that is not.

    Returns a sentence that says what happened.
    """
    public = {name: n for name, n in graph.items() if n.kind == "model" and n.schema == "main"}
    target = paths.warehouse_folder() / paths.DATABASE_NAME
    # A partial build may leave out only what the published file lacks already.
    needed = published.peek(target.parent, published.table_names, set[str]()) | {"build_info"}
    if stale := sorted(
        n.table for name, n in public.items() if name not in current and n.table in needed
    ):
        starts = [f"{table}+" for table in ledger.where_to_start(graph, current)]
        advice = f", or add `{' '.join(starts)}` to the selection" if len(starts) <= 4 else ""
        return f"{NOT_PUBLISHED} {listed(stale)} would be out of date. Build everything{advice}."
    [(is_simulated,)] = connection.execute(f"from raw_{BUILD}.origin").fetchall()
    if is_simulated or not loading.has_files(connection):
        replacing.check(replacing.BY_THE_SAMPLE if is_simulated else replacing.BY_NOTHING)
    tables = [node for name, node in public.items() if name in current]
    # Last of all, since the quality gate can say more of a repeat in the tables that it checks.
    for node in tables:
        keys.check_key(connection, node.table, node.description)
    staged = paths.build_folder() / "next.duckdb"
    staged.unlink(missing_ok=True)
    _log_of(staged).unlink(missing_ok=True)
    # In the first stable format, which every client since DuckDB 1.0 reads.
    connection.execute(f"attach {quoted(str(staged))} as next (storage_version 'v1.0.0')")
    try:
        connection.execute(f"begin; {' '.join(map(_copy, tables))} commit; checkpoint next")
    finally:
        connection.execute("detach next")
    # A log left by something that wrote to the old file must not be replayed into the new one.
    _log_of(target).unlink(missing_ok=True)
    _keep_as_previous(target)
    staged.replace(target)
    with published.connect(target.parent) as reader:
        return "\n".join([f"Published {target}", *published.notes(reader)])


def _keep_as_previous(target: Path) -> None:
    previous = paths.previous_folder(target.parent) / target.name
    previous.parent.mkdir(exist_ok=True)
    previous.unlink(missing_ok=True)
    if target.exists():
        shutil.copyfile(target, previous)


def _copy(node: Node) -> str:
    table = f'next.main."{node.table}"'
    comments = [
        f'comment on column {table}."{column}" is {quoted(description.strip())};'
        for column, description in node.columns.items()
    ]
    return (
        f'create table {table} as from main."{node.table}"; '
        f"comment on table {table} is {quoted(node.description.strip())}; {' '.join(comments)}"
    )


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")
