"""The embedded sample: a simulated country, written as an ordinary data folder.

Each module's `files()` gives some of the folder: tables or text, by path.
"""

import shutil
from pathlib import Path

from hustings.core import fingerprint


def write_sample(folder: Path) -> Path:
    """Fill a folder with the simulated files, unless this version of them is already there."""
    stamp = folder / f".{fingerprint.of_code(__name__)}"
    if stamp.exists():
        return folder
    from hustings.sample import general_elections, polls, seats, small_areas, wards  # slow

    shutil.rmtree(folder, ignore_errors=True)
    for module in (general_elections, polls, seats, small_areas, wards):
        for name, content in module.files().items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str) else content.to_csv(index=False)
            path.write_text(text, encoding="utf-8", newline="")
    stamp.touch()
    return folder
