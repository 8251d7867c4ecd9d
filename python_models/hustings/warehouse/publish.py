"""Publishing: the public tables go into a new file, which then replaces the old in one rename."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from hustings.warehouse import ledger, paths, published
from hustings.warehouse.ledger import Graph, Node

NOT_PUBLISHED = "Nothing was published; any earlier warehouse is untouched."


def publish(connection: DuckDBPyConnection, graph: Graph, current: set[str]) -> str:
    """Publish every public table that is current, unless that would lose one that is not.

    Returns a sentence that says what happened.
    """
    public = {name: n for name, n in graph.items() if n.kind == "model" and n.schema == "main"}
    target = paths.warehouse_folder() / paths.DATABASE_NAME
    stale = sorted(node.table for name, node in public.items() if name not in current)
    # What the last build left out, this one may too. Without a record, nothing may be left out.
    optional = ledger.left_out(connection) if target.exists() else set(stale) - {"build_info"}
    left_out, stale = set(stale), [table for table in stale if table not in optional]
    if stale:
        return (
            f"{NOT_PUBLISHED} {', '.join(stale[:3])}"
            f"{f' and {len(stale) - 3} more' if len(stale) > 3 else ''} would be out of date. "
            "Build everything, or select with a trailing +, as in `--select fit_flows+`."
        )
    staged = paths.build_folder() / "next.duckdb"
    staged.unlink(missing_ok=True)
    _log_of(staged).unlink(missing_ok=True)
    connection.execute(f"attach {_quoted(str(staged))} as next")
    try:
        statements = [_copy(node) for name, node in public.items() if name in current]
        connection.execute(f"begin; {' '.join(statements)} commit; checkpoint next")
    finally:
        connection.execute("detach next")
    # A log left by something that wrote to the old file must not be replayed into the new one.
    _log_of(target).unlink(missing_ok=True)
    ledger.save_left_out(connection, left_out)
    staged.replace(target)
    with published.connect(target.parent) as reader:
        return "\n".join([f"Published {target}", *published.notes(reader)])


def _copy(node: Node) -> str:
    table = f'next.main."{node.table}"'
    comments = [
        f'comment on column {table}."{column}" is {_quoted(description)};'
        for column, description in node.columns.items()
    ]
    return (
        f'create table {table} as from main."{node.table}"; '
        f"comment on table {table} is {_quoted(node.description)}; {' '.join(comments)}"
    )


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def _quoted(text: str) -> str:
    escaped = text.strip().replace("'", "''")
    return f"'{escaped}'"
