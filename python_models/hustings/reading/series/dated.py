"""A dated table as it is read: its rows, its shares, and what has been left out."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

import pandas as pd

from hustings.reading.account import LeftOut, Reading
from hustings.reading.units import UNITS

_ROWS = {
    "row": object,  # its label in the table
    **dict.fromkeys(["start_date", "end_date"], "datetime64[us]"),
    **dict.fromkeys(["date_precision", "pollster", "country"], "str"),
    "sample_size": float,
    "area": "str",  # blank if it is the nation
    "fault": "str",  # why its figures cannot be used
}
_NO_ROWS = pd.DataFrame(columns=list(_ROWS)).astype(_ROWS)


@dataclass(eq=False)
class Dated:
    """`rows` and `shares` have the same index, in date order."""

    source: str
    rows: pd.DataFrame = field(default_factory=_NO_ROWS.copy)
    shares: pd.DataFrame = field(default_factory=pd.DataFrame)
    whole: int = 1
    set_aside: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def by_date(self) -> pd.DataFrame:
        return self.shares.set_axis(pd.DatetimeIndex(self.rows["end_date"]).rename(None))

    def leave_out(self, part: str, labels: Collection[Hashable], reason: str) -> None:
        self.set_aside += [LeftOut(part, label, reason) for label in labels]

    def drop_rows(self, reasons: pd.Series) -> None:
        """Those with a reason."""
        if (reasons := reasons.dropna()).empty:
            return
        labels = self.rows["row"][reasons.index]
        self.set_aside += [LeftOut("row", *each) for each in zip(labels, reasons, strict=True)]
        self.rows, self.shares = (x.drop(index=reasons.index) for x in (self.rows, self.shares))

    def drop_columns(self, reasons: dict[Hashable, str]) -> None:
        self.set_aside += [LeftOut("column", title, why) for title, why in reasons.items()]
        self.shares = without(self.shares, reasons)

    def reading(self, row_kind: str) -> Reading:
        means = dict((self.whole * self.shares.mean()).dropna())
        kept = (tuple(self.set_aside), tuple(self.notes))
        return Reading(self.source, len(self.rows), row_kind, UNITS[self.whole], means, *kept)


def where(is_so: pd.Series, reason: str) -> pd.Series:
    return pd.Series(reason, is_so.index[is_so], dtype="str")


def without(table: pd.DataFrame, titles: Collection[Hashable]) -> pd.DataFrame:
    """By position, since a title may be a tuple."""
    return table.iloc[:, [title not in titles for title in table]] if titles else table
