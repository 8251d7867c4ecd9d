"""Any dated table, wide or long, as a row of fractions for each poll or election."""

import re
from collections.abc import Collection, Hashable
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.reading.account import LeftOut
from hustings.reading.grid import as_text
from hustings.reading.numbers import looks_numeric
from hustings.reading.parties import Parties
from hustings.reading.series import headings as named
from hustings.reading.series.cells import (
    as_numbers,
    bare_figures,
    has_per_cent_sign,
    is_words,
)
from hustings.reading.series.dated import Dated, where, without
from hustings.reading.series.details import find_regions, take_details
from hustings.reading.series.fieldwork import find_dating, read_dating, slipped_years
from hustings.reading.series.grid import NotASeries
from hustings.reading.series.long import as_wide, party_column
from hustings.reading.series.shares import (
    MISSING_CODES,
    derived,
    in_other_units,
    is_never_a_share,
    is_seldom_a_share,
    not_shares,
    whole_of_shares,
)
from hustings.reading.sheet import Sheet, refuse
from hustings.reading.units import UNITS

_PER_CENT = r"\s*[(\[]?(in )?%[)\]]?\s*$"
_SAME_UNITS = "Give fractions from 0 to 1 throughout, or per cents throughout."


def read_dated(
    grid: Sheet,
    *,
    is_polls: bool,
    parties: Collection[Hashable] = (),
    polling_days: Collection[date] = (),
    year: int | None = None,
) -> Dated:
    """`parties` are known to be parties, and `year` is that of dates that give none."""
    dated = Dated(grid.place())
    grid = _with_figures(grid, dated, is_polls)
    if len(grid.cells) == 0:
        return dated
    dating = find_dating(grid, is_polls)
    grid = _without_summaries(grid, dating.used, dated)
    spans, dated_by = read_dating(grid, dating, polling_days, year)
    dated.leave_out("column", dating.others, "other dates")
    if len(dating.ends) > 1:
        dated.notes.append(f"dated by {dated_by}. To choose, call a column end_date.")
    cells = grid.cells.reset_index(drop=True)
    cells = without(cells, dating.used + dating.others)
    known = _known(cells.columns, parties)
    details, cells = take_details(grid, cells, known, is_polls, dated)
    rows = spans.join(details).assign(row=grid.cells.index)
    party = party_column(cells, rows, known)
    if party is None:
        figures, is_marked = _wide(grid, cells, known, dated)
    else:
        rows, figures, is_marked = as_wide(grid, cells, rows, party, dated)
        known = _known(figures.columns, parties)
    is_undated = rows["end_date"].isna()
    dated.rows = rows.sort_values("end_date", kind="stable")
    dated.shares = figures.loc[dated.rows.index]
    dated.drop_rows(where(figures.isna().all(axis="columns"), "no figures"))
    if is_polls:
        dated.drop_rows(where(is_undated[dated.rows.index], "no date"))
    elif is_undated[dated.rows.index].any():
        blank = pd.Series("", dated.rows["row"][is_undated[dated.rows.index]], "str", dated_by)
        refuse(grid, blank, ". Fill it in, or remove the row.")
    _keep_shares(dated, known, is_polls, is_wide=party is None, is_marked=is_marked)
    if is_polls:
        dated.rows["fault"] = dated.rows["fault"].fillna(slipped_years(rows["end_date"]))
        _drop_averages(dated)
        find_regions(cells, dated)
    return dated


def _known(titles: pd.Index, parties: Collection[Hashable]) -> list[Hashable]:
    matcher = Parties.named(parties)
    return [title for title in titles if matcher.find(title) is not None]


def _with_figures(grid: Sheet, dated: Dated, is_polls: bool) -> Sheet:
    """Without the events and further headings that lists of polls have among their rows."""
    has_figure = np.zeros(len(grid.cells), dtype=bool)
    for _, cells in sorted(grid.cells.items(), key=lambda column: column[1].dtype == "str"):
        if not has_figure.all():
            is_figure = (
                looks_numeric(bare_figures(cells)) if cells.dtype == "str" else cells.notna()
            )
            has_figure |= is_figure.to_numpy()
    is_all_text = all(cells.dtype == "str" for _, cells in grid.cells.items())
    if len(has_figure) and not has_figure.any() and is_all_text:
        raise NotASeries(grid, "has no figures. Give each party's share as a number")
    has_figure |= not is_polls
    dated.leave_out("row", grid.cells.index[~has_figure], "no figures")
    return replace(grid, cells=grid.cells[has_figure])


def _without_summaries(grid: Sheet, dates: list[Hashable], dated: Dated) -> Sheet:
    for title in dates:
        text = as_text(grid.cells[title])
        if words := list(filter(named.SUMMARY_ROW, text[text.str.contains(r"^\D")].unique())):
            dated.leave_out("row", grid.cells.index[text.isin(words)], "a total or average")
            grid = replace(grid, cells=grid.cells[~text.isin(words)])
    return grid


