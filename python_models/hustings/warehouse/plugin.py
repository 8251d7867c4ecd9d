"""The dbt-duckdb plugin, through which the project's hooks call Python."""

import glob
import json
from dataclasses import replace
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from hustings.core.cache import use_cache
from hustings.core.errors import InputError
from hustings.warehouse import inputs, ledger, loading, paths, seeds, settings, working
from hustings.warehouse.lock import lock_build_folder
from hustings.warehouse.publish import NOT_PUBLISHED, publish
from hustings.warehouse.workers import start_workers


class Plugin(BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        try:
            self.lock = lock_build_folder()
        except InputError as error:
            raise DbtRuntimeError(str(error)) from None
        # dbt takes the catalogue's name from the profile's path as if that were a URL, so a
        # folder with # or ? in its name could not be given there.
        creds.path = str(working.path())
        working.discard_if_unreadable()
        use_cache(paths.build_folder() / "cache")

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self.connection = conn
        conn.create_function("hustings", self.answer, side_effects=True)

    def answer(self, action: str, arguments: str) -> str:
        """`hustings(action, arguments)` in SQL; the `call_plugin` macro is the other end."""
        try:
            return json.dumps({"result": getattr(self, action)(**json.loads(arguments))})
        except InputError as error:
            return json.dumps({"problem": str(error)})

    def start(self, nodes: dict[str, Any], selected: list[str]) -> None:
        settings.check(get_flags().VARS)
        inputs.check_inputs()
        self.seeds = seeds.own_seeds(inputs.input_files())
        self.graph = {name: ledger.Node(**node) for name, node in nodes.items()}
        is_first = not (paths.warehouse_folder() / paths.DATABASE_NAME).exists()
        if is_first and "model.hustings.fit_flows" in selected:
            start_workers("hustings.flows.linear.fit")
        with self.connection.cursor() as cursor:
            self._load_sources(cursor, selected)
            ledger.check_parents(cursor, self.graph, selected)
            ledger.forget(cursor, self.graph, selected)

    def _load_sources(self, cursor: DuckDBPyConnection, selected: list[str]) -> None:
        """A selection that starts further down, such as `fit_flows+`, leaves the files alone."""
        sources = {n: (x.schema, x.table) for n, x in self.graph.items() if x.kind == "source"}
        parents = (p for name in selected if name in self.graph for p in self.graph[name].parents)
        read = {sources[parent] for parent in parents if parent in sources}
        if read - ({loading.ORIGIN} & loading.digests(cursor).keys()):
            loading.load(cursor)
        digests = loading.digests(cursor)
        for name, table in sources.items():
            self.graph[name] = replace(self.graph[name], settings=digests.get(table, ""))

    def seed_override(self, seed: str, columns: dict[str, dict[str, Any]]) -> str:
        """Where SQL can load the user's version of a seed from, if there is one."""
        if seed not in self.seeds:
            return ""
        staged = paths.build_folder() / f"{seed}.parquet"
        seeds.read_seed(self.seeds[seed], columns).to_parquet(staged)
        return glob.escape(str(staged))

    def finish(self, succeeded: list[str], failed: list[str]) -> str:
        with self.connection.cursor() as cursor:
            current = ledger.record(cursor, self.graph, set(succeeded))
            return NOT_PUBLISHED if failed else publish(cursor, self.graph, current)
