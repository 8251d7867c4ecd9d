"""Runs `dbt build` from any folder, writing only inside the warehouse folder."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hustings.core.errors import InputError
from hustings.warehouse import inputs, paths, replacing, settings, stamp, working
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
    arguments = ["--vars", json.dumps(chosen, default=str)]
    if select:
        arguments += ["--select", *select, "build_info"]
    lock = lock_build_folder()
    try:
        inputs.check_inputs()
        recipe = stamp.recipe(chosen)
        if stamp.is_published(recipe):
            return False
        problems = _run_dbt(arguments, progress)
        if any(map(working.shows_damage, problems)):
            working.discard()
            problems = _run_dbt(arguments, progress)
        if problems:
            raise InputError("\n".join(problems))
        if not select:
            stamp.mark_published(recipe)
        return True
    finally:
        lock.release(force=True)


def _run_dbt(arguments: list[str], progress: Progress | None) -> list[str]:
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
            *arguments,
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
