"""Which of a table's columns of numbers are votes, which is the roll, and what the rest are."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading import headings
from hustings.reading.arithmetic import (
    FEWEST_ROWS,
    MOST_ROWS,
    is_ratio,
    leading_figures,
    rounding_of,
    sample_of,
    varies,
)
from hustings.reading.hints import find, settle_with
from hustings.reading.table import Table

ENOUGH_ROWS = 5  # for a pattern that is not exact to be more than chance
_SPOILT = 0.05  # of the ballots, at most, as a rule; and three times as many in the odd area


@dataclass
class Columns:
    """A table's columns, as they are sorted. `options` starts as all of them, and shrinks."""

    table: Table
    options: list[int]
    values: Floats  # a sample of the rows, with zero where blank
    steps: Floats  # each column's last decimal place
    sizes: Floats  # each column's sum over the sample
    parties: list[int]  # known to be options
    non_voter: int | None
    aside: dict[int, str]  # why each other column is no option; "" for the roll
    guessed: set[int]  # those of them that arithmetic does not rule out
    shared: tuple[int, ...] = ()  # the two largest counts that shares of the whole are given for
    is_proven: bool = False  # the options add up to a total, or to the whole
    total: int | None = None  # the column that they add up to
    parts: tuple[int, ...] = ()  # of that total
    roll: int | None = None
    suspects: tuple[int, ...] = ()  # options that bound the rest, as a roll would

    @classmethod
    def of(cls, table: Table) -> "Columns":
        values, titles, hints = sample_of(table.values), table.titles, table.hints
        named = find(titles, [hints.non_voter])
        if hints.non_voter is not None and not named:
            named = [at for at, title in enumerate(titles) if headings.NON_VOTERS(title)]
            named = [max(named, key=lambda at: values[:, at].sum())] if named else []
        return cls(
            table=table,
            options=list(range(len(titles))),
            values=values,
            steps=rounding_of(values),
            sizes=values.sum(axis=0),
            parties=find(titles, hints.parties),
            non_voter=named[0] if named else None,
            aside={},
            guessed=set(),
        )

    def title(self, at: int) -> Hashable:
        return self.table.titles[at]

    def titled(self, term: headings.Term, among: Iterable[int] | None = None) -> list[int]:
        among = self.options if among is None else among
        return [at for at in among if at not in self.parties and term(self.title(at))]

    @property
    def voting(self) -> list[int]:
        """The options that have votes, the largest first."""
        voting = [at for at in self.options if at != self.non_voter and self.sizes[at] > 0]
        return sorted(voting, key=lambda at: -self.sizes[at])

    @property
    def are_round(self) -> bool:
        """Figures in tens, as estimates and examples are, among which a coincidence says little."""
        return (self.values[:, self.options] % 10 == 0).mean() >= MOST_ROWS

    def added(self, columns: Iterable[int]) -> Floats:
        return self.values[:, list(columns)].sum(axis=1)

    def set_aside(self, columns: Iterable[int], reason: str) -> None:
        self.aside |= {at: reason for at in columns if at in self.options}
        self.options = [at for at in self.options if at not in self.aside]

    def guess_aside(self, columns: list[int], reason: str) -> None:
        self.guessed.update(columns)
        self.set_aside(columns, reason)

    def part_of(self, at: int, columns: Iterable[int]) -> Floats:
        """The columns' sum as a part of this one, in the rows that have both."""
        added, whole = self.added(columns), self.values[:, at]
        rows = (whole > 0) & (added > 0)
        return added[rows] / whole[rows]

    def bounds(self, at: int, columns: Iterable[int], share: float = MOST_ROWS) -> bool:
        """Whether this column is at least the sum of those, in this share of the rows."""
        parts = self.part_of(at, columns)
        return len(parts) > len(self.values) / 2 and (parts <= 1.001).mean() >= share

    def is_ballots(self, at: int, columns: Iterable[int]) -> bool:
        """The votes and a few more, in every row."""
        parts = self.part_of(at, columns)
        if len(parts) < max(ENOUGH_ROWS, len(self.values) / 2) or not varies(self.values[:, at]):
            return False
        low, usual, high = np.quantile(parts, [0.1, 0.5, 0.9], method="nearest")
        return bool(usual >= 1 - _SPOILT and low >= 1 - 3 * _SPOILT and high <= 1.001)

    def is_divisor(self, at: int, columns: list[int]) -> bool:
        """A column of which a turnout or a party's share was taken is no party."""
        tops = np.column_stack([self.values[:, columns], self.added(columns)])
        return any(
            is_ratio(self.values[:, rate], self.steps[rate], tops, self.values[:, [at]]).any()
            for rate in self.aside
            if 0 < self.values[:, rate].max() <= 100
        )

    def doubt(self, problem: str, columns: Iterable[int] = ()) -> NoReturn:
        """Refuse the table. The columns' titles take the place of {} in the problem."""
        names = listed([self.title(at) or "an untitled column" for at in sorted(columns)], 6)
        raise InputError(
            f"{self.table.name}: {problem.replace('{}', names, 1)}. Name the parties with "
            f"{settle_with('options', 'A,B,C')}, or leave columns out with --ignore."
        )


