"""The one reader of result tables: a table in, its votes and an account of the rest out."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.core.limits import MAX_AREAS
from hustings.reading import headings
from hustings.reading.account import LeftOut, Reading
from hustings.reading.areas import Naming, best_namings, first_naming, namings
from hustings.reading.columns import Columns
from hustings.reading.freaks import is_missing_code
from hustings.reading.hints import settle_with
from hustings.reading.sorting import sort_columns
from hustings.reading.table import Table
from hustings.reading.total_rows import total_rows
from hustings.reading.units import UNITS, is_off_whole

_DISAGREEMENT = 0.05  # a row further than this from its own total has a wrong figure


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """What `read_results` found. `fit_flows` and `project_seats` take it in place of a table."""

    table: Table
    columns: Columns
    rows: Integers  # of the table: those that are areas
    naming: Naming
    options: pd.Index
    values: Floats  # areas x options
    whole: int | None  # 1 for fractions, 100 for per cents
    non_voter: Hashable | None  # the option that means "did not vote", if one does
    faults: dict[int, str]  # by the table's row, why it cannot be right; these are not in `rows`
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...] = ()

    @cached_property
    def votes(self) -> pd.DataFrame:
        """Areas x options, in `units`; NaN where an option did not stand."""
        return pd.DataFrame(self.values, self.naming.areas, self.options)

    @property
    def stood(self) -> pd.DataFrame:
        return self.votes.notna()

    @property
    def units(self) -> str:
        """One of "votes", "per cents" and "fractions"."""
        return UNITS[self.whole]

    @property
    def roll_title(self) -> Hashable | None:
        return None if self.columns.roll is None else self.table.titles[self.columns.roll]

    @property
    def electorate(self) -> pd.Series | None:
        if self.columns.roll is None:
            return None
        roll = self.table.values[self.rows, self.columns.roll]
        return pd.Series(roll, self.naming.areas, name="electorate")

    @property
    def labels(self) -> pd.DataFrame:
        """The table's columns of words and codes, by area."""
        labels = {title: cells.to_numpy()[self.rows] for title, cells in self.table.labels.items()}
        return pd.DataFrame(labels, self.naming.areas, dtype="str")

    @property
    def reading(self) -> Reading:
        """What was read, and what was set aside and why."""
        totals = np.nansum(self.values, axis=0) / (len(self.rows) if self.whole else 1)
        faults = (LeftOut("row", self.table.row_name(r), why) for r, why in self.faults.items())
        return Reading(
            source=self.table.name,
            rows=len(self.rows),
            row_kind="areas",
            units=self.units,
            totals=dict(zip(self.options, totals.tolist(), strict=True)),
            set_aside=(*self.left_out, *unused_labels(self.table, self.naming), *faults),
            notes=self.notes,
        )

    def __repr__(self) -> str:
        electorate = [] if self.roll_title is None else [f"The electorate is {self.roll_title}."]
        return "\n".join([repr(self.reading), *electorate])

    def area_of(self, row: int) -> Hashable:
        """The name of one of the table's rows, whether or not it was kept."""
        if self.naming.titles:
            return ", ".join(self.table.labels[title].iat[row] for title in self.naming.titles)
        return self.table.rows[row]

    def named_like(self, areas: pd.Index) -> Self:
        """By whichever of its labels, such as codes or names, these areas go by."""
        if not self.table.labels:
            return self
        choices = [self.naming, *namings(self.table, self.rows)]
        return replace(self, naming=best_namings(choices, [Naming((), areas)])[0])

    def without(self, faults: dict[int, str]) -> Self:
        """Less some of its areas, given by their positions."""
        if not faults:
            return self
        kept = np.delete(np.arange(len(self.rows)), list(faults))
        return replace(
            self,
            rows=self.rows[kept],
            naming=self.naming.take(kept),
            values=self.values[kept],
            faults=self.faults | {int(self.rows[at]): why for at, why in faults.items()},
        )


def read_table(table: Table) -> Results:
    """All that one table shows by itself. A column that may be the roll is still an option."""
    if not len(table.values):
        raise _too_few(table)
    _check_length(table)
    columns, whole = sort_columns(table)
    options = columns.options
    tallies = [*columns.titled(headings.ROLL), *columns.titled(headings.TOTAL)]
    if len(options) < 2 or (len(tallies) >= len(options) and not table.hints.options):
        raise _too_few(table, columns.aside)
    values = table.values[:, options]
    table.refuse_cells(options, values < -1e-9, "Votes cannot be negative.")
    values = np.maximum(values, 0)  # a remainder may be a rounding error below zero
    _check_titles(table, columns)
    _refuse_thousands(table, columns, values)
    is_total = np.zeros(len(values), dtype=bool)
    if not table.hints.is_screened:
        is_total = total_rows(table, _counts(table, columns, whole))
    is_blank = _is_blank(table)
    rows = np.flatnonzero(~is_total & ~is_blank)
    # A party of a long table that had only a row of totals is none.
    is_kept = ~np.isnan(values[rows]).all(axis=0) | np.isnan(values).all(axis=0)
    values = values[rows][:, is_kept]
    titles = [table.titles[at] for at in np.array(options)[is_kept]]
    left_out = [
        *(LeftOut("row", table.row_name(row), "a total") for row in np.flatnonzero(is_total)),
        *(LeftOut("row", table.row_name(row), "no figures") for row in np.flatnonzero(is_blank)),
        *(LeftOut("column", _shown(table, at), why) for at, why in sorted(columns.aside.items())),
    ]
    results = Results(
        table=table,
        columns=columns,
        rows=rows,
        naming=first_naming(table, rows),
        options=pd.Index(titles, tupleize_cols=False),
        values=values,
        whole=whole,
        non_voter=table.titles[columns.non_voter] if columns.non_voter in options else None,
        faults={},
        left_out=(*table.left_out, *(each for each in left_out if each.reason)),
        notes=table.notes,
    )
    return results if table.hints.is_screened else results.without(_faults(results))


