"""Rows that are the sums of other rows, at any depth, whatever they are called."""

from collections.abc import Sequence

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers

_DEEPEST = 5  # levels of totals: nation, region, county, district, ward
_SEARCH = 200_000  # pairs of a large row and a place where its parts may start
_ODDS = 1_000  # against a sum's being chance, before it is believed
_LARGEST = 26  # rows, of which every subset can be tried
_NEAR = 0.01  # a grand total may hold a few votes, such as from abroad, that no row has


def find_subtotals(values: Floats, known: Flags, orders: Sequence[Integers] = ()) -> Flags:
    """Which rows are totals, given some that are. In one of the `orders`, a total's parts adjoin.

    A total stands beside its parts, or among the largest rows; or it is in a short run of rows
    that add up to the same as a longer run.
    """
    is_total, sizes = known.copy(), values.sum(axis=1)
    if (sizes > 0).sum() < 3 or np.linalg.matrix_rank(values[: _SEARCH // 100]) < 2:
        return is_total | _is_grand_total(values, is_total)
    is_total |= _is_grand_total(values, is_total)
    if not _is_explained(values, is_total):
        is_total[~is_total] = _scattered_layer(values[~is_total])
    surprise = _surprise(values)
    by_size = sizes.argsort(kind="stable")  # which brings a layer of totals together
    for order in (np.arange(len(values)), *orders, by_size):
        while not _is_explained(values, is_total):
            rows = order[~is_total[order] & (sizes[order] > 0)]
            found = np.zeros(len(rows), dtype=bool)
            if order is not by_size:
                found = _sums_of_runs(values[rows], surprise[rows], bool(is_total.any()))
            if not found.any():
                found = _upper_layers(values[rows], values[is_total])
            if not found.any():
                break
            is_total[rows[found]] = True
    return is_total | _is_grand_total(values, is_total) if is_total.any() else is_total


def _is_explained(values: Floats, is_total: Flags) -> bool:
    """The totals are whole layers over the other rows, so any further match would be chance."""
    if not is_total.any():
        return False
    added, totals = values[~is_total].sum(axis=0), values[is_total].sum(axis=0)
    layers = round(totals.sum() / max(added.sum(), 1e-9))
    is_whole = layers > 0 and np.allclose(totals, layers * added, rtol=1e-9)
    has_grand = np.isclose(values[is_total].sum(axis=1).max(), added.sum(), rtol=1e-9)
    return bool(is_whole and (has_grand or times_counted(values, is_total) == layers == 1))


def times_counted(values: Floats, is_total: Flags) -> int:
    """Over 1 if the other rows add up to a multiple of the largest total: some are totals too."""
    if not is_total.any():
        return 1
    grand = values[is_total][values[is_total].sum(axis=1).argmax()]
    added = values[~is_total].sum(axis=0)
    times = round(added.sum() / max(grand.sum(), 1e-9))
    return times if 1 < times <= _DEEPEST and np.allclose(added, times * grand, rtol=1e-9) else 1


def _surprise(values: Floats) -> Floats:
    """The log of the odds against a run's matching each row by chance, in every column."""
    head = values[:1000]
    step = np.gcd.reduce(head.astype(np.int64), axis=None) if not (head % 1).any() else 1e-3
    return np.log1p(values / (2 * max(step, 1e-3))).sum(axis=1)


class _Runs:
    """Finds runs of rows by their running totals: first by size, then column by column."""

    def __init__(self, values: Floats) -> None:
        self.running = np.vstack([np.zeros(values.shape[1]), values.cumsum(axis=0)])
        self.sizes = self.running.sum(axis=1)
        self.slack = 1e-12 * self.sizes[-1]

    def ends(self, starts: Integers, sums: Floats, sign: int = 1) -> Integers:
        """Where a run from each start reaches each sum, going down or up; -1 if it never does."""
        sought = self.sizes[starts] + sign * sums.sum(axis=-1)
        ends = np.minimum(np.searchsorted(self.sizes, sought - self.slack), len(self.sizes) - 1)
        near = np.nonzero(np.abs(self.sizes[ends] - sought) <= self.slack)
        found = np.full(ends.shape, -1)
        if not len(near[0]):
            return found
        begun = np.broadcast_to(starts, ends.shape)[near]
        wanted = np.broadcast_to(sums, (*ends.shape, sums.shape[-1]))[near]
        gaps = np.abs(self.running[ends[near]] - self.running[begun] - sign * wanted)
        found[near] = np.where((gaps <= self.slack).all(axis=1), ends[near], -1)
        return found


def _sums_of_runs(values: Floats, surprise: Floats, has_totals: bool) -> Flags:
    """Rows that equal a run of others: beside them or, for the largest rows, anywhere."""
    count, runs = len(values), _Runs(values)
    rows = np.arange(count)
    below, above = runs.ends(rows + 1, values), runs.ends(rows, values, -1)
    heads, tails = below > rows + 2, (above >= 0) & (above < rows - 1)
    is_beside = (heads | tails) & (surprise > np.log(count * (1 if has_totals else _ODDS)))
    if is_beside.any():
        return is_beside
    largest = values.sum(axis=1).argsort()[::-1][: max(min(_SEARCH // count, count // 2), 1)]
    largest = largest[surprise[largest] > np.log(_ODDS * count * len(largest))]
    found = np.zeros(count, dtype=bool)
    found[largest] = (runs.ends(rows, values[largest, None]) > rows + 1).any(axis=1)
    if has_totals:
        # In another order a total may fall among its parts.
        ends = runs.ends(rows, 2 * values[largest, None])
        spans_it = (ends > np.maximum(largest[:, None], rows + 2)) & (rows <= largest[:, None])
        found[largest] |= spans_it.any(axis=1)
        if not found.any():  # a district of one area
            found = (below == rows + 2) & (surprise > np.log(count))
    return found


def _upper_layers(values: Floats, totals: Floats) -> Flags:
    """Runs that add up to a total, or to an even part of the table, as a far longer run does."""
    count = len(values)
    largest = totals[totals.sum(axis=1).argsort()[::-1][: _SEARCH // count]]
    wholes = np.vstack([largest, _even_parts(values)])
    found = np.zeros(count, dtype=bool)
    for ends in _Runs(values).ends(np.arange(count), wholes[:, None]) if len(wholes) else ():
        spans = [(start, ends[start]) for start in np.flatnonzero(ends >= 0)]
        first, last = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
        for start, end in spans:
            if (end <= first or start >= last) and 2 * (end - start) <= last - first > 3:
                found[start:end] = True
    return found


def _even_parts(values: Floats) -> Floats:
    """What the grand total would be, if each vote were counted twice or more."""
    parts = values.sum(axis=0) / np.arange(2, _DEEPEST + 1)[:, None]
    return parts if (values[:1000] % 1).any() else parts[~(parts % 1).any(axis=1)]


def _is_grand_total(values: Floats, is_total: Flags) -> Flags:
    """The largest row, if the rest add up to it or very nearly; or to exactly a multiple of it."""
    sizes = np.where(is_total, 0, values.sum(axis=1))
    found = np.arange(len(values)) == sizes.argmax()
    rest = ~is_total & ~found & (sizes > 0)
    grand, added = values[found][0], values[rest].sum(axis=0)
    is_too_small = _DEEPEST * grand.sum() < added.sum()
    if rest.sum() < 3 or is_too_small or len(np.unique(grand[grand > 0])) < 2:
        return np.zeros_like(found)
    slack = (_NEAR if rest.sum() > 4 else 1e-9) * grand + 1e-3 * _NEAR * grand.sum()
    if (np.abs(added - grand) <= slack).all():
        return found
    has_layers = rest.sum() > 2 * _DEEPEST
    return found & (has_layers and times_counted(values[~is_total], found[~is_total]) > 1)


def _scattered_layer(values: Floats) -> Flags:
    """The fewest of the largest rows, wherever they stand, that add up to all the others."""
    half, sizes = values.sum(axis=0) / 2, values.sum(axis=1)
    found, ranked = np.zeros(len(values), dtype=bool), sizes.argsort()[::-1]
    is_even = (values[:1000] % 1).any() or not (half % 1).any()
    if not is_even or sizes[ranked[: min(len(values) // 3, _LARGEST)]].sum() < half.sum():
        return found
    odds = _surprise(np.vstack([half, values[:999]]))[0] - np.log(_ODDS)
    largest = ranked[: int(np.clip(odds / np.log(2), 0, _LARGEST))]
    # Every subset of each half of them, met in the middle.
    halves = np.array_split(largest, 2)
    subsets = [(np.arange(2 ** len(rows))[:, None] >> np.arange(len(rows))) & 1 for rows in halves]
    weights = np.sqrt(np.arange(2, values.shape[1] + 2))  # so that one number stands for a row
    left, right = (
        chosen @ (values[rows] @ weights) for chosen, rows in zip(subsets, halves, strict=True)
    )
    order, target = right.argsort(), half @ weights
    slack = 1e-12 * target
    at = order[np.minimum(np.searchsorted(right[order], target - left - slack), len(order) - 1)]
    hits = np.flatnonzero(np.abs(left + right[at] - target) <= slack)
    chosen = np.hstack([subsets[0][hits], subsets[1][at[hits]]])
    if len(hits) and 3 * chosen.sum(axis=1).min() <= len(values):
        found[largest] = chosen[chosen.sum(axis=1).argmin()]
    return found
