"""Columns that are the sums of others, and which of those sums is the vote."""

from dataclasses import dataclass

import numpy as np

from hustings.core.labels import listed
from hustings.reading import headings
from hustings.reading.arithmetic import MOST_ROWS, leading_figures, parts_of, varies
from hustings.reading.bounds import take_roll
from hustings.reading.columns import Columns

_MOST_TOTALS = 16  # of the largest columns are tried as sums
_FEW = 0.05  # of the vote: columns outside a total that are as small may be spoilt ballots
_KINDS_OF_SPOILT = 3  # such as blank, void and disputed
_NO_PARTY = (
    *(headings.ROLL, headings.TOTAL, headings.SPOILT),
    *(headings.DETAIL, headings.MARGIN, headings.SEATS, headings.CHANGE),
)


@dataclass(frozen=True)
class Split:
    """A column, and those that add up to it, none of which is a sum itself."""

    total: int
    parts: frozenset[int]


def set_aside_copies(columns: Columns) -> dict[int, int]:
    """Returns, for a column that is kept, a copy of it whose name gives no reason for that."""
    kept: dict[bytes, int] = {}
    twins = {}
    if columns.are_round:
        return {}
    for at in sorted(columns.voting):
        first = kept.setdefault(columns.values[:, at].tobytes(), at)
        if first != at and varies(columns.values[:, at]) and at not in columns.parties:
            columns.set_aside([at], f"a copy of {columns.title(first)}")
            original, copy = (set(headings.words(columns.title(each))) for each in (first, at))
            if not original <= copy:
                twins[first] = at
    return twins


def find_splits(columns: Columns) -> list[Split]:
    """Every column that is the sum of others, from the smallest up."""
    leaves = [at for at in columns.options if columns.sizes[at] > 0]
    splits: list[Split] = []
    for at in columns.voting[:_MOST_TOTALS][::-1]:
        is_named = headings.TOTAL(columns.title(at))
        others = [other for other in leaves if other != at]
        if at in columns.parties or not (is_named or varies(columns.values[:, at])):
            continue
        # Ballots may be split twice over: by party, and by post or in person.
        while len(others) > 1:
            step = columns.steps[others].max()
            is_part = parts_of(columns.values[:, at], columns.values[:, others], step)
            if is_part is None:
                break
            parts = frozenset(np.array(others)[is_part].tolist())
            if len(parts) == 2 and not is_named and _is_lead(columns, at, parts):
                break
            splits.append(Split(at, parts))
            others = [other for other in others if other not in parts]
            leaves = [other for other in leaves if other != at]
    return splits


def _is_lead(columns: Columns, at: int, parts: frozenset[int]) -> bool:
    """A sum of two may be a total; or the leader, who has the runner-up's votes and a majority."""
    if set(columns.shared) & {at, *parts}:
        return at in columns.shared
    others = [other for other in columns.voting if other != at and other not in parts]
    margins = [
        headings.words(columns.title(part)) for part in columns.titled(headings.MARGIN, parts)
    ]
    if margins and margins != [("majority",)]:
        return True
    if any(columns.is_ballots(other, [at]) for other in others):
        return False
    if any(columns.is_ballots(other, [at, part]) for other in others for part in parts):
        return True
    others = [other for other in others if np.ptp(columns.values[:, other])]
    smaller = [other for other in others if columns.sizes[other] < columns.sizes[at]]
    as_lead = leading_figures(columns.values[:, [*parts, at, *smaller]])[1][:2].max()
    as_sum = np.isclose(columns.added(parts), columns.values[:, at]).mean()
    if as_lead < MOST_ROWS or not (margins or len(columns.table.titles) > 3 or as_lead > as_sum):
        return False
    if as_lead > as_sum or sum(columns.sizes[smaller] > _FEW * columns.sizes[at]) > (not margins):
        return True
    if margins or at < max(parts):  # a majority comes after its parties
        columns.doubt("of {}, one may be a total or a majority", [at, *parts])
    return False


def take_total(columns: Columns, splits: list[Split]) -> None:
    """If some columns add up to the whole vote, those are the options."""
    for split in splits:
        if columns.titled(headings.SPOILT, [split.total]):
            columns.set_aside([split.total, *split.parts], "spoilt ballots")
        columns.set_aside(columns.titled(headings.OTHERS, [split.total]), "a subtotal")
    splits = [split for split in splits if split.total not in columns.aside]
    if not splits:
        return
    largest = max(columns.sizes[split.total] for split in splits)
    large = [split for split in splits if columns.sizes[split.total] > 2 * _FEW * largest]
    top = max(large, key=lambda split: (len(split.parts), -columns.sizes[split.total]))
    vote = _valid_vote(columns, top, splits)
    sums = {split.total for split in splits}
    outside = [at for at in columns.voting if at not in top.parts and at not in sums]
    if any(at in columns.parties for at in outside) or _lacks_others(columns, vote, outside):
        columns.set_aside(sums, "a subtotal")  # of a bloc
        return
    _refuse_rival(columns, vote, top, splits)
    bounding = [at for at in outside if columns.bounds(at, vote.parts)]
    is_shown = vote != top or _is_confirmed(columns, vote, splits, bounding)
    if not is_shown and not _is_whole_vote(columns, vote, outside, bounding):
        columns.set_aside(sums, "a subtotal")
        return
    columns.total, columns.parts, columns.is_proven = vote.total, tuple(vote.parts), True
    above = [at for at in [*bounding, *sums] if at != vote.total and columns.bounds(at, vote.parts)]
    voting = [at for at in vote.parts if at != columns.non_voter]
    pieces = {at for split in splits if split.total in above for at in split.parts}
    take_roll(columns, [at for at in above if at not in pieces], voting)
    columns.set_aside(sums, "a total")
    # An empty column among the parties' is a party's; elsewhere it is not.
    empty = [at for at in columns.options if not columns.sizes[at] and at not in columns.parties]
    columns.set_aside([at for at in empty if not min(vote.parts) < at < max(vote.parts)], "empty")
    rest = [at for at in columns.voting if at not in vote.parts]
    columns.set_aside(columns.titled(headings.SPOILT, rest), "spoilt ballots")
    columns.set_aside(rest, f"no part of {columns.title(vote.total)}")