def set_aside_signed(columns: Columns) -> None:
    """A swing has many negative values. One or two among votes are mistakes, and are named."""
    is_negative = columns.values < -1e-9
    for at in np.flatnonzero(is_negative.any(axis=0)).tolist():
        distinct = len(np.unique(columns.values[is_negative[:, at], at]))
        is_often = distinct >= max(2, min(len(is_negative) / 10, 5))
        is_slight = np.abs(columns.values[:, at]).max() <= 100 and columns.steps[at] < 1
        others = [other for other in columns.options if not is_negative[:, other].any()]
        is_rate = is_slight and len(others) > 1 and (columns.steps[others] == 1).sum() > 1
        if len(others) > 1 and at not in columns.parties and (is_often or is_rate):
            columns.set_aside([at], "has negative values")


def set_aside_rates(columns: Columns) -> None:
    """Among counts: columns that are a per cent of others, or are named so, or are not whole."""
    values, largest = columns.values, columns.values.max(axis=0, initial=0)
    counts = [at for at in columns.options if largest[at] > 100]
    small = [at for at in columns.options if 0 < largest[at] <= 100 and at not in columns.parties]
    small = [at for at in small if at != columns.non_voter]
    if not small:
        return
    is_counted = sum(columns.steps[at] == 1 and largest[at] > 0 for at in columns.options) > 1
    if is_counted or len(counts) > 1:
        columns.set_aside(columns.titled(headings.RATE, small), "a per cent")
    if is_counted and all(columns.steps[at] == 1 for at in counts):
        decimals = [at for at in small if columns.steps[at] < 1 and at in columns.options]
        ones = [at for at in decimals if columns.steps[at] == 0.001 and values[:, at].min() >= 1]
        if ones:
            columns.doubt("{} may be thousands written with a point", ones)
        columns.set_aside(decimals, "a rate, not a count")
    ranked = columns.voting
    for at in [at for at in small if at in columns.options and largest[at] >= 10]:
        others = [other for other in ranked if other != at]
        # The vote may be no column's, but the sum of all below a roll and a total or two.
        tails = [columns.added(others[start:]) for start in range(min(4, len(others) - 1))]
        tops = np.column_stack([values[:, others], *tails])
        bottoms = np.column_stack([values[:, others[:4]], *tails])
        if others and is_ratio(values[:, at], 0.5, tops, bottoms).any():
            columns.set_aside([at], "a per cent of other columns")
            ranked = others
        elif _ignores_size(values[:, at], columns.added(others)):
            columns.set_aside([at], "a rate, since it is no larger in larger areas")
            ranked = others


def _ignores_size(column: Floats, sizes: Floats) -> bool:
    """Tens, that hardly differ between areas whose other figures are hundreds and differ widely."""
    rows = (column > 0) & (sizes > 0)
    if rows.sum() < max(2 * ENOUGH_ROWS, MOST_ROWS * len(rows)) or column[rows].min() < 10:
        return False
    spread, sizes_spread = np.log(column[rows]).std(), np.log(sizes[rows]).std()
    return bool(np.median(sizes) > 200 and 0 < spread < min(sizes_spread / 2, 0.2))


