"""Figures too far from the rest to be real: a slipped decimal point, or a code for no figure."""

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.reading.arithmetic import robust_sd

_FEWEST_AREAS = 8  # below this the areas do not show what is usual
_FAR = 6  # robust standard deviations
_CLEAR_GAP = 2  # standard deviations; the last two of a normal tail are about a third of one apart
_LEAST_JUMP = np.log(2)  # electorates and turnouts move, but one area's does not double alone
_PLAIN_JUMP = np.log(5)  # a figure that moves this far has gained or lost a digit
_LEAST_MOVE = 0.1  # of an area's total, for one figure's jump to matter
_NOISE = 5  # votes added to each count, so that a hamlet's 1 to 6 is no jump
# Codes for no figure: 999 and up; and, if negative, any repeated digit from -55.
_REPEATS = [int(digit * length) for digit in "56789" for length in range(2, 13)]
_NINES = [10**length - 1 for length in range(3, 13)]
_MOST_FREAKS = 0.1  # more are not freaks, but how this election was


def freak_areas(before: Floats, after: Floats, is_vote: Flags) -> dict[int, str]:
    """By row, why an area's two results cannot both be right.

    Each side is areas x the same options in counts, NaN where one did not stand. `is_vote` is
    False for non-voters.
    """
    reasons: dict[int, str] = {}
    has_moved = np.zeros(len(before), dtype=bool)
    measures = {"total": np.ones_like(is_vote)}
    if not is_vote.all() and all(np.nansum(side[:, ~is_vote]) for side in (before, after)):
        measures["vote"] = is_vote
    for name, columns in measures.items():
        earlier, later = (np.nansum(side[:, columns], axis=1) for side in (before, after))
        change, usual = _changes(earlier, later)
        has_moved |= change > np.maximum(_FAR / 2 * usual, _LEAST_MOVE)
        is_few = len(before) < _FEWEST_AREAS or name == "vote"
        for row in _freaks(change, usual, _PLAIN_JUMP if is_few else _LEAST_JUMP):
            reasons.setdefault(
                row, f"its {name} goes from {earlier[row]:,.0f} to {later[row]:,.0f}"
            )
    if not has_moved.any():
        return dict(sorted(reasons.items()))
    for earlier, later in zip(before.T, after.T, strict=True):
        rows = np.flatnonzero((earlier > 0) & (later > 0))
        if len(rows) >= _FEWEST_AREAS:
            for row in rows[_freaks(*_changes(earlier[rows], later[rows]), _PLAIN_JUMP)]:
                if has_moved[row]:
                    figures = f"{earlier[row]:,.6g} to {later[row]:,.6g}"
                    reasons.setdefault(row, f"one figure alone goes from {figures}")
    return dict(sorted(reasons.items()))


def _changes(earlier: Floats, later: Floats) -> tuple[Floats, Floats]:
    """How far each area's log change is from the usual one, and how far is usual for its size."""
    change = np.log((later + _NOISE) / (earlier + _NOISE))
    counting = np.sqrt(1 / (np.maximum(earlier, later) + _NOISE))
    return np.abs(change - np.median(change)), np.hypot(robust_sd(change), counting)


def _freaks(change: Floats, usual: Floats, least: float) -> np.ndarray:
    rows = np.flatnonzero(change > np.maximum(_FAR * usual, least))
    most = max(_MOST_FREAKS * len(change), min(2, len(change) // 3))
    return rows if len(rows) <= most else rows[:0]


def is_outsize(column: Floats, times: float) -> Flags:
    """Figures several times any other, in a column whose other figures are alike."""
    ranked = np.sort(column[(column > 0) & np.isfinite(column)])
    if len(ranked) < _FEWEST_AREAS:
        return np.zeros(len(column), dtype=bool)
    most = ranked[-1 - max(int(_MOST_FREAKS / 2 * len(ranked)), 1) - (len(ranked) >= 20)]
    return (column > times * most) & (most < 2 * ranked[len(ranked) // 2])


def is_undersize(column: Floats, times: float) -> Flags:
    """The same, several times less, but for the end of a tail that runs down towards nothing."""
    with np.errstate(divide="ignore"):
        is_small = is_outsize(1 / column, times) & (column > 0)
    if not is_small.any():
        return is_small
    rest = column[~is_small & (column > 0)]
    return is_small & (rest.min() - column > _CLEAR_GAP * rest.std())


def is_missing_code(column: Floats) -> Flags:
    """One digit repeated, as in 99999 or -666666666, where no real figure is near."""
    size = np.abs(np.nan_to_num(column))
    is_code = np.isin(size, _NINES) | (np.isin(size, _REPEATS) & (column < 0))
    real = column[~is_code & ~np.isnan(column)]
    if not is_code.any() or len(real) <= is_code.sum():
        return np.zeros_like(is_code)
    return is_code & ((size > 2 * np.abs(real).max()) | ((column < 0) & (real.min() >= 0)))
