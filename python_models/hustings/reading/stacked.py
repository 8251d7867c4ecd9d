"""Headers with several columns under each party: its votes, its share, its last result."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.grid import Grid, Stacked
from hustings.reading.headings import (
    CHANGE,
    MARGIN,
    RATE,
    SEATS,
    TOTAL,
    VOTES,
    telling_words,
    words,
)
from hustings.reading.hints import Hints, find, settle_with

_CHANGES = {"\u00b1", "+/-", "+/\u2212", "+/\u2013"}


def one_column_each(grid: Grid, hints: Hints) -> Grid:
    """Keeps the measure that holds the votes, under its party's name alone."""
    stacked = {at: t for at, t in enumerate(grid.titles) if isinstance(t, tuple)}
    parts = [part for title in stacked.values() for part in title]
    is_text = any(isinstance(title, Stacked) for title in stacked.values())
    if not (is_text or any(map(_is_measure, parts)) or (stacked and hints.votes)):
        return grid  # a DataFrame's parties may be tuples
    joined = [" ".join(map(str, t)) if isinstance(t, tuple) else t for t in grid.titles]
    names, measures = _names_and_measures(stacked, hints)
    counts = Counter(measures.values())
    shared = [measure for measure, count in counts.items() if count > 1]
    grid = replace(grid, titles=joined)
    # A few such columns, as of men and women on the roll, are not the parties'.
    if 3 * sum(counts[measure] for measure in shared) < len(joined) or find(joined, hints.options):
        return grid
    kept = _measure_of_votes(shared, grid, hints)
    titles = [names[at] if measures.get(at) == kept else t for at, t in enumerate(joined)]
    others = {at: f"not {kept}" for at, m in measures.items() if m in shared and m != kept}
    return replace(grid, titles=titles).without(others)


def _is_measure(title: Hashable) -> bool:
    return any(term(title) for term in (VOTES, RATE, CHANGE, SEATS)) or not words(title)


def _names_and_measures(
    stacked: dict[int, tuple], hints: Hints
) -> tuple[dict[int, str], dict[int, str]]:
    """Parties are above their measures, unless the lowest row is the one that looks like them."""

    def likeness(level: int) -> int:
        titles = list({title[level] for title in stacked.values()})
        if find(titles, [hints.votes]) or (level and any(map(TOTAL, titles))):
            return -1
        return sum(bool(telling_words(title)) and not _is_measure(title) for title in titles)

    name, rest = (-1, slice(-1)) if likeness(-1) > likeness(0) else (0, slice(1, None))
    return (
        {at: str(title[name]) for at, title in stacked.items()},
        {at: " ".join(map(str, title[rest])) for at, title in stacked.items()},
    )


def _measure_of_votes(measures: list[str], grid: Grid, hints: Hints) -> str:
    def has(measure: str, name: Hashable | None) -> bool:
        return name == measure or (
            name is not None and set() < set(words(name)) <= set(words(measure))
        )

    asked = [m for m in measures if has(m, hints.votes)] or measures
    left = [m for m in asked if not any(has(m, name) for name in hints.ignore)]
    for terms in ((CHANGE, MARGIN, SEATS), (RATE,)):
        is_other = [m in _CHANGES or any(t(w) for t in terms for w in (m, *words(m))) for m in left]
        left = [m for m, other in zip(left, is_other, strict=True) if not other] or left
    left = [measure for measure in left if TOTAL(measure)] or left
    if len(left) != 1:
        raise InputError(
            f"{grid.sheet.place()} has a header of several rows, and more than one set of votes "
            f"for each party: {listed(left or measures, 6)}. "
            f"Choose one with {settle_with('votes', 'HEADING')}."
        )
    return left[0]
