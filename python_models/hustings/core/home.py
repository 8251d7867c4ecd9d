"""Somewhere to keep compiled code, even where the user's home cannot be written to."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from platformdirs import user_cache_path


def ensure_caches() -> None:
    """Point the libraries at a temporary folder if need be. They look once, when imported."""
    flags = os.environ.get("PYTENSOR_FLAGS", "")
    lacks_cache = not _is_writable(user_cache_path("hustings"))
    lacks_compiledir = "compiledir" not in flags and not _is_writable(Path.home() / ".pytensor")
    if lacks_cache or lacks_compiledir:
        folder = tempfile.mkdtemp(prefix="hustings-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        if lacks_cache:
            os.environ["XDG_CACHE_HOME"] = folder
            os.environ.setdefault("MPLCONFIGDIR", folder)  # ArviZ imports Matplotlib
        if lacks_compiledir:
            os.environ["PYTENSOR_FLAGS"] = f"{flags},base_compiledir={folder}".lstrip(",")


def _is_writable(folder: Path) -> bool:
    try:
        existing = next(path for path in [folder, *folder.parents] if path.exists())
        tempfile.TemporaryFile(dir=existing).close()
    except OSError:
        return False
    return True
