"""Dated tables with a row for each party."""

import re
from collections.abc import Hashable

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading import headings
from hustings.reading.series import headings as named
from hustings.reading.series.cells import (
    as_numbers,
    has_per_cent_sign,
    is_words,
    leading_count,
    spelt_once,
)
from hustings.reading.series.dated import Dated
from hustings.reading.series.shares import is_never_a_share
from hustings.reading.sheet import Sheet


def party_column(cells: pd.DataFrame, rows: pd.DataFrame, known: list[Hashable]) -> Hashable | None:
    """The column that names each row's party, if the table is long."""
    texts = [title for title in cells if is_words(cells[title])]
    figures = _share_columns(cells, texts) if texts else []
    if not figures or any(title in known for title in figures):
        return None
    polls = [rows["end_date"], rows["pollster"].fillna(""), rows["area"].fillna("")]
    variety = cells[texts].groupby(polls).nunique().mean()
    is_share = [headings.RATE(title) or named.SHARE(title) for title in figures]
    named_so = sorted(
        (title for title in texts if headings.PARTY(title) or headings.CANDIDATE(title)),
        key=lambda title: (not str(title).lower().startswith("part"), len(str(title))),
    )
    if named_so and (len(figures) == 1 or sum(is_share) == 1 or variety[named_so[0]] >= 2):
        return named_so[0]
    return variety.idxmax() if len(figures) == 1 and variety.max() >= 1.5 else None


def _share_columns(cells: pd.DataFrame, texts: list[Hashable]) -> list[Hashable]:
    """Those that could hold a long table's shares."""
    return [
        title
        for title in cells
        if title not in texts
        and not is_never_a_share(title)
        and not headings.CHANGE(title)
        and leading_count(cells[title].head(200)).notna().any()
    ]


def as_wide(
    grid: Sheet, cells: pd.DataFrame, rows: pd.DataFrame, party: Hashable, dated: Dated
) -> tuple[pd.DataFrame, pd.DataFrame, bool]:
    """A row for each poll, at the position of its first; its figures; and `has_per_cent_sign`."""
    found = _share_columns(cells, [title for title in cells if is_words(cells[title])])
    for is_better in (
        lambda title: headings.RATE(title) or named.SHARE(title),
        lambda title: not re.search("seat|chang|prev", str(title).lower()),
        lambda title: leading_count(cells[title]).median() <= 100,
        lambda title: str(title).lower() in ("share", "vote_share"),
    ):
        found = list(filter(is_better, found)) or found
    if len(found) > 1:
        raise InputError(
            f"{grid.place()} has a row per party, and {listed(found)} could each be its share. "
            "Call the right one share."
        )
    ids = [title for title in cells if named.POLL_ID(title) and cells[title].duplicated().any()]
    unused = [title for title in cells if title not in (party, *found, *ids)]
    dated.leave_out("column", unused, f"the shares are in {found[0]}")
    shares, labels = as_numbers(grid, cells[found]).iloc[:, 0], cells[party]
    is_unnamed = labels == ""
    dated.leave_out("row", rows["row"][is_unnamed & shares.notna()], "no party")
    labels = spelt_once(labels)
    details = ["country", "area", "pollster", "start_date", "end_date"]
    keys = pd.concat([rows[details], cells[ids]], axis=1).set_axis(range(5 + len(ids)), axis=1)
    poll = keys.groupby(list(keys), dropna=False).ngroup()
    # Rows are one poll if they agree on all that; a party listed again starts another.
    again = labels.groupby([poll, labels]).cumcount()
    first = pd.Series(rows.index).groupby([poll, again]).transform("min")
    long = pd.DataFrame({"first": first, "party": labels, "share": shares})[~is_unnamed]
    wide = long.pivot(index="first", columns="party", values="share")[long["party"].unique()]
    polls = rows.groupby(first).first().loc[wide.index]
    wide = wide.rename_axis(index=None, columns=None)
    return polls.rename_axis(None), wide, has_per_cent_sign(cells[found])
