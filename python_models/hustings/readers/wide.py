"""Ward or seat results with a row per area, as a row per candidate.

The one reader of result tables says which columns are votes. This adds what the layout declares.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import Contest, Layout, UnknownTable, header_key, skipped_rows
from hustings.readers.values import typed_rows
from hustings.readers.votes import in_ballots
from hustings.reading.alone import read_alone
from hustings.reading.blocks import without_blocks
from hustings.reading.grid import Grid, grid_of_sheet
from hustings.reading.headings import VOTES, words
from hustings.reading.hints import Hints
from hustings.reading.numbers import is_text
from hustings.reading.parsing import parse
from hustings.reading.results import Results
from hustings.reading.sheet import HEAD_ROWS, Sheet

NO_COUNCIL = "Unstated"
ONE_VOTE_SYSTEMS = ["STV", "single transferable vote", "SNTV", "open list"]


def has_blocks(sheet: Sheet) -> bool:
    """Whether the columns for a candidate come again and again along each row."""
    grid = None
    try:
        grid = grid_of_sheet(replace(sheet, cells=sheet.cells.head(2 * HEAD_ROWS), cut_at=None))
        return without_blocks(grid, Hints()) is not grid
    except InputError:
        return grid is not None  # blocks that are in doubt are still blocks


def read_wide(
    sheet: Sheet, _row: None, layout: Layout, polling_days: Collection[date]
) -> pd.DataFrame:
    contest = layout.contest
    assert contest
    parties = _known_parties(sheet, contest)
    grid = grid_of_sheet(sheet)
    found = layout.find_columns([str(title) for title in grid.titles])
    details = {n: at[0] for n, at in found.items() if n not in [*contest.columns, contest.votes]}
    results = _results(sheet, _hints(grid, details, layout, parties))
    file_rows = results.table.rows[results.rows]
    cells = pd.DataFrame({n: grid.column(at) for n, at in details.items()}, grid.sheet.cells.index)
    cells = _with_areas(cells.loc[file_rows], results, layout, contest)
    described = replace(layout, columns={n: layout.columns[n] for n in cells}, contest=None)
    areas, _, _ = typed_rows(sheet, described, cells, polling_days)
    areas = layout.conform(areas).set_index("file_row")
    areas["electorate"] = _electorates(results, file_rows, areas["electorate"])
    votes = _counts(sheet, results, file_rows, areas, contest)

    skipped = pd.Series("a total, or not data", sheet.cells.loc[grid.sheet.cells.index[0] :].index)
    skipped = skipped.drop(index=areas.index)
    skipped.update(pd.Series({results.table.rows[row]: why for row, why in results.faults.items()}))
    used = {str(grid.titles[at]) for at in details.values()}
    unused = tuple(part for part in results.reading.set_aside if part.label not in used)
    notes = [" ".join(str(replace(results.reading, set_aside=unused)).splitlines())]
    if "seats" in areas and (is_slate := (areas["seats"] > 1) & ~_is_added(areas)).any():
        why = "several seats, and a party's figure may be its best candidate's or the sum of all"
        skipped = pd.concat([skipped, pd.Series(why, areas.index[is_slate])])
        notes.append(f"{sheet.place()}: {is_slate.sum():,} wards need a row per candidate: {why}.")
        areas = areas[~is_slate]

    long = votes.where(votes > 0).stack().dropna()
    long = long.rename_axis(["file_row", contest.party]).rename(contest.votes).reset_index()
    long[contest.party] = long[contest.party].map({t: _label(str(t), contest) for t in votes})
    rows = areas.drop(columns=[contest.party, contest.votes]).reset_index().merge(long)
    return pd.concat([rows, skipped_rows(skipped), pd.DataFrame({"note": notes})])


def _electorates(results: Results, file_rows: pd.Index, stated: pd.Series) -> pd.Series:
    """The roll or, where it is blank and non-voters are counted, the sum of everyone."""
    rolls = stated if results.electorate is None else results.electorate.set_axis(file_rows)
    if results.non_voter is None or results.whole:
        return rolls
    return rolls.fillna(results.votes.sum(axis="columns").set_axis(file_rows))


def _counts(
    sheet: Sheet, results: Results, file_rows: pd.Index, areas: pd.DataFrame, contest: Contest
) -> pd.DataFrame:
    """Areas x parties in votes, whether the table gives those or shares."""
    votes = results.votes.set_axis(file_rows)
    if results.non_voter is not None:
        votes = votes.drop(columns=results.non_voter)
    if not results.whole:
        return votes
    shares = votes.div(votes.sum(axis="columns"), axis="index")
    first = shares.iloc[:, 0].map("{:.1%}".format).rename(shares.columns[0])
    return shares.mul(in_ballots(sheet, first, areas, contest), axis="index").round()


def _is_added(areas: pd.DataFrame) -> pd.Series:
    """Where a voter has one vote, a party's figure can only be the sum of its candidates'."""
    return areas.reindex(columns=["voting_system"])["voting_system"].isin(ONE_VOTE_SYSTEMS)


def _results(sheet: Sheet, hints: Hints) -> Results:
    try:
        return read_alone(parse(sheet, sheet.place(), hints), sheet.place(), hints.parties)
    except InputError as error:
        # The options of `hustings flows` that settle a doubt cannot be given to a build.
        doubt, advised = re.subn(r"(?<=\. )[^.]*--[a-z]+ .*", "", str(error))
        remedy = "Keep one column of votes for each party, and name them in the party_mapping seed."
        raise InputError(doubt + remedy * advised) from error


def _known_parties(sheet: Sheet, contest: Contest) -> tuple[str, ...]:
    """Any table of numbers could be results. One that heads or holds two parties' names is."""
    head = sheet.cells.head(2 * HEAD_ROWS)
    is_party = head.map(lambda cell: _names_party(cell, contest))
    if is_party.sum(axis="columns").max() < 2:
        raise UnknownTable
    cells = pd.unique(head.to_numpy()[is_party.to_numpy(bool)])
    return tuple(cell for cell in cells if header_key(cell) in contest.parties)