def _counts(table: Table, columns: Columns, whole: int | None) -> Floats | None:
    """The columns that a row of totals adds up: the votes or, beside shares, any counts."""
    if whole is None:
        return np.maximum(table.values[:, columns.options], 0)
    counts = [
        at for at in columns.aside if columns.steps[at] == 1 and columns.values[:, at].max() > 100
    ]
    return np.abs(table.values[:, counts]) if counts else None


def _is_blank(table: Table) -> Flags:
    """A heading among the rows, or an empty line, is no area; but an index is taken as given."""
    is_blank = np.asarray(np.isnan(table.values).all(axis=1))
    if table.is_indexed:
        return is_blank & pd.isna(table.rows.to_flat_index()) if is_blank.any() else is_blank
    return is_blank & bool(table.labels)


def unused_labels(table: Table, naming: Naming) -> list[LeftOut]:
    used = [*naming.titles, *table.labels_called([table.hints.group, *table.hints.where])]
    return [LeftOut("column", t, "a label") for t in table.labels if t and t not in used]


def _faults(results: Results) -> dict[int, str]:
    """By position, the areas whose own figures disagree."""
    table, columns, values = results.table, results.columns, results.values
    totals, faults = np.nansum(values, axis=1), {}
    if results.whole and totals.any():
        for at in np.flatnonzero(is_off_whole(totals, results.whole)):
            faults[at] = f"adds up to {totals[at]:.4g}, where the rest are {results.units}"
    elif columns.total is not None:
        stated = table.values[results.rows, columns.total]
        added = np.nansum(table.values[results.rows][:, list(columns.parts)], axis=1)
        is_off = (np.abs(added - stated) > _DISAGREEMENT * stated + 1) & (stated > 0)
        title = table.titles[columns.total]
        for at in np.flatnonzero(is_off):
            faults[at] = f"adds up to {added[at]:,.0f}, but its {title} is {stated[at]:,.0f}"
    if not results.whole and (values % 1000 == 999).any():
        for option, column in zip(results.options, values.T, strict=True):
            for at in np.flatnonzero(is_missing_code(column) & (column > 4 * np.median(totals))):
                faults[at] = f"has {column[at]:.0f} for {option}, a code for no figure"
    return {int(at): faults[at] for at in sorted(faults)}


def _check_length(table: Table) -> None:
    # One more is allowed for, in case it holds totals.
    if len(table.values) > MAX_AREAS + 1:
        raise InputError(
            f"{table.name} has {len(table.values):,} areas; the limit is {MAX_AREAS:,}."
        )


def _check_titles(table: Table, columns: Columns) -> None:
    keys = [name_key(table.titles[at]) for at in columns.options]
    if "" in keys:
        columns.doubt("a column of numbers has no name")
    if len(set(keys)) < len(keys):
        again = [table.titles[at] for n, at in enumerate(columns.options) if keys[n] in keys[:n]]
        raise InputError(
            f"{table.name} has two columns for {listed(again)}. Add them up or rename one."
        )


def _refuse_thousands(table: Table, columns: Columns, values: Floats) -> None:
    """1.234 beside 987 is a thousand and more, which something has already misread."""
    if (columns.steps[columns.options] == 0.001).any():
        is_part = np.nan_to_num(values) % 1 > 0
        largest = np.where(is_part, values, 0).max(axis=0)
        usual = np.array([np.median(c[c % 1 == 0]) if (c % 1 == 0).any() else 0 for c in values.T])
        table.refuse_cells(
            columns.options,
            is_part & (usual >= 100) & (largest < usual / 10),
            "It may be a decimal or thousands. Save it without thousands separators.",
        )


def _shown(table: Table, at: int) -> Hashable:
    return table.titles[at] if table.titles[at] != "" else "an untitled one"


def _too_few(table: Table, aside: dict[int, str] | None = None) -> InputError:
    others = [f"{table.titles[at]} ({why or 'the roll'})" for at, why in (aside or {}).items()]
    others += [f"{title} (words or codes)" for title in table.labels if title]
    message = f"{table.name} needs a row for each area, and at least two options as columns."
    if others:
        remedy = settle_with("options", "A,B,C")
        message += f" These are none: {listed(others, 6)}. If some are, name them with {remedy}."
    return InputError(message)
