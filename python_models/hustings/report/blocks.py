"""What a section is made of.

A block holds the rows for every choice. The page shows those that match the controls named in the
block's `by`; a control is named after the column that it filters.
"""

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
    """Rows of `value` and `label`, the default first."""

    kind = "control"
    is_search: bool = False


@dataclass
class Table(Block):
    kind = "table"
    is_folded: bool = False


@dataclass
class Figure(Block):
    kind = "figure"
    draw: Callable[[pd.DataFrame], Any] = field(kw_only=True)
    is_wide: bool = False
    is_tall: bool = False  # sits beside the next two figures
    picks: str = ""  # the control that a click on a mark sets


@dataclass
class Group:
    """Blocks that sit together: controls, and then what they change."""

    title: str
    blocks: list[Block]

    @property
    def shown(self) -> list[Block]:
        return [block for block in self.blocks if len(block.rows)]


@dataclass
class Section:
    finding: Sentence
    groups: list[Group]


def sentences(name: str, rows: pd.DataFrame, write: Callable[[Any], str], by: Columns) -> Sentence:
    """A sentence for each row, which `write` gets as a named tuple."""
    if rows.empty:
        return Sentence(name, rows)
    text = [write(row) for row in rows.itertuples(index=False)]
    return Sentence(name, rows[list(by)].assign(text=text), by=by)
