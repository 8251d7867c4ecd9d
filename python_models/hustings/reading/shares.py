"""Columns that add up to the whole, as per cents or fractions do."""

import numpy as np

from hustings.reading import headings
from hustings.reading.arithmetic import MOST_ROWS, RATIO_ROWS, parts_of, varies
from hustings.reading.columns import ENOUGH_ROWS, Columns
from hustings.reading.units import ROUNDING, whole_of

_LOST_IN_ROUNDING = 0.005  # of the whole: half of a whole per cent


def take_shares(columns: Columns) -> int | None:
    """If the votes are given only as shares, keeps just those, and returns their whole."""
    for whole in (1, 100):
        family, is_whole = _family(columns, whole, columns.options)
        if not family:
            continue
        others = [at for at in columns.options if at not in family and columns.sizes[at] > 0]
        if counts := _counts_behind(columns, family, others):
            columns.shared += counts
            columns.set_aside(family, "a per cent of the vote")
            return take_shares(columns)
        rival, is_rival_whole = _family(columns, whole, others)
        if is_whole and is_rival_whole:
            columns.doubt("there are two sets of shares, one of them {}", rival)
        columns.is_proven = is_whole
        rolls = columns.titled(headings.ROLL, others)
        if rolls and columns.roll is None:
            columns.roll = rolls[0]
        columns.set_aside(rolls[:1], "")
        columns.set_aside(others, "not a share of the vote")
        return whole
    return None


def _family(columns: Columns, whole: int, among: list[int]) -> tuple[list[int], bool]:
    """The columns that are shares of this whole, and whether they add up to it."""
    values = columns.values
    if not len(values):
        return [], False
    is_small = (values <= whole * (1 + ROUNDING)).mean(axis=0) >= MOST_ROWS
    small = [at for at in among if is_small[at] and columns.sizes[at] > 0]
    if len(small) < 2:
        return [], False
    wholes = np.full(len(values), float(whole))
    is_part = parts_of(wholes, values[:, small], columns.steps[small].max())
    if is_part is not None:
        # A party too small to change the sum is no less a party for that.
        is_part |= values[:, small].max(axis=0) < _LOST_IN_ROUNDING * whole
        family = np.array(small)[is_part].tolist()
        # Whole numbers in a few rows may come to 100 by chance.
        has_decimals = columns.steps[family].max() < 1
        if len(values) >= ENOUGH_ROWS or len(family) == len(small) or has_decimals:
            return family, True
    terms = (headings.DETAIL, headings.MARGIN, headings.CHANGE, headings.TOTAL, headings.SEATS)
    named = [at for term in terms for at in columns.titled(term, small)]
    small = [at for at in small if at not in named]
    is_decimal = len(small) > 1 and (columns.steps[small] < 1).sum() > len(small) / 2
    is_all = len(small) + len(named) == len([at for at in among if columns.sizes[at] > 0])
    has_counts = any(columns.steps[at] < 1 and at not in small + named for at in among)
    if len(small) > 1 and (is_all or (is_decimal and not has_counts)):
        if whole_of(values[:, small]) == whole:
            return small, False
        totals = columns.added(small)
        is_alike = np.ptp(np.quantile(totals, [0.2, 0.8])) < 0.2 * np.median(totals)
        if is_all and is_decimal and is_alike and whole < np.median(totals) < 2.5 * whole:
            columns.doubt(
                "the shares add up to more than the whole, so some of {} are not votes", small
            )
    return [], False


def _counts_behind(columns: Columns, shares: list[int], counts: list[int]) -> tuple[int, ...]:
    """Two columns that are, row by row, in the ratio of the two largest shares."""
    first, second = sorted(shares, key=lambda at: -columns.sizes[at])[:2]
    rows = np.flatnonzero(columns.values[:, [first, second]].all(axis=1))[:RATIO_ROWS]
    sample = columns.values[rows]
    a, b, given = sample[:, first], sample[:, second], sample[:, counts]
    if len(counts) < 2 or not len(rows) or (len(rows) >= ENOUGH_ROWS and not varies(a)):
        return ()
    step = max(columns.steps[[first, second]].max(), 1e-6)
    tops, bottoms = given[:, :, None], given[:, None, :]
    gaps = np.abs(a[:, None, None] * bottoms - b[:, None, None] * tops)
    agrees = ((gaps <= step * (tops + bottoms)) & (tops > 0)).mean(axis=0) >= MOST_ROWS
    np.fill_diagonal(agrees, False)
    return tuple(counts[at] for at in np.argwhere(agrees)[:1].ravel())
