"""Publishing: the public tables go into a new file, which then replaces the old in one rename."""

import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from duckdb import DuckDBPyConnection

from hustings.core.labels import listed
from hustings.warehouse import keys, ledger, loading, paths, published, replacing
from hustings.warehouse.inputs import BUILD
from hustings.warehouse.ledger import Graph, Node
from hustings.warehouse.published import quoted

NOT_PUBLISHED = "Nothing was published; any earlier warehouse is untouched."


class Publication:
    """The new file. Tables are copied to it as they become ready, while the build runs."""

    def __init__(self, connection: DuckDBPyConnection, graph: Graph) -> None:
        self._connection, self._graph = connection, graph
        self._public = {n: x for n, x in graph.items() if x.kind == "model" and x.schema == "main"}
        self._staged = paths.build_folder() / "next.duckdb"
        connection.execute("detach database if exists next")
        self._staged.unlink(missing_ok=True)
        _log_of(self._staged).unlink(missing_ok=True)
        # In the first stable format, which every client since DuckDB 1.0 reads.
        connection.execute(f"attach {quoted(str(self._staged))} as next (storage_version 'v1.0.0')")
        self._copier = ThreadPoolExecutor(1)
        self._begun: set[str] = set()
        self._copies: list[Future[None]] = []

    def add(self, names: set[str]) -> None:
        """Begin to copy those of these tables that are public. Any fault waits for `finish`."""
        if new := (names & self._public.keys()) - self._begun:
            self._begun |= new
            self._copies.append(self._copier.submit(self._copy, new))

    def finish(self, current: set[str]) -> str:
        """Publish every public table that is current, unless that would lose one that is not.

        Returns a sentence that says what happened.
        """
        target = paths.warehouse_folder() / paths.DATABASE_NAME
        if refusal := self._refusal(target, current):
            return refusal
        self.add(current)
        for copy in self._copies:
            copy.result()
        [(is_simulated,)] = self._connection.execute(f"from raw_{BUILD}.origin").fetchall()
        if is_simulated or not loading.has_files(self._connection):
            replacing.check(replacing.BY_THE_SAMPLE if is_simulated else replacing.BY_NOTHING)
        for name in self._begun - current:
            self._connection.execute(f'drop table next.main."{self._public[name].table}"')
        self._connection.execute("checkpoint next; detach next")
        # A log left by something that wrote to the old file must not be replayed into the new one.
        _log_of(target).unlink(missing_ok=True)
        _keep_as_previous(target)
        self._staged.replace(target)
        with published.connect(target.parent) as reader:
            return "\n".join([f"Published {target}", *published.notes(reader)])

    def close(self) -> None:
        self._copier.shutdown(cancel_futures=True)
        self._connection.close()

    def _refusal(self, target: Path, current: set[str]) -> str | None:
        """A partial build may leave out only what the published file lacks already."""
        needed = published.peek(target.parent, published.table_names, set[str]()) | {"build_info"}
        left_out = {node.table for name, node in self._public.items() if name not in current}
        if not (stale := sorted(left_out & needed)):
            return None
        starts = [f"{table}+" for table in ledger.where_to_start(self._graph, current)]
        advice = f", or add `{' '.join(starts)}` to the selection" if len(starts) <= 4 else ""
        return f"{NOT_PUBLISHED} {listed(stale)} would be out of date. Build everything{advice}."

    def _copy(self, names: set[str]) -> None:
        tables = [node for name, node in self._public.items() if name in names]
        for node in tables:
            keys.check_key(self._connection, node.table, node.description)
        self._connection.execute(f"begin; {' '.join(map(_copy_query, tables))} commit")


def _keep_as_previous(target: Path) -> None:
    previous = paths.previous_folder(target.parent) / target.name
    previous.parent.mkdir(exist_ok=True)
    previous.unlink(missing_ok=True)
    if target.exists():
        shutil.copyfile(target, previous)


def _copy_query(node: Node) -> str:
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
