"""Rows that run on with a block of columns for each candidate: a name, votes, a share."""

import re
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.grid import Grid, as_text
from hustings.reading.headings import CANDIDATE, CODE, PARTY, RATE, VOTES
from hustings.reading.hints import Hints, find, settle_with
from hustings.reading.long import votes_by_party
from hustings.reading.numbers import is_text, to_numbers
from hustings.reading.sheet import HEAD_ROWS


def without_blocks(grid: Grid, hints: Hints) -> Grid:
    """The blocks, if there are any, as a column of votes for each name in them."""
    found = _repeating_part(grid)
    if found is None:
        return grid
    start, size, stop = found
    titles = [_stem(title) for title in grid.titles[start : start + size]]
    fields = [
        pd.concat([as_text(grid.column(at)) for at in range(start + field, stop, size)])
        for field in range(size)
    ]
    is_words = [is_text(cells) for cells in fields]
    if all(is_words) or not any(is_words):
        return grid
    # An untitled last block has lost any of its columns that are blank in every row.
    rows = np.resize(np.arange(len(grid.positions)), len(fields[0]))
    names = _field(grid, titles, _names(titles, fields, is_words, rows, hints), "party")
    counts = _field(grid, titles, _counts(titles, fields, is_words, hints), "votes")
    votes = to_numbers(grid.sheet, fields[counts].to_frame(titles[counts]), [titles[counts]])
    used = len(votes)
    parties, table = votes_by_party(rows[:used], fields[names][:used], votes.to_numpy()[:, 0])
    rest = grid.without(dict.fromkeys(range(start, stop), ""))
    cells = pd.concat([rest.sheet.cells, pd.DataFrame(table, rest.sheet.cells.index)], axis=1)
    return replace(rest.with_cells(cells, [*rest.titles, *parties]), parties=tuple(parties))


def _stem(title: Hashable) -> str:
    """Without its block's number."""
    return re.sub(r"[\s._]*(duplicated_)?\d+", "", str(title))


def _repeating_part(grid: Grid) -> tuple[int, int, int] | None:
    """Where the blocks start, their size, and where they stop."""
    stems = [_stem(title) for title in grid.titles]
    if len(set(stems)) == len(stems) and all(stems[1:]):
        return None
    titled = max((at for at, stem in enumerate(stems) if stem), default=0) + 1
    if grid.titles[-2:] == ["", ""]:  # only the first block has titles
        return _untitled_blocks(grid, titled)
    for start, stem in enumerate(stems):
        if stem and stem in stems[start + 2 :]:
            size = stems.index(stem, start + 1) - start
            block, stop = stems[start : start + size], start + size
            while stems[stop : stop + size] == block:
                stop += size
            if size > 1 and stop > start + size:
                return start, size, stop
    return None


def _untitled_blocks(grid: Grid, titled: int) -> tuple[int, int, int] | None:
    """The shortest block whose pattern of words and numbers fills the rest of the row."""
    columns = [as_text(grid.column(at).head(HEAD_ROWS)) for at in range(len(grid.titles))]
    is_words = [is_text(cells) for cells in columns]
    seen = [at for at in range(titled, len(columns)) if (columns[at] != "").any()]
    for size in range(2, titled):
        block = is_words[titled - size : titled]
        if any(block) and all(is_words[at] == block[(at - titled) % size] for at in seen):
            return titled - size, size, len(columns)
    return None


def _names(
    titles: list[str], fields: list[pd.Series], is_words: list[bool], rows: np.ndarray, hints: Hints
) -> list[int]:
    def differs_within_rows(at: int) -> bool:
        is_named = (fields[at] != "").to_numpy()
        pairs = pd.DataFrame({"row": rows[: len(is_named)], "name": fields[at].to_numpy()})
        return bool(pairs[is_named].duplicated().mean() < 0.2)

    texts = [at for at in range(len(titles)) if is_words[at] and differs_within_rows(at)]
    by_title = [[at for at in texts if term(titles[at])] for term in (PARTY, CANDIDATE)]
    return (find(titles, [hints.party]) or by_title[0] or by_title[1] or texts)[:1]


def _counts(
    titles: list[str], fields: list[pd.Series], is_words: list[bool], hints: Hints
) -> list[int]:
    def could_be_votes(at: int) -> bool:
        cells = fields[at][fields[at] != ""]
        is_decimal = cells.str.contains(r"[.,](?:[1-9]|\d[1-9]|[1-9]\d)%?$").any()
        return not (
            cells.empty or is_words[at] or is_decimal or RATE(titles[at]) or CODE(titles[at])
        )

    numbers = [at for at in range(len(titles)) if could_be_votes(at)]
    return find(titles, [hints.votes]) or [at for at in numbers if VOTES(titles[at])] or numbers


def _field(grid: Grid, titles: list[str], choices: list[int], hint: str) -> int:
    if len(choices) != 1:
        raise InputError(
            f"{grid.sheet.place()} has a block of columns per candidate ({listed(titles, 8)}). "
            f"Say which holds the {hint} with {settle_with(hint)}."
        )
    return choices[0]
