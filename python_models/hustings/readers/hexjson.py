"""HexJSON: a map that gives each area one hexagon, by column (q) and row (r)."""

import json
from pathlib import Path

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.sheets import read_text

GRIDS = ("odd-r", "even-r", "odd-q", "even-q")


def read_hexjson(path: Path) -> pd.DataFrame:
    """A row per hexagon; `file_row` counts them in the file's order."""
    text = read_text(path)
    try:
        content = json.loads(text)
        grid = content["layout"]
        cells = [(code, int(cell["q"]), int(cell["r"])) for code, cell in content["hexes"].items()]
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
        raise InputError(
            f"{path.name} is not HexJSON ({error!r}). It needs `layout`, and `hexes` with a `q` "
            "and an `r` for each code. Mend it, or move it out of maps/."
        ) from error
    if grid not in GRIDS:
        raise InputError(f"{path.name}: layout is {grid!r}. Give one of {', '.join(GRIDS)}.")
    hexes = pd.DataFrame(cells, columns=["code", "q", "r"])
    return hexes.assign(grid=grid, file_row=hexes.index + 1)
