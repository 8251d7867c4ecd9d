"""Columns that are larger than the vote: the ballots cast, and the roll."""

import numpy as np

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading import headings
from hustings.reading.columns import ENOUGH_ROWS, Columns
from hustings.reading.hints import find, settle_with
from hustings.reading.units import ROUNDING

# The votes as a part of a column: under the first it is no roll, and over the second, the ballots.
_LEAST_TURNOUT, _MOST_TURNOUT = 0.03, 0.95
_MOST_BOUNDS = 3  # such as the population, the roll and the ballots
_IN_STEP = 0.06  # two of those vary less than this: the standard deviation of their log ratio
_LANDSLIDE = 0.9  # of the vote, which one party seldom has unless its rival has been left out
_EVERYWHERE = 0.95  # of the rows, for a column's size alone to raise a doubt


def take_bounds(columns: Columns) -> None:
    """Without an exact total: the ballots and the roll, by how they bound the rest and by name."""
    bounds = [*columns.titled(headings.ROLL), *columns.titled(headings.TOTAL)]
    if len(columns.options) - len(bounds) < 2:
        bounds = columns.titled(headings.ROLL)
    bounds += find(columns.table.titles, columns.table.hints.bounds)
    ranked = [at for at in columns.voting if at not in bounds]
    shown = _shown_bounds(columns, ranked)
    bounds, ranked = list(dict.fromkeys(bounds + shown)), ranked[len(shown) :]
    suspects = () if shown else _suspects(columns, ranked)
    known = [at for at in (*bounds, columns.roll) if at is not None]
    if known:  # then a column is a party if it is within them, and is none if it is not
        least = columns.sizes[known].min()
        bounds, suspects = bounds + [at for at in suspects if columns.sizes[at] > least], ()
    votes = [at for at in ranked if at not in bounds]
    for at in columns.titled(headings.TOTAL, bounds):
        parts = columns.part_of(at, votes)
        if len(parts) and np.median(parts) > 1 + ROUNDING and np.ptp(columns.values[:, at]):
            columns.doubt("the columns add up to more than {}, so some are not votes", [at])
    columns.suspects = suspects
    take_roll(columns, bounds, votes)


def _shown_bounds(columns: Columns, ranked: list[int]) -> list[int]:
    """The largest columns, down to one that is the ballots or that a per cent was taken of."""
    for top in reversed(range(min(_MOST_BOUNDS + 1, len(ranked) - 2))):
        at, rest = ranked[top], ranked[top + 1 :]
        is_ballots = at not in columns.parties and columns.is_ballots(at, rest)
        is_ballots = is_ballots and (top > 0 or not _is_duel(columns, rest))
        if is_ballots and all(columns.bounds(larger, rest) for larger in ranked[:top]):
            return ranked[: top + 1]
    if len(ranked) < 3 or not columns.bounds(ranked[0], ranked[1:]):
        return []
    is_titled = headings.VOTERS(columns.title(ranked[0])) and len(columns.values) < ENOUGH_ROWS
    return ranked[:1] if is_titled or columns.is_divisor(ranked[0], ranked[1:]) else []


def _suspects(columns: Columns, ranked: list[int]) -> tuple[int, ...]:
    """The largest columns, if each exceeds the sum of the rest nearly everywhere."""
    if len(columns.values) < ENOUGH_ROWS or set(ranked[:1]) <= set(columns.parties):
        return ()
    for count in range(min(_MOST_BOUNDS, len(ranked) - 2), 0, -1):
        above, rest = ranked[:count], ranked[count:]
        is_bounded = all(columns.bounds(at, rest, _EVERYWHERE) for at in above)
        if is_bounded and _are_in_step(columns, above) and not _is_duel(columns, rest):
            return tuple(at for at in above if at not in columns.parties)
    return ()


def _are_in_step(columns: Columns, above: list[int]) -> bool:
    """As a population and its roll are in many areas, and two large parties are not."""
    if len(above) == 1:
        return True
    spreads = (np.log(columns.part_of(above[0], [at])).std() for at in above[1:])
    return len(columns.values) >= 2 * ENOUGH_ROWS and max(spreads) < _IN_STEP


def _is_duel(columns: Columns, rest: list[int]) -> bool:
    """Nearly all of the rest is one party, so that the column above it is likelier its rival."""
    return bool(columns.sizes[rest[0]] > _LANDSLIDE * columns.sizes[rest].sum())


def take_roll(columns: Columns, bounding: list[int], votes: list[int]) -> None:
    """Of columns that are no party's, the roll; the others are set aside."""
    if titled := columns.titled(headings.ROLL, bounding):
        plainest_first = sorted(titled, key=lambda at: len(str(columns.title(at))))
        possible = [max(plainest_first, key=lambda at: columns.bounds(at, votes))]
    else:
        possible = [
            at
            for at in bounding
            if not headings.TOTAL(columns.title(at)) and not headings.DETAIL(columns.title(at))
            if _is_like_a_roll(columns, at, votes)
        ]
    if len(possible) > 1 and columns.roll is None:
        raise InputError(
            f"{columns.table.name}: the electorate may be any of "
            f"{listed([columns.title(at) for at in possible], 6)}. "
            f"Choose with {settle_with('electorate')}, or leave them out with --ignore."
        )
    if possible and columns.roll is None:
        columns.roll = possible[0]
        columns.set_aside(possible, "")
    totals = [
        at for at in bounding if headings.TOTAL(columns.title(at)) or columns.is_ballots(at, votes)
    ]
    columns.set_aside(totals, "a total")
    columns.set_aside(bounding, "larger than the vote")


def _is_like_a_roll(columns: Columns, at: int, votes: list[int]) -> bool:
    """Well above the votes, and rising with them as a code would not."""
    turnouts = columns.part_of(at, votes)
    if not len(turnouts) or not _LEAST_TURNOUT < np.median(turnouts) < _MOST_TURNOUT:
        return False
    low, high = np.quantile(turnouts, [0.1, 0.9])
    column, added = columns.values[:, at], columns.added(votes)
    is_telling = len(column) >= ENOUGH_ROWS and np.ptp(added)
    tracks = np.ptp(column) and (not is_telling or np.corrcoef(column, added)[0, 1] > 0.3)
    return bool(high < 4 * low and tracks and not columns.is_ballots(at, votes))
