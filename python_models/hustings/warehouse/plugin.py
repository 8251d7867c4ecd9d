"""The dbt-duckdb plugin, through which the project's hooks call Python."""

import glob
import json
from contextlib import closing
from dataclasses import replace
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from hustings.core import fingerprint
from hustings.core.cache import use_cache
from hustings.core.errors import InputError
from hustings.warehouse import inputs, ledger, loading, paths, seeds, settings, workers, working
from hustings.warehouse.lock import lock_build_folder
from hustings.warehouse.publish import NOT_PUBLISHED, Publication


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

    def start(self, nodes: dict[str, Any], selected: list[str], publishes: bool) -> None:
        settings.check(get_flags().VARS)
        self.inputs, self.recipe = inputs.find_inputs(), inputs.recipe(get_flags().VARS)
        inputs.find_inputs.cache_clear()
        self.graph = {name: ledger.Node(**node) for name, node in nodes.items()}
        workers.plan(self.inputs.is_large)
        with self.connection.cursor() as cursor:
            cursor.begin()  # so that a file which is refused costs nothing that was built
            built = ledger.entries(cursor)
            left_alone = {n for n, x in self.graph.items() if x.kind != "source"} - set(selected)
            self.has_one_recipe = not left_alone or built.get(ledger.RECIPE) == self.recipe
            self._load_inputs(cursor, built, selected)
            ledger.check_parents(cursor, self.graph, selected)
            current = ledger.forget(cursor, self.graph, selected)
            cursor.commit()
            working.release_memory(cursor)
        is_first = not (paths.warehouse_folder() / paths.DATABASE_NAME).exists()
        if is_first and "model.hustings.fit_flows" in selected:
            # Only now, since reading the files and importing the checks took a core each.
            workers.start_workers("hustings.flows.linear.fit")
        if publishes:
            self.publication = Publication(self.connection.cursor(), self.graph)
            self.built(list(current))

    def built(self, names: list[str]) -> None:
        if not workers.is_large():  # or the copying would need memory beside the fits
            self.publication.add(set(names))

    def _load_inputs(
        self, cursor: DuckDBPyConnection, built: dict[str, str], selected: list[str]
    ) -> None:
        """A selection that starts further down, such as `fit_flows+`, leaves the files alone."""
        parents = (p for name in selected if name in self.graph for p in self.graph[name].parents)
        read = {ledger.selector(name) for name in parents if self.graph[name].kind == "source"}
        digests = self.inputs.digests
        if is_read := bool(read - {f"source:{inputs.BUILD}"} or not built):
            loading.load(cursor, self.inputs, ledger.changed_inputs(built, digests))
        for name, node in self.graph.items():
            if found := ledger.selector(name):
                is_fresh = is_read or (node.kind == "seed" and name in selected)
                digest = digests.get(found, "") if is_fresh else built.get(name, "")
                self.graph[name] = replace(node, settings=digest)

    def is_british(self) -> bool:
        return self.inputs.is_british

    def seed_override(self, seed: str, columns: dict[str, dict[str, Any]]) -> str:
        """Where SQL can load the user's version of a seed from, if there is one."""
        if seed not in self.inputs.seeds:
            return ""
        staged = paths.build_folder() / f"{seed}.parquet"
        seeds.read_seed(self.inputs.seeds[seed], columns).to_parquet(staged)
        return glob.escape(str(staged))

    def finish(self, succeeded: list[str], failed: list[str]) -> str:
        with self.connection.cursor() as cursor:
            current = ledger.record(cursor, self.graph, set(succeeded))
            with closing(self.publication):
                if failed:
                    return NOT_PUBLISHED
                outcome = self.publication.finish(current)
            if self.has_one_recipe and current == self.graph.keys():
                file = paths.warehouse_folder() / paths.DATABASE_NAME
                ledger.record_whole(cursor, self.recipe, fingerprint.of_files([file]))
            return outcome
