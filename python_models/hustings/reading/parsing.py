"""From a DataFrame or a sheet, in any shape, to a table with a row per area."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.limits import MAX_COLUMNS, too_wide
from hustings.reading.areas import is_contest, names_rows
from hustings.reading.arithmetic import is_code
from hustings.reading.blocks import without_blocks
from hustings.reading.grid import Grid, as_text, chosen_rows, grid_of_frame, grid_of_sheet
from hustings.reading.headings import AREA, CODE, RATE, ROLL, TOTAL
from hustings.reading.hints import Hints, find
from hustings.reading.long import as_wide
from hustings.reading.numbers import filled, looks_numeric, to_numbers
from hustings.reading.sheet import Sheet
from hustings.reading.stacked import one_column_each
from hustings.reading.table import Table

_GLANCE = 2_000  # rows enough to tell words from numbers


def parse(source: Any, name: str, hints: Hints) -> Table:
    """`source` is a sheet, or a pandas or Polars DataFrame."""
    source = as_pandas(source)
    grid = as_grid(source, name, hints)
    length, headings = len(grid.positions if grid.is_file else source), grid.titles
    grid = without_blocks(one_column_each(chosen_rows(grid, hints), hints), hints)
    headings = [*headings, *grid.titles, *(p for t in headings if isinstance(t, tuple) for p in t)]
    grid = grid.without(dict.fromkeys(find(grid.titles, hints.ignore), "ignored"))
    table = as_wide(replace(typed(grid, hints), length=length))
    return replace(table, headings=(*headings, *table.titles))


def as_grid(source: Any, name: str, hints: Hints) -> Grid:
    if isinstance(source, Sheet):
        return grid_of_sheet(source)
    frame = as_pandas(source)
    if isinstance(frame, pd.Series) and frame.index.nlevels > 1:  # as `groupby` leaves it
        frame = frame.to_frame(frame.name or "votes")
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"{name} is a {type(frame).__name__}. Give a DataFrame with a row for each area."
        )
    if frame.shape[1] > MAX_COLUMNS:
        raise InputError(too_wide(name, frame.shape[1]))
    return grid_of_frame(frame, name, hints)


def typed(grid: Grid, hints: Hints) -> Table:
    """Words and codes become labels, and the rest numbers."""
    cells, titles = grid.sheet.cells, grid.titles
    said = find(titles, [*hints.area, hints.group, hints.party, *hints.where])
    counted = find(titles, [*hints.options, *hints.parties, *grid.parties])
    counted += find(titles, [hints.votes, hints.electorate, hints.non_voter])
    texts = {
        at: as_text(grid.column(at)).rename(at)
        for at, dtype in enumerate(cells.dtypes)
        if dtype.kind not in "iuf" and not (dtype.kind == "b" and at in counted)
    }
    labelled = {
        at for at, text in texts.items() if at not in counted and _is_label(text, titles[at])
    }
    numeric = [at for at in range(len(titles)) if at not in labelled and at not in said]
    values, notes = _numbers(grid, numeric, texts)
    codes = [] if len(titles) <= 2 and not labelled else _codes(grid, numeric, values, counted)

    def label(at: int) -> pd.Series:
        return (texts[at] if at in texts else as_text(grid.column(at))).reset_index(drop=True)

    labels = {at: label(at) for at in sorted({*labelled, *said, *codes})}
    is_first_a_name = grid.is_file and numeric[:1] == [0] and 0 not in counted + codes
    if is_first_a_name and not names_rows(list(labels.values())) and label(0).is_unique:
        labels = {0: label(0)} | labels
    kept = [column for column, at in enumerate(numeric) if at not in labels]
    table = Table(
        name=grid.sheet.place(),
        hints=hints,
        rows=cells.index,
        positions=grid.positions,
        length=len(cells),
        is_indexed=grid.is_indexed,
        labels=dict(zip(_distinct([titles[at] for at in labels]), labels.values(), strict=True)),
        titles=[titles[numeric[column]] for column in kept],
        values=values if len(kept) == len(numeric) else values[:, kept],
        parties=grid.parties,
        headings=tuple(titles),
        left_out=grid.left_out,
        notes=tuple(notes),
    )
    table.refuse_cells(list(range(len(kept))), np.isinf(table.values), "Give a number.")
    return table


def _is_label(text: pd.Series, title: Hashable) -> bool:
    cells = filled(text.iloc[:: len(text) // _GLANCE + 1])
    is_number = looks_numeric(cells)
    words, numbers = cells[~is_number], cells[is_number]
    if numbers.str.fullmatch(r"0\d+").any() and numbers.str.len().nunique() == 1:
        return True  # nobody pads votes with zeros
    if words.empty or _mark_of_absence(words, numbers):
        return False
    digits = numbers[numbers.str.fullmatch(r"[0-9]{1,15}")].astype(float).to_numpy()
    return len(words) > len(numbers) or _is_code(digits, title, could_be_area=True)


def _mark_of_absence(words: pd.Series, numbers: pd.Series) -> str | None:
    """The one word that a column of numbers has, again and again, where a party did not stand."""
    if len(words) < 2 or numbers.nunique() < 2 or words.str.casefold().nunique() > 1:
        return None
    return None if any(character.isdigit() for character in words.iloc[0]) else words.iloc[0]


def _numbers(
    grid: Grid, numeric: list[int], texts: dict[int, pd.Series]
) -> tuple[Floats, list[str]]:
    cells = grid.sheet.cells
    if not texts and len(numeric) == cells.shape[1]:
        return cells.to_numpy(float, na_value=np.nan), []
    values, notes = np.empty((len(cells), len(numeric))), []
    written, has_words = {}, np.zeros(values.shape, dtype=bool)
    for column, at in enumerate(numeric):
        if at not in texts:
            values[:, column] = grid.column(at).to_numpy(float, na_value=np.nan)
            continue
        text, some = texts[at], filled(texts[at])
        is_number = looks_numeric(some)
        if mark := _mark_of_absence(some[~is_number], some[is_number].head(_GLANCE)):
            text = text.where(text.str.casefold() != mark.casefold(), "")
            notes.append(f'"{mark}" under {grid.titles[at]} was read as did not stand.')
        elif not is_number.all():
            has_words[:, column] = text.isin(some[~is_number])
        written[column] = text.to_numpy()
    if written:
        names = _distinct([grid.titles[numeric[column]] for column in written])
        table = pd.DataFrame(
            dict(zip(names, written.values(), strict=True)), cells.index, dtype="str"
        )
        # "Merged with the next" in place of a row's figures is a remark, not a mistake.
        lacks = has_words[:, list(written)] | (table == "").to_numpy()
        is_remark = has_words.any(axis=1) & (lacks.sum(axis=1) > max(len(numeric) / 2, 2))
        values[:, list(written)] = to_numbers(
            grid.sheet, table.mask(np.broadcast_to(is_remark[:, None], table.shape), "")
        )
    return values, notes


def _codes(grid: Grid, numeric: list[int], values: Floats, counted: list[int]) -> list[int]:
    codes: list[int] = []
    for place, (at, column) in enumerate(zip(numeric, values.T, strict=True)):
        title = grid.titles[at]
        # Codes come before the votes; after them, ID and NR are parties.
        is_leading = place == len(codes) and not grid.is_indexed
        if str(title).isupper() and len(str(title)) <= 3 and not is_leading:
            title = ""
        if at not in counted and _is_code(column, title, at == 0 and is_leading):
            codes.append(at)
    return codes


def _is_code(column: Floats, title: Hashable, could_be_area: bool) -> bool:
    given = column[np.isfinite(column)]
    if len(given) <= len(column) / 2 or (given % 1).any():
        return False
    is_area = could_be_area and AREA(title) and not (RATE(title) or ROLL(title) or TOTAL(title))
    return CODE(title) or is_area or is_code(given) or is_contest(title, given)


def _distinct(titles: list[Hashable]) -> list[str]:
    names: list[str] = []
    for title in map(str, titles):
        names.append(f"{title} ({len(names) + 1})" if title in names else title)
    return names
