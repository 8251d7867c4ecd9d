"""What the first release stored, as commit f614b36 made it.

`warehouse/` is its simulated sample, with the longest tables cut short and most figures rounded to
keep the archive small. `data/seeds/` holds its seeds, as a user who copied them has them.
"""

import tarfile
from pathlib import Path


def unpack(folder):
    with tarfile.open(Path(__file__).with_suffix(".tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder
