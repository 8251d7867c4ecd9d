"""Reads two results for the same areas, and matches them area by area and party by party."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.reading.alone import as_table, check_hints
from hustings.reading.areas import best_namings, label_keys, locate, namings
from hustings.reading.comparing import better_hints, refuse_words_for_votes
from hustings.reading.freaks import freak_areas
from hustings.reading.headings import telling_words
from hustings.reading.hints import settle_with
from hustings.reading.non_voters import with_non_voters
from hustings.reading.parties import Parties
from hustings.reading.pooling import pooled
from hustings.reading.results import Results, read_table

_MOST_NAMINGS = 8  # of each side are tried against the other's
_MOST_REASONS = 7  # for leaving areas out that the notes give; the rest are counted


@dataclass(frozen=True, eq=False)
class Pair:
    before: Results
    after: Results
    earlier: Integers  # the position in `before` of each area that is in both, and sound
    later: Integers  # and in `after`
    keys: tuple[list[str], list[str]]  # of each side's options: the same for the same party
    excluded: dict[Hashable, str]  # why each other area is not

    @property
    def areas(self) -> pd.Index:
        return self.before.naming.areas[self.earlier]

    @property
    def earlier_names(self) -> list[Hashable]:
        """The later table's options, spelt as the earlier table has those that are in both."""
        spelling = dict(zip(self.keys[0], self.before.options, strict=True))
        return list(map(spelling.get, self.keys[1], self.after.options))

    def label(self, title: Hashable) -> pd.Series:
        """A column of words, by area: from the later table, or else the earlier."""
        labels = pd.Series("", self.areas, dtype="str")
        for side, shared in ((self.before, self.earlier), (self.after, self.later)):
            for found in side.table.labels_called([title]):
                given = side.table.labels[found].to_numpy()[side.rows[shared]]
                labels = labels.where(given == "", given)
        if (labels == "").any():
            blank = listed(self.areas[labels == ""])
            raise InputError(f"{title} is blank for {blank}. Give it for every area.")
        return labels.groupby(label_keys(labels).to_numpy()).transform("first")

    @property
    def notes(self) -> list[str]:
        areas: dict[str, list[Hashable]] = {}
        for area, reason in self.excluded.items():
            areas.setdefault(reason, []).append(area)
        lines = [f"Left out, {why}: {listed(some)}." for why, some in areas.items()]
        if len(lines) > _MOST_REASONS + 1:
            lines[_MOST_REASONS:] = [f"{len(lines) - _MOST_REASONS} more are left out."]
        renamed = [
            f"{now} for {was}"
            for now, was in zip(self.after.options, self.earlier_names, strict=True)
            if name_key(now) != name_key(was) and telling_words(now) != telling_words(was)
        ]
        return [*lines, f"Took {listed(renamed)}."] if renamed else lines


def read_pair(
    before: Any,
    after: Any,
    *,
    non_voter: Hashable | None,
    group: Hashable | None = None,
) -> Pair:
    hinted = {"non_voter": non_voter} | ({} if group is None else {"group": group})
    tables = [as_table(before, "before", **hinted), as_table(after, "after", **hinted)]
    check_hints(tables)
    sides = [read_table(table) for table in tables]
    pooled(sides)  # to refuse a transposed table as such, before its areas fail to match
    refuse_words_for_votes(*sides)
    refuse_words_for_votes(*sides[::-1])
    sides, rows = _reconciled(sides)
    matched = [side.rows[shared] for side, shared in zip(sides, rows, strict=True)]
    sides = pooled(with_non_voters(sides, rows))
    is_sound = np.isin(matched[0], sides[0].rows) & np.isin(matched[1], sides[1].rows)
    earlier, later = (
        np.searchsorted(s.rows, m[is_sound]) for s, m in zip(sides, matched, strict=True)
    )
    keys = _party_keys(*sides)
    excluded = _unmatched(sides, earlier, later)
    reasons = _unusable(sides, keys, [sides[0].values[earlier], sides[1].values[later]])
    if len(reasons) == len(earlier):
        raise _nothing_shared(sides)
    excluded |= {sides[0].naming.areas[earlier[at]]: why for at, why in reasons.items()}
    earlier, later = np.delete(earlier, list(reasons)), np.delete(later, list(reasons))
    return Pair(sides[0], sides[1], earlier, later, keys, excluded)


def _reconciled(sides: list[Results]) -> tuple[list[Results], list[Integers]]:
    """As `_matched`, once each side has been read again with what the other shows."""
    sides, rows = _matched(sides)
    for _ in range(2):  # what one side learns may in turn settle the other
        hints = [better_hints(sides[n], sides[1 - n], rows[n], rows[1 - n]) for n in (0, 1)]
        if hints == [side.table.hints for side in sides]:
            break
        tables = [replace(side.table, hints=new) for side, new in zip(sides, hints, strict=True)]
        sides, rows = _matched([read_table(table) for table in tables])
    return sides, rows


def _matched(sides: list[Results]) -> tuple[list[Results], list[Integers]]:
    """The sides, named alike, and the positions in each of the areas that they share."""
    before, after = sides
    if before.naming.is_order or after.naming.is_order:
        return sides, _by_order(before, after)
    found = locate(before.naming, after.naming)
    has_others = len(before.table.labels) > len(before.naming.titles)
    if (found < 0).any() or (has_others and not before.naming.is_words):
        choices = [list(islice(namings(s.table, s.rows), _MOST_NAMINGS)) for s in sides]
        first, second, found = best_namings(*choices)
        sides = [replace(before, naming=first), replace(after, naming=second)]
    shared = np.flatnonzero(found >= 0)
    # A first column of votes, taken for codes, would match the other's here and there by chance.
    is_chance = not sides[0].table.is_indexed and 4 * len(shared) < min(len(s.rows) for s in sides)
    if not len(shared) or (is_chance and not sides[0].naming.is_words):
        raise _nothing_shared(sides)
    return sides, [shared, found[shared]]


def _by_order(before: Results, after: Results) -> list[Integers]:
    """Rows without names match by their order; or by number, if some were taken out of a frame."""
    sides = (before, after)
    lengths = [len(side.rows) + len(side.faults) for side in sides]
    numbers = [side.naming.areas for side in sides]
    if before.naming.is_order and after.naming.is_order:
        numbers = [pd.Index(np.searchsorted(np.sort([*s.rows, *s.faults]), s.rows)) for s in sides]
        can_match = lengths[0] == lengths[1]
    else:
        can_match = all(n.dtype.kind == "i" and n.name is None for n in numbers)
        can_match = can_match and max(n.max() for n in numbers) < max(lengths)
    if not can_match:
        unnamed = before if before.naming.is_order else after
        raise InputError(
            f"The rows of {unnamed.table.name} have no names, so the tables, of {lengths[0]:,} and "
            f"{lengths[1]:,} rows, cannot be matched. Name the areas in a column or the index, or "
            f"say which column does with {settle_with('area')}."
        )
    found = numbers[1].get_indexer(numbers[0])
    return [np.flatnonzero(found >= 0), found[found >= 0]]


def _unmatched(sides: list[Results], earlier: Integers, later: Integers) -> dict[Hashable, str]:
    excluded: dict[Hashable, str] = {}
    for side, shared, name in zip(sides, (earlier, later), ("before", "after"), strict=True):
        if len(shared) < len(side.rows):
            excluded |= dict.fromkeys(side.naming.areas.delete(shared), f"only in {name}")
    for side, name in zip(sides, ("before", "after"), strict=True):
        excluded |= {
            side.area_of(row): f"as in {name} it {why}" for row, why in side.faults.items()
        }
    return excluded


def _party_keys(before: Results, after: Results) -> tuple[list[str], list[str]]:
    """`Lab 2024` is the party of `Labour Party votes`, if no other column could be."""
    earlier, later = ([name_key(option) for option in side.options] for side in (before, after))
    if None not in (before.non_voter, after.non_voter) and name_key(before.non_voter) not in later:
        later[after.options.get_loc(after.non_voter)] = name_key(before.non_voter)
    stems = [[" ".join(telling_words(o)) for o in side.options] for side in (before, after)]
    parties = Parties({key: [stem] for key, stem in zip(earlier, stems[0], strict=True) if stem})

    def claim_of(key: str, stem: str) -> Hashable | None:
        if key in earlier or not stem:
            return key
        return parties.find(stem) if stems[0].count(stem) == 1 else parties.shortened(stem)

    claims = list(map(claim_of, later, stems[1]))
    return earlier, [
        str(claim) if claim is not None and claims.count(claim) == 1 else key
        for key, claim in zip(later, claims, strict=True)
    ]


def _unusable(
    sides: list[Results], keys: tuple[list[str], list[str]], values: list[Floats]
) -> dict[int, str]:
    """By position among the shared areas, why each of some cannot be compared."""
    has_votes = (values[0] > 0).any(axis=1) & (values[1] > 0).any(axis=1)
    reasons = dict.fromkeys(np.flatnonzero(~has_votes).tolist(), "without votes on one side")
    if sides[0].whole or sides[1].whole or sides[0].table.hints.is_screened or not has_votes.any():
        return reasons
    voted = np.flatnonzero(has_votes)
    freaks = _freaks(sides, keys, [side[voted] for side in values])
    return reasons | {int(voted[at]): f"as {why}" for at, why in freaks.items()}


def _freaks(
    sides: list[Results], keys: tuple[list[str], list[str]], values: list[Floats]
) -> dict[int, str]:
    options = list(dict.fromkeys([*keys[0], *keys[1]]))
    aligned = np.full((2, len(values[0]), len(options)), np.nan)
    for table, side_keys, side in zip(aligned, keys, values, strict=True):
        table[:, [options.index(key) for key in side_keys]] = side
    absent = [name_key(side.non_voter) for side in sides if side.non_voter is not None]
    return freak_areas(aligned[0], aligned[1], ~np.isin(options, absent))


def _nothing_shared(sides: list[Results]) -> InputError:
    examples = [f"{s.table.name} has {listed(s.naming.areas, 2)}" for s in sides]
    return InputError(
        f"No area has votes in both tables: {' and '.join(examples)}. Name the areas the same way "
        f"in each, or say which column does with {settle_with('area')}."
    )
