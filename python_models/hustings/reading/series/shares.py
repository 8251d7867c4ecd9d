"""Which columns of figures are shares of the vote, and in what units."""

from collections.abc import Collection, Hashable, Iterator

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats
from hustings.reading import arithmetic, headings
from hustings.reading.series.headings import NO_SHARE, UNDECIDED, YEAR
from hustings.reading.units import ROUNDING

Reasons = dict[Hashable, str]
MISSING_CODES = [-9999, -999, -99.9, -99, -98, -9, -8, -1, 999, 999.9, 9999, 99999]
_LARGEST_FRACTION = 1.25  # of a sum of fractions, however they are rounded
_FEWEST_ROWS = 5  # small whole numbers agree by chance in fewer
_NEVER_SHARES = [
    *(NO_SHARE, headings.DETAIL, headings.CODE, headings.SEATS),
    *(headings.NON_VOTERS, headings.SPOILT),
]
# Parties have these names too: National, Majority, Voters, Razem.
_SELDOM_SHARES = [
    *(headings.TOTAL, headings.TOTAL_ROW, headings.MARGIN),
    *(headings.VOTERS, headings.ROLL, headings.CHANGE),
]


def is_never_a_share(title: Hashable) -> bool:
    if YEAR(title):  # years show by their size, and ANO is a party
        return False
    return not headings.words(title) or any(term(title) for term in _NEVER_SHARES)


def is_seldom_a_share(title: Hashable) -> bool:
    return any(term(title) for term in _SELDOM_SHARES)


def not_shares(figures: pd.DataFrame, days: pd.Series, known: Collection[Hashable]) -> Reasons:
    """The columns that count, number or compare, each with why. `known` are parties."""
    values = figures.to_numpy(copy=True)
    is_code = np.isin(values, MISSING_CODES)
    values[is_code & (np.abs(values) > 9)] = np.nan
    reasons, columns = {}, {}
    for title, column, codes in zip(figures, values.T, is_code.T, strict=True):
        is_given, is_negative = ~np.isnan(column), column < 0
        is_signed = is_negative.sum() > is_given.sum() / 10 and not codes[is_negative].all()
        if title not in known and is_signed:
            reasons[title] = "often negative"
        elif title not in known and _is_serial(column[is_given], days, is_given):
            reasons[title] = "a serial number"
        elif is_given.any():
            columns[title] = column[is_given]
    is_large = {title: np.median(column) > 100 for title, column in columns.items()}
    large = [title for title in columns if is_large[title] and title not in known]
    unexplained = [title for title in large if not is_seldom_a_share(title)]
    # If they are as many as the rest, they are the parties, in votes.
    kept = unexplained if len(unexplained) >= len(columns) - sum(is_large.values()) else []
    reasons |= {title: "too large for shares" for title in large if title not in kept}
    counts = _among_fractions({t: c for t, c in columns.items() if t not in reasons}, known)
    return reasons | dict.fromkeys(counts, "whole numbers among fractions")


def whole_of_shares(shares: pd.DataFrame) -> int:
    """100 for per cents and 1 for fractions, as most rows have it."""
    values = np.nan_to_num(shares.to_numpy())
    values = values[(values > 0).any(axis=1)]
    totals, largest = values.sum(axis=1), values.max(axis=1, initial=0)
    is_over = largest > 1
    if not is_over.any():
        return 1
    # A small party passes 1% by degrees, where a slip jumps, and fractions add up to one at most.
    is_small = (
        largest[is_over].min() < 5 * largest[~is_over].max(initial=0) and values.shape[1] == 1
    )
    return 100 if is_small or (is_over | (totals > _LARGEST_FRACTION)).mean() >= 0.5 else 1


