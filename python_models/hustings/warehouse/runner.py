"""Runs `dbt build` from any folder, writing only inside the warehouse folder."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import duckdb

from hustings.core import fingerprint
from hustings.core.errors import InputError
from hustings.warehouse import inputs, ledger, paths, replacing, settings, workers, working
from hustings.warehouse.lock import lock_build_folder
from hustings.warehouse.publish import NOT_PUBLISHED

Progress = Callable[[str, int, int], None]  # the step that is starting, its number, of how many


def build(
    warehouse: Path,
    data: Path | None = None,
    variables: str = "{}",
    select: Sequence[str] = (),
    progress: Progress | None = None,
    replace: bool = False,
) -> bool:
    """Build and publish, or raise with the reasons. Returns False if there was nothing to do.

    Without `progress`, dbt's own log shows.
    """
    # These are meant for the user's own dbt projects.
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        del os.environ[name]
    os.environ["HUSTINGS_WAREHOUSE"] = str(warehouse.resolve())
    os.environ["HUSTINGS_DATA"] = str(data.resolve()) if data else ""
    os.environ[replacing.ALLOWED] = str(replace)
    chosen = settings.parse(variables)
    lock = lock_build_folder()
    try:
        found = inputs.find_inputs()
        changed = _changed_inputs(found, chosen)
        if changed == []:
            return False
        if changed and "scenario_votes" in changed:
            from hustings.warehouse.scenario_check import check_votes

            check_votes(found.seeds, changed, warehouse)
        workers.plan(found.is_large)
        if not select:
            workers.start_aside("great_expectations", "hustings.report")
        problems = _run_dbt(chosen, select or [f"{name}+" for name in changed or []], progress)
        if any(map(working.shows_damage, problems)):
            working.discard()
            problems = _run_dbt(chosen, select, progress)
        if problems:
            raise InputError("\n".join(problems))
        return True
    finally:
        inputs.find_inputs.cache_clear()
        lock.release(force=True)


def _changed_inputs(found: inputs.Inputs, variables: dict[str, Any]) -> list[str] | None:
    """The dbt selectors of the sources and seeds that have changed. None if anything may have."""
    published = paths.warehouse_folder() / paths.DATABASE_NAME
    if not (published.exists() and working.path().exists()):
        return None
    try:
        with duckdb.connect(working.path()) as connection:
            built = ledger.entries(connection)
    except duckdb.Error:
        return None
    whole = [inputs.recipe(variables), fingerprint.of_files([published])]
    if [built.get(ledger.RECIPE), built.get(ledger.PUBLISHED)] != whole:
        return None
    return sorted(ledger.changed_inputs(built, found.digests))


def _run_dbt(
    variables: dict[str, Any], select: Sequence[str], progress: Progress | None
) -> list[str]:
    """Returns why nothing was published, if it was not."""
    from dbt.cli.main import dbtRunner

    refusals = []

    def watch(event: Any) -> None:
        if event.info.name == "JinjaLogInfo" and event.data.msg.startswith(NOT_PUBLISHED):
            refusals.append(event.data.msg)
        if progress and event.info.name == "LogStartLine":
            progress(event.data.node_info.node_name, event.data.index, event.data.total)

    folder = paths.build_folder()
    outcome = dbtRunner(callbacks=[watch]).invoke(
        [
            "build",
            *("--project-dir", str(paths.PROJECT), "--profiles-dir", str(paths.PROJECT)),
            *("--target-path", str(folder / "target"), "--log-path", str(folder / "logs")),
            *("--log-level", "none" if progress else "info", "--log-level-file", "info"),
            *("--warn-error-options", "{error: [NoNodesForSelectionCriteria]}"),
            # Unit tests check the project's SQL, not the user's data.
            *("--exclude-resource-type", "unit_test"),
            *("--vars", json.dumps(variables, default=str)),
            *(["--select", *select, "build_info", "--no-write-json"] if select else []),
            "--fail-fast",
        ]
    )
    if outcome.success:
        return refusals
    results = getattr(outcome.result, "results", [])
    problems = [r.message for r in results if r.status in ("error", "fail")]
    return [*dict.fromkeys(map(_plain, problems or [str(outcome.exception)])), NOT_PUBLISHED]


def _plain(message: str) -> str:
    """The project's own words, without the lines that dbt puts around them."""
    _, marker, rest = message.partition("Hustings: ")
    message = re.sub(r"^(Runtime|Compilation) Error\n", "", message)
    lines = rest.split("> in macro")[0].splitlines() if marker else message.splitlines()
    return "\n".join(line.strip() for line in lines if line.strip())