def set_aside_derived(columns: Columns) -> None:
    """The winner's votes and majority, which the parties' own columns give again."""
    skips = range(1 if columns.is_proven else 4)  # a roll and totals may be the largest
    while len(ranked := columns.voting) > 2:
        scores: dict[tuple[int, str], float] = {}
        for skip in skips[: len(ranked) - 2]:
            scores |= _derived_scores(columns, ranked[skip:])
        found = [key for key in scores if key[0] not in (*columns.parties, *columns.shared)]
        found = [key for key in found if varies(columns.values[:, key[0]])]
        if not found or len(columns.values) < FEWEST_ROWS:
            return
        at, reason = max(found, key=scores.__getitem__)
        columns.set_aside([at], reason)


def _derived_scores(columns: Columns, among: list[int]) -> dict[tuple[int, str], float]:
    """By column and reason, how surely it is worked out from the others."""
    as_winner, as_margin = leading_figures(columns.values[:, among])
    scores = {}
    for reason, holds in (("the winner's votes", as_winner), ("the winner's margin", as_margin)):
        for at, share in zip(among, holds, strict=True):
            # By its name, even if the winner or runner-up often has no column.
            is_named = headings.MARGIN(columns.title(at))
            if share >= (0.25 if is_named else MOST_ROWS):
                scores[at, reason] = share + is_named
    return scores


def set_aside_by_name(columns: Columns) -> None:
    """What no total has shown to be a party, and is called something else, or never varies."""
    if len(columns.options) <= 2:
        return
    for term in (headings.DETAIL, headings.SEATS, headings.CHANGE):
        columns.guess_aside(columns.titled(term), "not votes")
    values = columns.values
    is_steady = np.ptp(values, axis=0) == 0 if len(values) else np.zeros(values.shape[1], bool)
    for at in columns.titled(headings.MARGIN):
        # A party may be called Majority, but not "Labour lead" or "Margin of error".
        is_party = headings.words(columns.title(at)) == ("majority",) and not is_steady[at]
        if not is_party:
            columns.guess_aside([at], "a margin")
    steady = [at for at in columns.voting if is_steady[at] and at not in columns.parties]
    steady = [at for at in steady if not headings.OTHERS(columns.title(at))]
    if columns.are_round:  # then parties may well be level too, but not on the number of a year
        steady = [at for at in steady if 1900 < values[0, at] < 2100 and values[0, at] % 100]
    if len(values) >= ENOUGH_ROWS and len(columns.voting) - len(steady) > 1:
        unbounding = [at for at in steady if not headings.ROLL(columns.title(at))]
        columns.guess_aside(unbounding, "the same in every row")


def set_aside_spoilt(columns: Columns) -> None:
    whole = columns.sizes[columns.voting].sum()
    # A candidate may be called Blanco; but even where voting is compulsory, few ballots are.
    few = [at for at in columns.titled(headings.SPOILT) if columns.sizes[at] < whole / 5]
    if len(columns.options) - len(few) > 1:
        columns.set_aside(few, "spoilt ballots")


def refuse_doubles(columns: Columns) -> None:
    """Each party with two columns, as for two ballots or two years, rising and falling together."""
    stems: dict[tuple[str, ...], list[int]] = {}
    for at in columns.voting:
        stems.setdefault(headings.telling_words(columns.title(at)), []).append(at)
    pairs = [alike[:2] for stem, alike in stems.items() if stem and len(alike) > 1]
    if len(pairs) > 1 and len(columns.values) >= ENOUGH_ROWS:
        shares = columns.values / np.maximum(columns.added(columns.voting), 1e-9)[:, None]
        centred = shares - shares.mean(axis=0)
        first, second = (centred[:, list(side)] for side in zip(*pairs, strict=True))
        if (first * second).sum() > 0.5 * np.linalg.norm(first) * np.linalg.norm(second):
            columns.doubt("each party seems to have two columns, such as {}", pairs[0])
