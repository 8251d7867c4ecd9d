"""Which columns of figures are shares of the vote, and in what units."""

from collections.abc import Collection, Hashable, Iterator

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats
from hustings.reading import arithmetic, headings
from hustings.reading.series.headings import NO_SHARE, UNDECIDED
from hustings.reading.units import ROUNDING

Reasons = dict[Hashable, str]
MISSING_CODES = [-9999, -999, -99.9, -99, -98, -9, -8, -1, 999, 999.9, 9999, 99999]
_LARGEST_FRACTION = 1.25  # of a sum of fractions, however they are rounded
_FEWEST_ROWS = 5  # small whole numbers agree by chance in fewer
_NEVER_SHARES = [
    *(NO_SHARE, headings.DETAIL, headings.CODE, headings.SEATS),
    *(headings.TOTAL_ROW, headings.NON_VOTERS, headings.SPOILT),
]
# Parties have these names too: National, Majority, Voters, RV.
_SELDOM_SHARES = [headings.TOTAL, headings.MARGIN, headings.VOTERS, headings.ROLL, headings.CHANGE]


def is_never_a_share(title: Hashable) -> bool:
    return any(term(title) for term in _NEVER_SHARES)


def is_seldom_a_share(title: Hashable) -> bool:
    return any(term(title) for term in _SELDOM_SHARES)


def not_shares(figures: pd.DataFrame, days: pd.Series, known: Collection[Hashable]) -> Reasons:
    """The columns that count, number or compare, each with why. `known` are parties."""
    figures = figures.mask(figures.isin(MISSING_CODES) & (figures.abs() > 9))
    reasons = {}
    for title in (title for title in figures if title not in known):
        column = figures[title].dropna()
        negative = column[column < 0]
        if len(negative) > len(column) / 10 and not negative.isin(MISSING_CODES).all():
            reasons[title] = "often negative"
        elif _is_serial(column, days[column.index]):
            reasons[title] = "a serial number"
    is_large = figures.drop(columns=list(reasons)).median() > 100
    large = [title for title in is_large.index[is_large] if title not in known]
    unexplained = [title for title in large if not is_seldom_a_share(title)]
    # If they are as many as the rest, they are the parties, in votes.
    kept = unexplained if len(unexplained) >= (~is_large).sum() else []
    reasons |= {title: "too large for shares" for title in large if title not in kept}
    counts = _among_fractions(figures.drop(columns=list(reasons)), known)
    return reasons | dict.fromkeys(counts, "whole numbers among fractions")


def whole_of_shares(shares: pd.DataFrame) -> int:
    """100 for per cents and 1 for fractions, as most rows have it."""
    largest = shares.max(axis="columns")
    totals, largest = shares.sum(axis="columns")[largest > 0], largest[largest > 0]
    is_over = largest > 1
    if not is_over.any():
        return 1
    # A small party passes 1% by degrees, where a slip jumps, and fractions add up to one at most.
    is_small = largest[is_over].min() < 5 * largest[~is_over].max() and shares.shape[1] == 1
    return 100 if is_small or (is_over | (totals > _LARGEST_FRACTION)).mean() >= 0.5 else 1


def in_other_units(shares: pd.DataFrame, whole: int) -> Flags:
    """Rows in date order that are fractions among per cents: a hundredth of their neighbours."""
    totals = shares.sum(axis="columns")
    is_small = (shares.max(axis="columns") <= 1) & (totals > 0) & (whole == 100)
    usual = totals.where(~is_small & (totals > 0))
    ratios = [100 * totals / near for near in (usual.ffill(), usual.bfill())]
    return (is_small & (ratios[0].between(0.5, 2) | ratios[1].between(0.5, 2))).to_numpy()


def derived(shares: pd.DataFrame, known: Collection[Hashable]) -> Reasons:
    """The columns that are worked out from the others, or that lie outside their whole."""
    reasons: Reasons = {}
    whole = 100 if shares.max(axis="columns").median() > _LARGEST_FRACTION else 1
    answers = shares.loc[:, [title in known or not UNDECIDED(title) for title in shares]]
    while answers.shape[1] > 2 or any(map(is_seldom_a_share, answers.columns[1:])):
        found = _derivations(answers, whole)
        title, why = next((each for each in found if each[0] not in known), (None, ""))
        if not why:
            break
        reasons[title] = why
        answers = answers.drop(columns=[title])
    return reasons


