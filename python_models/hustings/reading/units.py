"""Whether numbers are counts, per cents or fractions, decided from the whole table."""

import numpy as np

from hustings.core.arrays import Flags, Floats

UNITS = {None: "votes", 100: "per cents", 1: "fractions"}
ROUNDING = 0.04  # how far rounded shares may sum from the whole
_SLIP = 0.1  # a row further than this from the whole is a mistake, not rounding or a small party


def whole_of(values: Floats) -> int | None:
    """1 for fractions, 100 for per cents, and None for counts, as most rows have it."""
    totals = np.nansum(values, axis=1)
    totals = totals[totals > 0]
    if not len(totals):
        return None
    low, usual, high = np.quantile(totals, [0.2, 0.5, 0.8], method="nearest")
    if usual <= 1 + ROUNDING:
        return 1
    # Per cents may leave small parties out; whole numbers must all be near 100 to pass for them.
    least = 50 if (np.nan_to_num(values) % 1).any() else 85
    return 100 if least <= low and high <= 100 * (1 + ROUNDING) else None


def is_off_whole(totals: Floats, whole: int) -> Flags:
    """The rows of shares whose sum disagrees with the rest's."""
    parts = totals[totals > 0] / whole
    usual = np.median(parts)
    least = usual - max(_SLIP, 10 * np.median(np.abs(parts - usual)))
    return (totals > 0) & ((totals / whole > 1 + _SLIP) | (totals / whole < max(least, _SLIP)))
