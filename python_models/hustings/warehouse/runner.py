"""Runs `dbt build` from any folder, writing only inside the warehouse folder."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import yaml

from hustings.core.errors import InputError
from hustings.warehouse import paths, stamp
from hustings.warehouse.lock import lock_build_folder
from hustings.warehouse.publish import NOT_PUBLISHED

Progress = Callable[[str, int, int], None]  # the step that is starting, its number, of how many


def build(
    warehouse: Path,
    data: Path | None = None,
    variables: str = "{}",
    select: Sequence[str] = (),
    progress: Progress | None = None,
) -> bool:
    """Build and publish, or raise with the reasons. Returns False if there was nothing to do.

    Without `progress`, dbt's own log shows.
    """
    os.environ["HUSTINGS_WAREHOUSE"] = str(warehouse.resolve())
    os.environ["HUSTINGS_DATA"] = str(data.resolve()) if data else ""
    settings = _parse_variables(variables)
    arguments = ["--vars", json.dumps(settings, default=str)]
    if select:
        arguments += ["--select", *select, "build_info"]
    lock = lock_build_folder()
    try:
        recipe = stamp.recipe(settings)
        if stamp.is_published(recipe):
            return False
        _run_dbt(arguments, progress)
        if not select:
            stamp.mark_published(recipe)
        return True
    finally:
        lock.release(force=True)


def _parse_variables(text: str) -> dict[str, Any]:
    try:
        variables = yaml.safe_load(text)
    except yaml.YAMLError:
        variables = None
    if not isinstance(variables, dict):
        raise InputError(f"--vars is {text}. Give a YAML mapping, such as '{{interval: 0.9}}'.")
    known = yaml.safe_load((paths.PROJECT / "dbt_project.yml").read_text(encoding="utf-8"))["vars"]
    if unknown := variables.keys() - known.keys():
        raise InputError(f"There is no var {min(unknown)}. The vars are {', '.join(known)}.")
    for name, value in variables.items():
        if None not in (value, known[name]) and _kind(value) != _kind(known[name]):
            raise InputError(f"The var {name} is {value}. Give something like {known[name]}.")
    if not all(
        isinstance(pair, list) and len(pair) == 2 for pair in variables.get("comparisons", [])
    ):
        raise InputError("The var comparisons is a list of pairs, such as [[2022, 2026]].")
    return variables


def _kind(value: Any) -> type:
    return float if isinstance(value, int | float) else list if isinstance(value, list) else str


def _run_dbt(arguments: list[str], progress: Progress | None) -> None:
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
            # Unit tests check the project's SQL, not the user's data.
            *("--exclude-resource-type", "unit_test"),
            *arguments,
        ]
    )
    if not outcome.success:
        results = getattr(outcome.result, "results", [])
        problems = [r.message for r in results if r.status in ("error", "fail")]
        refusals = [*map(_plain, problems or [str(outcome.exception)]), NOT_PUBLISHED]
    if refusals:
        raise InputError("\n".join(refusals))


def _plain(message: str) -> str:
    """The project's own words, without the lines that dbt puts around them."""
    _, marker, rest = message.partition("Hustings: ")
    lines = rest.split("> in macro")[0].splitlines() if marker else message.splitlines()
    return "\n".join(line.strip() for line in lines if line.strip())
