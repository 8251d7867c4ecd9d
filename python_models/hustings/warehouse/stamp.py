"""Whether the published warehouse is already what a build would make."""

from pathlib import Path
from typing import Any

from hustings.core import fingerprint
from hustings.warehouse import inputs, paths

_PROJECT_FOLDERS = ["dbt_project", "seeds", "expectations"]


def recipe(variables: dict[str, Any]) -> str:
    """A digest of everything that goes into a build: code, seeds, settings and data."""
    folders = [fingerprint.PACKAGE, *(paths.PROJECT / name for name in _PROJECT_FOLDERS)]
    code = [path for folder in folders for path in fingerprint.source_files(folder)]
    code.append(paths.PROJECT / "dbt_project.yml")
    return fingerprint.of_value([code, fingerprint.of_libraries(), variables, inputs.input_files()])


def is_published(digest: str) -> bool:
    return _path().exists() and _path().read_bytes() == _stamp(digest).encode()


def mark_published(digest: str) -> None:
    _path().write_text(_stamp(digest))


def _path() -> Path:
    return paths.build_folder() / "published"


def _stamp(digest: str) -> str:
    database = paths.warehouse_folder() / paths.DATABASE_NAME
    return f"{digest} {fingerprint.of_files([database]) if database.exists() else None}"
