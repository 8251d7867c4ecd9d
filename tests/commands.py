"""Runs the installed commands, as a user would."""

import os
import subprocess
import sys
from pathlib import Path

from tests.shared_data import ROOT, SHARED

BIN = Path(sys.executable).parent


def environment(**variables):
    """A user's Python keeps the bytecode that it compiles, so this one may too."""
    dropped = ("HUSTINGS_", "PYTHONDONTWRITEBYTECODE")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
    inherited["HUSTINGS_SHARED"] = str(SHARED)
    return inherited | {name: str(value) for name, value in variables.items()}


def run(program, *arguments, check=True, cwd=ROOT, **variables):
    result = subprocess.run(
        [BIN / program, *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        text=True,
    )
    assert not check or result.returncode == 0, result.stdout + result.stderr
    return result


def hustings(*arguments, **options):
    return run("hustings", *arguments, **options)