def _drop_averages(dated: Dated) -> None:
    """Unless the table is of averages, they would count its polls a second time."""
    names = dated.rows["pollster"]
    is_average = names.isin(list(filter(named.SUMMARY_ROW, names.dropna().unique())))
    if is_average.mean() < 0.5:
        dated.drop_rows(where(is_average, "a total or average"))


def _wide(
    grid: Sheet, cells: pd.DataFrame, known: list[Hashable], dated: Dated
) -> tuple[pd.DataFrame, bool]:
    """A column of figures for each title, and whether any is marked as per cents."""
    bare = {t: re.sub(_PER_CENT, "", t) or t if isinstance(t, str) else t for t in cells}
    reasons = {}
    for title in (title for title in cells if title not in known):
        if is_words(cells[title]) and not _is_patchy(cells[title]):
            reasons[title] = "text"
        elif is_never_a_share(title) and not named.UNDECIDED(title):
            reasons[title] = "no party's shares"
        elif title == bare[title] and list(bare.values()).count(title) > 1:
            reasons[title] = "also given in per cents"
    dated.set_aside += [LeftOut("column", title, why) for title, why in reasons.items()]
    cells = without(cells, reasons)
    titles = pd.Index([bare[title] for title in cells], tupleize_cols=False)
    return as_numbers(grid, cells).set_axis(titles, axis=1), has_per_cent_sign(cells)


def _is_patchy(cells: pd.Series) -> bool:
    """Words in most rows but shares in several, as where a party was not yet asked about."""
    return bool(looks_numeric(bare_figures(cells)).mean() >= 0.25)


def _blank_codes(dated: Dated, is_code: pd.DataFrame) -> None:
    for row, column in np.argwhere(is_code.to_numpy()):
        cell = f"{dated.shares.columns[column]} in row {dated.rows['row'].iloc[row]}"
        dated.leave_out("cell", [cell], f"{dated.shares.iat[row, column]:g} means missing")
    if is_code.any(axis=None):
        dated.shares = dated.shares.mask(is_code)


def _keep_shares(
    dated: Dated, known: list[Hashable], is_polls: bool, *, is_wide: bool, is_marked: bool
) -> None:
    """Leaves only answers' shares, as fractions, and gives each row that disagrees its `fault`."""
    if is_wide:
        dated.drop_columns(not_shares(dated.shares, dated.rows["end_date"], known))
    else:
        answers = (t for t in dated.shares if t not in known and not named.UNDECIDED(t))
        others = filter(is_never_a_share, answers)
        dated.drop_columns(dict.fromkeys(others, "no party's shares"))
    if is_polls:
        _blank_codes(dated, dated.shares.isin(MISSING_CODES))
    if is_wide or any(map(is_seldom_a_share, dated.shares)):
        dated.drop_columns(derived(dated.shares, known))
    if is_polls:  # 99 is a code only beside other shares, and may be their total
        _blank_codes(dated, dated.shares.eq(99).mul(dated.shares.sum(axis=1) > 110, axis=0))
    dated.whole = whole_of_shares(dated.shares)
    # Under a per cent sign a spreadsheet keeps fractions, which only their sum gives away.
    if is_marked and not (dated.shares.shape[1] > 1 and dated.shares.sum(axis=1).median() > 0.4):
        dated.whole = 100
    if dated.shares.shape[1] == 0:
        raise InputError(f"{dated.source} has no column of shares. Give one for each party.")
    dated.rows["fault"] = _out_of_units(dated, is_polls)
    dated.shares = dated.shares / dated.whole


def _out_of_units(dated: Dated, is_polls: bool) -> pd.Series:
    """Why each of some rows is not in the table's units. Any result, or many polls, is refused."""
    values = dated.shares.to_numpy()
    is_bad = (values < 0) | (values > dated.whole)
    is_bad |= in_other_units(dated.shares, dated.whole)[:, None] & (values > 0)
    faults = {
        dated.rows.index[row]: f"{dated.shares.columns[at]} is {values[row, at]:.10g}"
        for row in np.flatnonzero(is_bad.any(axis=1))
        for at in [is_bad[row].argmax()]
    }
    if faults and (not is_polls or len(faults) > max(len(values) / 4, len(values) > 2)):
        first, more = next(iter(faults)), len(faults) - 1
        raise InputError(
            f"{dated.source}, row {dated.rows['row'][first]}: {faults[first]}"
            f"{f' ({more:,} more rows are at fault)' if more else ''}. {_SAME_UNITS}"
        )
    return pd.Series(faults, dtype="str") + f", among {UNITS[dated.whole]}"
