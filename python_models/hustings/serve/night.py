"""The night view's figures."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.serve.build import Build
from hustings.serve.outcome import Outcome
from hustings.warehouse.paths import version_of


@dataclass(eq=False)
class Follower:
    """Follows the declared file, for all readers at once."""

    declared: Path | None
    election: str | None = None
    replay: int | None = None
    _last_good: dict[str, Any] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def figures(self, build: Build) -> dict[str, Any]:
        """If the file cannot be used just now: the last good ones, with the `problem`."""
        if (path := self.declared) is None:
            raise InputError("To follow a night here, start the server with --declared FILE.")
        with self._lock:
            last = self._last_good
            try:
                latest = _figures(build, path, version_of(path), self.election, self.replay)
            except (InputError, OSError) as error:
                if not last:
                    raise
                return last | {"problem": str(error)}
            if last and last["night"].declared and not latest["night"].declared:
                return last | {"problem": f"{path.name} now has no results."}
            self._last_good = latest
            return latest


@lru_cache(maxsize=1)
def _figures(
    build: Build, declared: Path, version: str, election: str | None, replay: int | None
) -> dict[str, Any]:
    night = build.warehouse.night(declared, election, replay)
    kind = "seat" if night.election == "general" else "ward"
    return {
        "outcome": Outcome(build, night.totals, night.by_area, night.majority, kind),
        "table": night.totals,
        "night": night,
        "replay": replay,
        "saved_at": pd.Timestamp.fromtimestamp(declared.stat().st_mtime),
    }
