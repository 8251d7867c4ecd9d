"""Invented place names."""

from itertools import product

import numpy as np

_STARTS = "Amb Bry Cald Dun Elv Fal Grim Hox Isk Jarr Kest Lum Mar Nith Orr Pell Quen Rud Skel Tarn"
_MIDDLES = "a en er i o ing el"
_ENDS = "beck by combe dale fold garth holm mere mouth stead thwaite wick"


def place_names(count: int, seed: int) -> list[str]:
    """Distinct names; past the 1,680 that the syllables make, they are numbered."""
    names = list(map("".join, product(_STARTS.split(), _MIDDLES.split(), _ENDS.split())))
    np.random.default_rng(seed).shuffle(names)
    laps = (divmod(position, len(names)) for position in range(count))
    return [f"{names[index]} {lap + 1}" if lap else names[index] for lap, index in laps]