def in_other_units(shares: pd.DataFrame, whole: int) -> Flags:
    """Rows in date order that are fractions among per cents: a hundredth of their neighbours."""
    if whole == 1:
        return np.zeros(len(shares), dtype=bool)
    totals = shares.sum(axis="columns")
    is_small = (shares.max(axis="columns") <= 1) & (totals > 0)
    usual = totals.where(~is_small & (totals > 0))
    ratios = [100 * totals / near for near in (usual.ffill(), usual.bfill())]
    return (is_small & (ratios[0].between(0.5, 2) | ratios[1].between(0.5, 2))).to_numpy()


def derived(shares: pd.DataFrame, known: Collection[Hashable]) -> Reasons:
    """The columns that are worked out from the others, or that lie outside their whole."""
    reasons: Reasons = {}
    whole = 100 if shares.max(axis="columns").median() > _LARGEST_FRACTION else 1
    answers = shares.loc[:, [title in known or not UNDECIDED(title) for title in shares]]
    if all(title in known for title in answers):
        return reasons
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
    could_add_up = is_over | is_suspect | (is_telling & (len(values) >= 2 * _FEWEST_ROWS))
    for at in order[could_add_up[order]]:
        others = np.delete(np.arange(len(titles)), at)
        parts = arithmetic.parts_of(values[:, at], values[:, others], steps.min())
        if parts is None:
            continue
        if parts.sum() == 2 and others[parts][-1] == len(titles) - 1:
            yield titles[-1], "one column less another"
        elif is_telling[at] or parts.all():
            yield titles[at], "the sum of other columns"
    if is_over:
        misses = np.median(np.abs(totals[:, None] - values / whole - 1), axis=0)
        best, second = np.argsort(misses)[:2]
        is_whole = misses[best] <= ROUNDING / 2
        # Polls of seats add up to a chamber, more steadily with every party than without one.
        is_steadier = np.std(totals - values[:, best] / whole) <= np.std(totals) + 1e-9
        if is_steadier and is_whole and misses[second] > 2 * misses[best] + 0.005:
            yield titles[best], "the other columns are the whole vote"
        yield from ((title, "it takes the sum past 100%") for title in titles[is_suspect])


def _is_serial(values: Floats, days: pd.Series, rows: Flags) -> bool:
    """It counts the rows, or the weeks or months of the calendar."""
    if (values % 1).any() or len(np.unique(values)) < _FEWEST_ROWS:
        return False
    dates = pd.DatetimeIndex(days)[rows]
    calendar = [dates.isocalendar()["week"], dates.month, dates.day]
    is_calendar = any((values == part.to_numpy(float)).mean() >= 0.9 for part in calendar)
    steps = np.diff(values)
    # A party may gain a point in each of a few polls, but not in every one of many.
    is_count = abs(steps.sum()) == len(steps) == np.count_nonzero(np.abs(steps) == 1)
    is_count &= values.min() <= 1 or len(values) >= 2 * _FEWEST_ROWS
    is_shuffled_count = np.array_equal(np.sort(values), np.arange(1, len(values) + 1))
    return is_calendar or is_count or (is_shuffled_count and len(values) >= 2 * _FEWEST_ROWS)


def _among_fractions(
    columns: dict[Hashable, Floats], known: Collection[Hashable]
) -> list[Hashable]:
    """Columns of whole numbers, where the others are fractions that make up much of a vote."""
    whole = [t for t, column in columns.items() if not (column % 1).any() and column.max() >= 1]
    small = [title for title in columns if title not in whole]
    if not whole or not small or any(title in known for title in whole):
        return []
    if any((columns[title] <= 1).mean() < arithmetic.MOST_ROWS for title in small):
        return []
    if any(title in known for title in small):
        return whole
    # Small parties' per cents, beside large parties' whole ones, add up to little beside them.
    of_whole, of_small = (sum(np.median(columns[t]) for t in some) for some in (whole, small))
    is_vote = of_whole >= 50 and len(whole) > 1
    return whole if not is_vote and 0.4 <= of_small <= _LARGEST_FRACTION else []
