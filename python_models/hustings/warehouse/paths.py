"""Where the dbt project, the data and the warehouse are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the dbt project inside the package; a checkout has it at its root.
PROJECT = _PACKAGE / "_project" if (_PACKAGE / "_project").is_dir() else _PACKAGE.parents[1]
DATABASE_NAME = "hustings.duckdb"
DEFAULT_WAREHOUSE = "warehouse"


def warehouse_folder() -> Path:
    return Path(os.environ.get("HUSTINGS_WAREHOUSE") or DEFAULT_WAREHOUSE).resolve()


def build_folder() -> Path:
    return warehouse_folder() / "build"


def data_folder() -> Path | None:
    """The user's data folder, or None to use the embedded sample."""
    named = os.environ.get("HUSTINGS_DATA")
    return Path(named).resolve() if named else None


def previous_folder(warehouse: Path) -> Path:
    """Holds the published file that the latest build replaced."""
    return warehouse / "build" / "previous"


def version_of(file: Path) -> str:
    """Changes whenever the file does. Empty while there is none."""
    try:
        stat = file.stat()
    except OSError:
        return ""
    return f"{stat.st_ino}-{stat.st_mtime_ns}-{stat.st_size}"


def public_tables() -> set[str]:
    """Those that this version of Hustings publishes."""
    return {path.stem for path in (PROJECT / "dbt_project" / "models" / "marts").rglob("*.sql")}
