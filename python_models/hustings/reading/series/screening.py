"""Polls that cannot be used: impossible, not yet taken, given twice, or freaks.

Each function takes one country's polls in date order, and gives reasons by row.
"""

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers, day_numbers
from hustings.reading.parties import party_key
from hustings.reading.series.dated import where
from hustings.reading.series.headings import RESULT_ROW

LARGEST_TOTAL = 1.1  # rounding adds a few points at most
_ROUNDING = 0.0055  # one list gives whole per cents, and another a decimal
_DAYS_APART = 3  # one list dates a poll by its fieldwork, and another by its publication
_NEIGHBOURS, _NEIGHBOUR_DAYS = 8, 365  # a poll is judged by so many others, at most so far off
# Opinion has never moved so far between polls without another party moving too.
_FREAK_RATIO, _FREAK_RATIO_GAP, _FREAK_GAP = 4, 0.05, 0.15


def unusable(rows: pd.DataFrame, shares: pd.DataFrame, results: pd.DataFrame) -> pd.Series:
    """What a poll shows by itself, or beside `results`: shares by date."""
    totals = shares.sum(axis="columns")
    names = rows["pollster"].dropna().unique()
    gaps = (shares - results.reindex(rows["end_date"]).set_axis(rows.index)).abs()
    # A rounded poll on polling day may hit the result, but not to a decimal place.
    is_exact = (gaps.count(axis="columns") > 1) & (gaps.max(axis="columns") < _ROUNDING / 10)
    is_result = rows["pollster"].isin([name for name in names if RESULT_ROW(name)]) | is_exact
    over = totals[totals > LARGEST_TOTAL].map("its shares sum to {:.0%}".format).astype("str")
    return (
        rows["fault"]
        .fillna(over)
        .fillna(where(~(totals > 0), "it names no party"))
        .fillna(where(is_result, "it is an election's result"))
    )


def in_the_future(rows: pd.DataFrame) -> pd.Series:
    # It may be tomorrow already where the poll was taken.
    tomorrow = pd.Timestamp.today().normalize() + pd.Timedelta(days=1)
    day = rows["end_date"].where(rows["date_precision"] == "day", rows["start_date"])
    return "it is dated " + day[day > tomorrow].dt.strftime("%Y-%m-%d") + ", which is in the future"


def repeats(rows: pd.DataFrame, shares: pd.DataFrame, files: Integers) -> pd.DataFrame:
    """For each poll that another repeats: the `original`, and whether their figures `differ`.

    `files` numbers each poll's file, from the one that is trusted most.
    """
    days = day_numbers(rows["end_date"])
    houses, names = pd.factorize(rows["pollster"].fillna(""))
    keys = [party_key(name) for name in names]
    alike = np.array([[a in b or b in a for a in keys] for b in keys])
    sizes, values = rows["sample_size"].to_numpy(float), shares.to_numpy()
    most_apart = _DAYS_APART if np.ptp(files) else 0
    one, other = _likely_pairs(days, most_apart, houses, alike, sizes)
    one, other = np.where(files[one] <= files[other], [one, other], [other, one])

    is_alike = alike[houses[one], houses[other]]
    spelt = pd.factorize(pd.Series(keys))[0][houses]
    gaps, apart = np.abs(values[one] - values[other]), np.abs(days[one] - days[other])
    is_across = files[one] != files[other]
    agree = ~(gaps > np.where(is_across, _ROUNDING, 1e-9)[:, None]).any(axis=1)
    shared = (~np.isnan(gaps)).sum(axis=1)
    is_named = rows["pollster"].notna().to_numpy()[one]
    # Several parties' figures identify a poll whose pollster or date is written another way.
    is_copy = agree & (is_across | (apart == 0)) & (shared >= 3)
    is_copy &= is_alike | (is_across & (shared >= 5) & (sizes[one] == sizes[other]))
    is_same = (apart == 0) & (spelt[one] == spelt[other]) & (shared > 0)
    is_repeat = is_copy | (is_same & (agree | (is_across & is_named)))
    starts = rows["start_date"].to_numpy()
    is_repeat &= is_across | (starts[one] == starts[other]) & ~(abs(sizes[one] - sizes[other]) > 0)

    found: dict[int, tuple[int, bool]] = {}
    paired = set()
    likeliest = np.lexsort([files[one], apart, ~agree])
    for pair in likeliest[is_repeat[likeliest]]:
        # A poll accounts for only one of another file's: a pollster may publish two in a day.
        partner = (one[pair], files[other[pair]])
        if other[pair] not in found and not (is_across[pair] and partner in paired):
            found[other[pair]] = (rows.index[one[pair]], not agree[pair])
            paired.add(partner)
    table = pd.DataFrame(list(found.values()), rows.index[list(found)], ["original", "differ"])
    return table.astype({"original": rows.index.dtype, "differ": bool})