def _names_party(cell: str, contest: Contest) -> bool:
    return header_key(_label(cell, contest)) in contest.parties


def _label(title: str, contest: Contest) -> str:
    """`Labour votes 2024` is Labour."""
    bare = " ".join(word for word in words(title) if not (word.isdigit() or VOTES(word)))
    needs_cut = header_key(title) not in contest.parties and header_key(bare) in contest.parties
    return bare if needs_cut else title


def _hints(grid: Grid, details: dict[str, int], layout: Layout, parties: tuple[str, ...]) -> Hints:
    titles = {name: str(grid.titles[at]) for name, at in details.items()}
    keys = [name for name in ["election_date", "year", *layout.area] if name in titles]
    is_named = all(name in titles for name in layout.required if name in layout.area)
    numeric = [n for n in titles if layout.columns[n].type != "text" and n not in keys]
    others = (at for at in range(len(grid.titles)) if is_named and at not in details.values())
    texts = [str(grid.titles[at]) for at in others if is_text(grid.column(at).head(HEAD_ROWS))]
    return Hints(
        area=tuple(dict.fromkeys(titles[name] for name in keys)) if is_named else (),
        ignore=(*texts, *(titles[name] for name in numeric if name != "electorate")),
        electorate=titles.get("electorate"),
        parties=parties,
    )


def _with_areas(
    cells: pd.DataFrame, results: Results, layout: Layout, contest: Contest
) -> pd.DataFrame:
    """Where no column has the layout's own name, the labels that the reader names areas by."""
    labels = [labels.to_numpy() for _, labels in results.labels.items()]
    # A label that several areas share, and that is not their winner, is the larger area.
    larger = [
        label
        for label in labels
        if 1 < len(set(label)) < len(label)
        and not any(_names_party(x, contest) for x in set(label))
    ]
    parts = sorted((part.to_numpy() for part in results.naming.parts), key=lambda p: -len(set(p)))
    # Each by-election has its own day, but that is not the name of its seat.
    parts = [part for part in parts if not np.array_equal(part, cells.get("election_date", []))]
    for name in reversed([name for name in layout.required if name not in contest.columns]):
        if name in [*cells, contest.votes]:
            continue
        if name in contest.within:
            choices = [*parts[1:], *larger]
            unused = (c for c in choices if not any(np.array_equal(c, cells[n]) for n in cells))
            cells[name] = next(unused, NO_COUNCIL)
        elif parts and layout.columns[name].type == "text":
            cells[name] = parts[0]
        else:
            raise UnknownTable(f"it has votes by party, but no column for {layout.wanted([name])}")
    return cells
