"""What the first release stored, as commit f614b36 made it.

`warehouse/` is its simulated sample, with the longest tables cut short and most figures rounded to
keep the archive small. `data/seeds/` holds its seeds, as a user who copied them has them.
"""

import shutil
from pathlib import Path


def unpack(folder):
    shutil.unpack_archive(Path(__file__).with_suffix(".tar.xz"), folder)
    return folder
