"""Digests that change when, and only when, data or code changes."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import FunctionType
from typing import Any

import joblib
import pandas as pd

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^\s*(?:from|import) hustings\.(\w+)", re.MULTILINE)
_DRAWING = {"charts"}  # a result imports it to draw itself, which changes none of its numbers
# Those whose new version may change a reading, a check or a fit.
_LIBRARIES = ["charset-normalizer", "duckdb", "great-expectations", "pyarrow", "python-calamine"]
_LIBRARIES += ["numba", "numpy", "pandas", "scikit-learn", "scipy"]
_LIBRARIES += ["arviz-stats", "nutpie", "pymc", "pytensor"]


def of_value(value: Any) -> str:
    """By content: equal tables pickle differently when their memory is laid out differently."""
    if value is None or type(value) in (str, int, float, bool):
        return repr(value)  # a layout has a thousand of these, and hashing each is slow
    if isinstance(value, pd.Series):
        value = value.to_frame()
    if isinstance(value, pd.DataFrame):
        rows = pd.util.hash_pandas_object(value).to_numpy()
        value = joblib.hash(rows) + repr([*value.dtypes.items(), value.index.names])
    elif isinstance(value, Path):
        value = value.name + of_files([value])  # a name may give a year; a folder may be moved
    elif isinstance(value, FunctionType):
        value = f"{value.__module__}.{value.__qualname__}{of_code(value.__module__)}"
    elif is_dataclass(value):
        value = of_value({field.name: getattr(value, field.name) for field in fields(value)})
    elif isinstance(value, Mapping):
        value = of_value(list(value.items()))
    elif isinstance(value, list | tuple):
        value = ",".join(map(of_value, value))
    return joblib.hash(value)


def of_files(paths: Iterable[Path]) -> str:
    """The SHA-256 of one file; of several, the SHA-256 of their digests."""
    digests = []
    for path in paths:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    if len(digests) == 1:
        return digests[0]
    return hashlib.sha256("".join(digests).encode()).hexdigest()


@cache
def of_code(module: str) -> str:
    """The source of a module's subpackage and of those it imports, and the libraries' versions."""
    pending, seen, files = set(module.split(".")[1:2]), set(), []
    while pending:
        seen.add(name := pending.pop())
        found = source_files(PACKAGE / name)
        files += found
        for path in found:
            pending |= set(_IMPORT.findall(path.read_text(encoding="utf-8"))) - seen - _DRAWING
    return of_files(sorted(files)) + of_libraries()


@cache
def of_libraries() -> str:
    return joblib.hash([version(name) for name in _LIBRARIES])


def source_files(folder: Path) -> list[Path]:
    """Every file below a folder, bar Python's own caches."""
    paths = sorted(folder.rglob("*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]