def _likely_pairs(
    days: Integers, most_apart: int, houses: Integers, alike: Flags, sizes: Floats
) -> Integers:
    """2 x pairs of polls that are days apart, and have a like pollster or the same sample size."""
    reach = np.searchsorted(days, days + most_apart, "right") - np.arange(len(days))
    pairs = [np.zeros((2, 0), int)]
    # One step along the list at a time, so that only likely pairs are ever held.
    for step in range(1, reach.max()):
        one, other = near = np.flatnonzero(reach > step) + np.array([[0], [step]])
        pairs.append(near[:, alike[houses[one], houses[other]] | (sizes[one] == sizes[other])])
    return np.unique(np.hstack(pairs), axis=1)


def freaks(rows: pd.DataFrame, shares: pd.DataFrame) -> pd.Series:
    """Polls in which one figure is far from those around it, and no other party makes up for it.

    A real shift moves votes between parties, or shows in further polls.
    """
    days = day_numbers(rows["end_date"])
    values, reasons = shares.to_numpy(), {}
    for at, party in enumerate(shares.columns):
        asked = np.flatnonzero(~np.isnan(values[:, at]))
        near, is_near = _neighbours(days[asked])
        own, theirs = values[asked, at, None], values[asked[near], at]
        agreeing = (is_near & ~_is_far(own, theirs)).sum(axis=1)
        count = is_near.sum(axis=1)
        # Among many, two slips do not vouch for each other.
        for lone in np.flatnonzero((count >= 2) & (agreeing <= (count >= 4))):
            around = pd.DataFrame(values[asked[near[lone, is_near[lone]]]]).median().to_numpy()
            moves = np.nan_to_num(values[asked[lone]] - around)
            is_new = np.isnan(around) & (moves[at] < 0)
            made_up = moves[at] - moves.sum() - np.nansum(values[asked[lone], is_new])
            if _is_far(own[lone], around[at]) and made_up / moves[at] < 0.5:
                reasons[rows.index[asked[lone]]] = (
                    f"{party} is {100 * own[lone, 0]:.3g}%, and about {around[at]:.0%} in the "
                    "polls around it"
                )
    return pd.Series(reasons, dtype="str")


def _neighbours(days: Integers) -> tuple[Integers, Flags]:
    """Polls x the positions of those around each; and which of them count."""
    own, width = np.arange(len(days))[:, None], min(_NEIGHBOURS + 1, len(days))
    near = np.clip(own - _NEIGHBOURS // 2, 0, len(days) - width) + np.arange(width)
    return near, (near != own) & (np.abs(days[near] - days[own]) <= _NEIGHBOUR_DAYS)


def _is_far(one: Floats, other: Floats) -> Flags:
    gap = np.abs(one - other)
    is_multiple = np.maximum(one, other) >= _FREAK_RATIO * np.minimum(one, other)
    return (gap >= _FREAK_GAP) | (is_multiple & (gap >= _FREAK_RATIO_GAP))
