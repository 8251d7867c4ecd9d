"""The record of what was read from a table, and of what was set aside and why."""

import inspect
import traceback
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from hustings.core.labels import listed
from hustings.core.limits import MAX_OPTIONS

_MOST_NAMED = 6  # of those left out for one reason, so that a reading stays a few lines long


class LeftOut(NamedTuple):
    part: str  # "row", "column" or "cell"
    label: Hashable
    reason: str  # a phrase that can stand in brackets after the label


@dataclass(frozen=True, repr=False)
class Reading:
    """What was taken from one table. Its text is a few lines for a person to check."""

    source: str
    rows: int
    row_kind: str  # in the plural: "areas", "polls"
    units: str  # "votes", "per cents" or "fractions"
    totals: Mapping[Hashable, float] = field(default_factory=dict)  # or means, of shares
    set_aside: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()  # whole sentences: what was assumed

    @property
    def left_out(self) -> pd.DataFrame:
        """A row for each row, column or cell that was set aside: `part`, `label`, `reason`."""
        return pd.DataFrame(list(self.set_aside), columns=list(LeftOut._fields))

    @property
    def cautions(self) -> list[str]:
        """The lines that say more than a tidy table's would."""
        lines = [*_lines(self.set_aside), *self.notes]
        return [f"{self.source}: {line}" for line in lines]

    def warn(self) -> None:
        """Raise the cautions as warnings, against the line that called Hustings."""
        package = str(Path(__file__).parents[1])
        for line in self.cautions:
            warnings.warn(line, stacklevel=_depth_outside(package))

    @property
    def headline(self) -> str:
        style = {"votes": ",.0f", "per cents": ".1f", "fractions": ".3f"}.get(self.units, ",.4g")
        totals = [f"{name} {total:{style}}" for name, total in self.totals.items()]
        amounts = self.units if self.units == "votes" else f"mean {self.units}"
        headline = f"{self.source}: {self.rows:,} {self.row_kind}"
        return headline + (f"; {amounts}: {listed(totals, MAX_OPTIONS)}." if totals else ".")

    def __repr__(self) -> str:
        return "\n".join([self.headline, *self.cautions])


def _lines(left_out: Iterable[LeftOut]) -> list[str]:
    labels: dict[str, dict[str, list[Hashable]]] = defaultdict(lambda: defaultdict(list))
    for part, label, reason in left_out:
        labels[part][reason].append(label)
    return [
        f"left out the {part}{'s' if sum(map(len, by_reason.values())) > 1 else ''} "
        + "; ".join(f"{listed(some, _MOST_NAMED)} ({why})" for why, some in by_reason.items())
        + "."
        for part, by_reason in labels.items()
    ]


def _depth_outside(package: str) -> int:
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return len(list(takewhile(lambda frame: frame.f_code.co_filename.startswith(package), frames)))
