"""Finds the header of a grid of text, which may have titles above it and be several rows deep."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags
from hustings.reading.numbers import BLANKS, looks_numeric
from hustings.reading.sheet import HEAD_ROWS

_DEEPEST = 4  # such as party, ballot, election and measure


@dataclass(frozen=True)
class Header:
    last_row: int
    titles: list[tuple[str, ...]]  # each column's words, from the top row down


def find_header(cells: pd.DataFrame) -> Header | None:
    """The rows over the first row of numbers that it takes to tell the columns apart."""
    head = cells.head(2 * HEAD_ROWS)
    flat = pd.Series(head.to_numpy().ravel(), dtype="str")
    text = flat.to_numpy(object).reshape(head.shape)
    is_number = looks_numeric(flat).to_numpy(bool).reshape(head.shape)
    is_filled = ~flat.str.lower().isin(BLANKS).to_numpy().reshape(head.shape)
    first = _first_data_row(text, is_number, is_filled)
    if first is None:
        return None
    is_numeric = is_number[first:].any(axis=0)
    above = [row for row in range(first) if is_filled[row, is_numeric].any()]
    has_data = is_filled[first:].any(axis=0)
    levels: list[int] = []
    for row in above[::-1][:_DEEPEST]:
        if (text[row] != "").sum() < 2:  # a title, or a note under the header
            if levels:
                break
            continue
        levels.insert(0, row)
        titles = _titles(text[levels])
        if _tells_apart(titles, has_data):
            break
    # A title of a few cells above a header that repeats itself helps no more than none.
    while len(levels) > 1 and _clashes(text[levels[1:]]) <= _clashes(text[levels]):
        levels.pop(0)
    return Header(int(head.index[levels[-1]]), _titles(text[levels])) if levels else None


def _first_data_row(text: np.ndarray, is_number: Flags, is_filled: Flags) -> int | None:
    lower = slice(len(text) // 2, None)
    is_numeric = is_number[lower].sum(axis=0) > is_filled[lower].sum(axis=0) / 2
    numbers = (is_number & is_numeric).sum(axis=1)
    if not numbers.any():
        return None
    # A title such as "Election, 2024" has a number too, but few cells.
    is_full = (text != "").sum(axis=1) > np.median((text != "").sum(axis=1)[numbers > 0]) / 2
    is_data = is_full & (numbers > (is_filled & is_numeric).sum(axis=1) / 2)
    # Under a header, a named row with a number, or with a name that comes again below, is data
    # too: its other cells are blank, or are mistakes to be named.
    is_header = is_full & (numbers == 0) & (is_filled & is_numeric).any(axis=1)
    first = is_data.argmax()
    for row in np.flatnonzero(is_header[:first]) + 1:
        is_label = is_filled[row] & ~is_numeric
        alike = text[row + 1 :] == text[row]
        comes_again = is_full[row] and alike[~alike.all(axis=1)][:, is_label].any()
        has_number = numbers[row] > 0 and not is_header[row:first].any()
        is_data[row] |= is_label.any() and (has_number or comes_again)
    for row in np.flatnonzero(is_data):
        is_unnamed = not is_filled[row, ~is_numeric].any()
        could_be_header = is_unnamed or not (is_full[:row] & ~is_data[:row]).any()
        if not (could_be_header and _are_headings(list(text[row, is_number[row] & is_numeric]))):
            return int(row)
    return None


def _are_headings(numbers: list[str]) -> bool:
    """Lists known by their numbers, 1, 2, 3; or years."""
    is_counting = numbers == [str(number + 1) for number in range(len(numbers))]
    is_years = all(len(number) == 4 and "1900" < number < "2100" for number in numbers)
    return len(numbers) > 1 and (is_counting or (is_years and len(set(numbers)) < len(numbers)))


def _titles(levels: np.ndarray) -> list[tuple[str, ...]]:
    """A merged cell's text is in its first column only, so it is carried across the rest."""
    spread = levels.copy()
    for level in range(len(levels) - 1):
        has_below = (levels[level + 1 :] != "").any(axis=0)
        for column in range(1, levels.shape[1]):
            is_same_span = (spread[:level, column] == spread[:level, column - 1]).all()
            is_heading = has_below[column - 1 : column + 1].all()
            if not spread[level, column] and is_same_span and is_heading:
                spread[level, column] = spread[level, column - 1]
    return [tuple(dict.fromkeys(word for word in column if word)) for column in spread.T]


def _tells_apart(titles: list[tuple[str, ...]], has_data: Flags) -> bool:
    used = [title for title, is_used in zip(titles, has_data, strict=True) if is_used]
    return len(set(used)) == len(used) and all(used)


def _clashes(levels: np.ndarray) -> int:
    """How many columns have no title, or another's."""
    return levels.shape[1] - len(set(_titles(levels)) - {()})