def _is_confirmed(columns: Columns, vote: Split, splits: list[Split], bounding: list[int]) -> bool:
    """Whether its title, or the other columns, show that a sum is of the whole vote."""
    larger = {*bounding, *(split.total for split in splits)} - {vote.total}
    return (
        bool(columns.titled(headings.TOTAL, [vote.total]))
        or any(term(columns.title(vote.total)) for term in (headings.ROLL, headings.VOTERS))
        or any(columns.is_ballots(at, vote.parts) for at in larger)
        or sum(split.total == vote.total for split in splits) > 1
        or columns.non_voter in vote.parts
        or columns.is_divisor(vote.total, sorted(vote.parts))
    )


def _lacks_others(columns: Columns, vote: Split, outside: list[int]) -> bool:
    is_inside = columns.titled(headings.OTHERS, vote.parts)
    return bool(columns.titled(headings.OTHERS, outside)) and not is_inside


def _valid_vote(columns: Columns, split: Split, splits: list[Split]) -> Split:
    """Down from the roll through the ballots, for as long as what is lost is not a party."""
    inner = [other for other in splits if other.parts < split.parts]
    if not inner:
        return split
    below = max(inner, key=lambda other: columns.sizes[other.total])
    deeper = _valid_vote(columns, below, splits)
    lost = [at for at in split.parts - below.parts if at != columns.non_voter]
    lost = [at for at in lost if not headings.SPOILT(columns.title(at))]
    share = columns.sizes[lost].sum() / columns.sizes[below.total]
    is_named = headings.TOTAL(columns.title(below.total))
    if not lost or (is_named and (len(below.parts) > len(lost) or share < _FEW)):
        return deeper
    if any(at in columns.parties or headings.OTHERS(columns.title(at)) for at in lost):
        return split
    if share < _FEW and len(below.parts) > 2 and len(lost) <= _KINDS_OF_SPOILT:
        return deeper
    if len(lost) > 1 and share >= _FEW:
        return split  # the lower sum is a bloc's
    if deeper != below or headings.ROLL(columns.title(split.total)):
        return deeper  # this is the roll, of ballots and abstentions
    if share <= 2:
        columns.doubt("{} may be a party, or those who cast no valid vote", lost)
    return split


def _refuse_rival(columns: Columns, vote: Split, top: Split, splits: list[Split]) -> None:
    """Another set of columns with about as many votes, unless it only says how they were cast."""
    for rival in splits:
        sizes = columns.sizes[list(rival.parts)]
        ratio = sizes.sum() / columns.sizes[vote.total]
        is_lopsided = sizes.max() > (1 - 2 * _FEW) * sizes.sum()
        is_halves = len(rival.parts) < len(vote.parts) and (len(rival.parts) == 2 or is_lopsided)
        if 0.8 < ratio < 1.25 and not (rival.parts & top.parts or is_halves):
            own = listed([columns.title(at) for at in sorted(vote.parts)])
            columns.doubt(f"there are two sets of votes: {{}}; and {own}", rival.parts)


def _is_whole_vote(columns: Columns, vote: Split, outside: list[int], bounding: list[int]) -> bool:
    """For a sum that nothing names or confirms: whether it is of all the parties, not of a bloc."""
    strays = [
        at
        for at in outside
        if at not in bounding and np.ptp(columns.values[:, at]) > 0
        if not any(term(columns.title(at)) for term in _NO_PARTY)
        if np.max(leading_figures(columns.values[:, [*vote.parts, at]]), axis=0)[-1] < MOST_ROWS
    ]
    is_few = len(vote.parts) > 2 and columns.sizes[strays].sum() < _FEW * columns.sizes[vote.total]
    if strays and not is_few:
        is_bloc = columns.sizes[strays].sum() > columns.sizes[vote.total] and len(strays) > 1
        if is_bloc and not any(columns.is_ballots(vote.total, [at]) for at in strays):
            return False
        columns.doubt("{} may be votes, but the other columns add up without", strays)
    unnamed = [at for at in bounding if not any(term(columns.title(at)) for term in _NO_PARTY)]
    unnamed = [at for at in unnamed if np.ptp(columns.values[:, at])]
    if len(unnamed) > 1:
        columns.doubt("{} may be parties, or the electorate and the like", unnamed)
    return not (unnamed and len(vote.parts) == 2)
