"""What a section is made of.

A block holds the rows for every choice. The page shows those that match the controls named in the
block's `by`, and hides a block that has none. A control is named after the column that it filters.
"""

from collections import namedtuple
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

import pandas as pd

Columns = tuple[str, ...]


@dataclass
class Block:
    kind: ClassVar[str]
    name: str
    rows: pd.DataFrame
    title: str = ""
    note: str = ""
    by: Columns = ()


@dataclass
class Sentence(Block):
    """Rows of `text`. The first is the one that matches the controls as the page opens."""

    kind = "sentence"


@dataclass
class Control(Block):
    """Rows of `value` and `label`, the default first.

    They may have a `heading` to list them under, a `caption` for charts to use in place of the
    label, and a `credit` in place of the chart's.
    """

    kind = "control"
    is_search: bool = False


@dataclass
class Table(Block):
    kind = "table"
    is_folded: bool = False


@dataclass(kw_only=True)
class Figure(Block):
    kind = "figure"
    draw: Callable[..., Any]
    place: str = ""  # for its caption, if not the home country
    credit: str = ""  # unless a choice has its own
    parties: pd.DataFrame | None = None
    outline: pd.DataFrame | None = None  # the rows that set its scales, if any do
    caveats: Columns = ()  # the sentences that a saved picture takes with it
    shares_of: str = ""  # the page works out each row's `share` of this column's `voters`
    picks: str = ""  # the control that a click on a mark sets
    is_wide: bool = False


@dataclass
class Group:
    """Blocks that sit together: controls, and then what they change."""

    title: str
    blocks: list[Block]

    @property
    def shown(self) -> list[Block]:
        return [block for block in self.blocks if len(block.rows)]


@dataclass
class Headline:
    """One of the few things that the page opens with."""

    title: str
    figure: str
    text: str
    is_simulated: bool


@dataclass
class Section:
    finding: Sentence
    record: Sentence  # how the finding's method has done on like cases
    groups: list[Group]
    headline: Headline | None = None
    checks: list[Group] = field(default_factory=list)  # shown last, under Trust


def sentences(
    name: str, rows: pd.DataFrame, write: Callable[[Any], str], by: Columns = ()
) -> Sentence:
    """A sentence for each row, which `write` gets as a named tuple."""
    if rows.empty:
        return Sentence(name, rows)
    text = [write(row) for row in records(rows)]
    kept = [*by, *rows.columns.intersection(["is_simulated"])]
    return Sentence(name, rows[kept].assign(text=text), by=by)


def sentence(name: str, text: str) -> Sentence:
    return Sentence(name, pd.DataFrame({"text": [text]}))


def records(rows: pd.DataFrame) -> list[Any]:
    """As `itertuples`, which is several times slower on columns of text."""
    row = namedtuple("row", rows.columns)  # type: ignore[misc]
    return list(map(row._make, zip(*(column.tolist() for _, column in rows.items()), strict=True)))