def _derivations(answers: pd.DataFrame, whole: int) -> Iterator[tuple[Hashable, str]]:
    """Likeliest first. Publishers put what they work out to the right of what it comes from."""
    values, titles = arithmetic.sample_of(answers.to_numpy()), answers.columns
    if not len(values):
        return
    totals = values.sum(axis=1) / whole
    is_over = np.median(totals) > 1 + ROUNDING
    is_suspect = np.array([is_seldom_a_share(title) for title in titles])
    varies = np.array([arithmetic.varies(column) for column in values.T])
    is_telling = is_suspect | (varies & (len(values) >= _FEWEST_ROWS))
    order = np.argsort(is_suspect, kind="stable")[::-1]
    # The slack for rounding is in per cents.
    _, as_margin = arithmetic.leading_figures((values * 100 / whole).round(6))
    is_long = (len(values) >= 2 * _FEWEST_ROWS) & (np.ptp(values, axis=0) > 0)
    leads = (is_telling | is_long) & (as_margin >= arithmetic.MOST_ROWS)
    # Where the largest column is a bloc of the second and a third, the third looks like its lead.
    leads &= is_suspect | (np.arange(len(titles)) > values.sum(axis=0).argmax())
    leads &= np.median(totals[:, None] - values / whole, axis=0) <= 1 + ROUNDING
    yield from ((titles[at], "the lead") for at in order if leads[at])
    steps = arithmetic.rounding_of(values)
    for at in (at for at in order if is_telling[at] or is_over):
        others = np.delete(np.arange(len(titles)), at)
        parts = arithmetic.parts_of(values[:, at], values[:, others], steps.min())
        if parts is None or not (is_over or is_suspect[at] or len(values) >= 2 * _FEWEST_ROWS):
            continue
        if parts.sum() == 2 and others[parts][-1] == len(titles) - 1:
            yield titles[-1], "one column less another"
        elif is_telling[at] or parts.all():
            yield titles[at], "the sum of other columns"
    if is_over:
        misses = np.median(np.abs(totals[:, None] - values / whole - 1), axis=0)
        best, second = np.argsort(misses)[:2]
        if misses[best] <= ROUNDING / 2 and misses[second] > 2 * misses[best] + 0.005:
            yield titles[best], "the other columns are the whole vote"
        yield from ((title, "it takes the sum past 100%") for title in titles[is_suspect])


def _is_serial(column: pd.Series, days: pd.Series) -> bool:
    """It counts the rows, or the weeks or months of the calendar."""
    if len(column) < _FEWEST_ROWS or (column % 1).any() or column.nunique() < _FEWEST_ROWS:
        return False
    values: Floats = column.to_numpy()
    calendar = [days.dt.isocalendar()["week"], days.dt.month, days.dt.day]
    is_calendar = any((values == part.to_numpy(float)).mean() >= 0.9 for part in calendar)
    steps = np.diff(values)
    # A party may gain a point in each of a few polls, but not in every one of many.
    is_count = abs(steps.sum()) == len(steps) == np.count_nonzero(np.abs(steps) == 1)
    is_count &= values.min() <= 1 or len(values) >= 2 * _FEWEST_ROWS
    is_shuffled_count = np.array_equal(np.sort(values), np.arange(1, len(values) + 1))
    return is_calendar or is_count or (is_shuffled_count and len(values) >= 2 * _FEWEST_ROWS)


def _among_fractions(figures: pd.DataFrame, known: Collection[Hashable]) -> list[Hashable]:
    """Columns of whole numbers, where the others are fractions that make up much of a vote."""
    is_small = figures.quantile(arithmetic.MOST_ROWS, interpolation="lower") <= 1
    is_whole = ~(figures % 1 > 0).any() & (figures.max() >= 1)
    small, whole = figures.loc[:, is_small & ~is_whole], list(figures.columns[is_whole])
    if any(title in known for title in whole) or (~is_small & ~is_whole).any() or small.empty:
        return []
    if any(title in known for title in small):
        return whole
    # Small parties' per cents, beside large parties' whole ones, add up to little beside them.
    is_vote = figures[whole].sum(axis="columns").median() >= 50 and len(whole) > 1
    return whole if not is_vote and 0.4 <= small.sum(axis="columns").median() <= 1.1 else []
