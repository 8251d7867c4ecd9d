"""Run a function against the released code, which is taken from git, for a like-for-like rival."""

import io
import os
import pickle
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

RELEASE, COMMIT = "0.1.0", "f614b36"
_ROOT = Path(__file__).parents[1]
_CALL = """
import pickle, sys
function, arguments = pickle.load(sys.stdin.buffer)
pickle.dump(function(*arguments), sys.stdout.buffer)
"""


def unpack_release(folder: Path) -> Path:
    """Returns what to put on `PYTHONPATH`."""
    command = ["git", "-C", _ROOT, "archive", "--format=zip", COMMIT]
    archive = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder / "python_models"


def as_released(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's module must import only what the release has."""
    with tempfile.TemporaryDirectory() as scratch:
        finished = subprocess.run(
            [sys.executable, "-c", _CALL],
            input=pickle.dumps((function, arguments)),
            stdout=subprocess.PIPE,
            cwd=_ROOT,
            env=os.environ | {"PYTHONPATH": str(unpack_release(Path(scratch)))},
            check=True,
        )
    return pickle.loads(finished.stdout)
