"""The columns that say who polled, where, and how many were asked."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from hustings.reading.grid import as_text
from hustings.reading.numbers import filled
from hustings.reading.series import headings as named
from hustings.reading.series.cells import is_words, leading_count, spelt_once
from hustings.reading.series.dated import Dated, without
from hustings.reading.series.shares import is_never_a_share
from hustings.reading.sheet import Sheet, refuse

_USUAL_SAMPLES = (200, 50_000)  # an untitled column of such numbers may be the polls' sizes
_FEWEST_NATIONAL = 3  # polls, to show how far apart they usually are
_REGIONAL_GAP = 0.08  # further than any pollster's method moves a party


def take_details(
    grid: Sheet, cells: pd.DataFrame, known: list[Hashable], is_polls: bool, dated: Dated
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Who polled where and how many; and the other columns."""
    terms = {"country": named.COUNTRY, "area": named.REGION, "pollster": named.POLLSTER}
    details = dict.fromkeys(terms, pd.Series(index=cells.index, dtype="str"))
    taken = []
    for role, term in terms.items():
        found = [t for t in cells if term(t) and t not in known and t not in taken]
        # Of "pollster", "pollster_id" and "pollster_rating_name", the plainest.
        found.sort(key=lambda title: (not is_words(cells[title]), len(str(title))))
        # A pollster may be known by its number, but a column of figures called Country is a party.
        found = [
            title
            for title in found
            if str(title).lower() == "pollster"
            or is_words(cells[title])
            or filled(as_text(cells[title])).empty
        ]
        for title in found if role == "area" else found[:1]:
            text = filled(as_text(cells[title])).reindex(cells.index)
            names = _regions(text, details["country"]) if role == "area" else spelt_once(text)
            details[role] = details[role].fillna(names)
            taken.append(title)
    cells = without(cells, taken)
    details["sample_size"] = pd.Series(np.nan, cells.index)
    if is_polls and (size := _size_column(cells, known, dated)) is not None:
        details["sample_size"] = _sizes(grid, cells[size], dated)
        cells = without(cells, [size])
    return pd.DataFrame(details), cells


def find_regions(cells: pd.DataFrame, dated: Dated) -> None:
    """Under any heading, a column names regions if polls that fill it are far from the rest."""
    for title in (title for title in cells if cells[title].dtype == "str"):
        names = filled(cells[title]).reindex(dated.rows.index)
        is_plain = names.isna() & dated.rows["area"].isna()
        if is_plain.sum() < _FEWEST_NATIONAL or names.isna().all() or not is_words(cells[title]):
            continue
        # Each poll beside the last before it that leaves the column blank.
        gaps = (dated.shares - dated.shares.where(is_plain).ffill().shift()).abs().max(axis=1)
        if gaps[names.notna()].median() >= max(_REGIONAL_GAP, 3 * gaps[is_plain].median()):
            dated.rows["area"] = dated.rows["area"].fillna(names)
            dated.set_aside = [each for each in dated.set_aside if each[:2] != ("column", title)]
            dated.notes.append(f"took {title} for regions, as its polls are far from the others.")


def _regions(areas: pd.Series, countries: pd.Series) -> pd.Series:
    """The areas that are less than the nation."""
    national = [area for area in areas.dropna().unique() if named.NATIONWIDE(area)]
    is_country = areas.str.casefold() == countries.str.casefold()
    return areas.mask(areas.isin(national) | is_country)


def _size_column(cells: pd.DataFrame, known: list[Hashable], dated: Dated) -> Hashable | None:
    free = [title for title in cells if title not in known]
    if by_name := sorted(filter(named.SAMPLE_SIZE, free), key=lambda title: len(str(title))):
        return by_name[0]
    digits = {title: leading_count(cells[title].head(200)).dropna() for title in free}
    by_name = [t for t in free if named.MAY_BE_SIZE(t) and not digits[t].median() <= 100]
    by_size = [
        title
        for title, sizes in digits.items()
        if _USUAL_SAMPLES[0] <= sizes.median() <= _USUAL_SAMPLES[1]
        and not (is_never_a_share(title) or is_words(cells[title]))
        and not (sizes.is_unique and len(sizes) > 2 and sizes.diff().abs().median() < 3)
    ]
    if not by_name and len(by_size) == 1:
        dated.notes.append(f"took {by_size[0]} for the sample size.")
        return by_size[0]
    return by_name[0] if by_name else None


def _sizes(grid: Sheet, cells: pd.Series, dated: Dated) -> pd.Series:
    sizes = leading_count(cells)
    # Read with a point for the thousands, 1.004 people were asked.
    if cells.dtype != "str" and (sizes % 1 > 0).any():
        sizes = sizes.mask(sizes.between(1, 100), (1000 * sizes).round())
    is_bad = (sizes < 1).to_numpy()
    bad = as_text(cells).set_axis(grid.cells.index)[is_bad]
    if is_bad.all():
        refuse(grid, bad, ". Give the number of people asked, or leave it empty.")
    dated.leave_out("cell", [f"{cells.name} in row {row}" for row in bad.index], "no sample's size")
    return sizes.mask(is_bad)
