"""Which labels name a table's areas, and which areas two tables share."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from hustings.core.arrays import Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.headings import AREA, CODE, CONTEST, PARTY
from hustings.reading.hints import settle_with
from hustings.reading.table import Table

MOST_PARTS = 3  # of an area's name, such as its region, its town and its polling station
_MOST_LABELS = 6  # tried as those parts
_YEAR = re.compile(r"(19|20)\d\d(?!\d)")
_NEARLY_ALL = 0.98  # of the areas: codes that match these as their names do were not given out anew


@dataclass(frozen=True, eq=False)
class Naming:
    """One way to name each of some rows."""

    titles: tuple[str, ...]  # none, for an index or for rows that have only their order
    areas: pd.Index
    parts: tuple[pd.Series, ...] = ()
    is_order: bool = False

    @cached_property
    def keys(self) -> pd.Index:
        """The names without what differs between files; or as they are, if that makes two alike."""
        levels = range(self.areas.nlevels)
        parts = self.parts or [self.areas.get_level_values(n).to_series() for n in levels]
        # The coarsest first, so that the order of the columns does not matter.
        keys = sorted((label_keys(part.astype("str")) for part in parts), key=pd.Index.nunique)
        joined = _joined(keys)
        return joined if joined.is_unique else self.areas.to_flat_index().astype("str")

    def take(self, rows: Integers) -> "Naming":
        parts = tuple(part.iloc[rows] for part in self.parts)
        return Naming(self.titles, self.areas[rows], parts, self.is_order)

    @property
    def is_words(self) -> bool:
        return not self.is_order and not self.keys[:100].str.fullmatch(r"[\d, ]*").all()


def label_keys(text: pd.Series) -> pd.Index:
    """Labels that differ only in case, spacing or a code's leading zeros are the same."""
    keys = pd.Index(text, dtype="str").fillna("")
    if not keys.str.isascii().all():
        keys = keys.str.normalize("NFKC").str.replace("\u2019", "'").str.casefold()
    keys = keys.str.lower().str.replace(r"\s+", " ", regex=True).str.strip()
    keys = keys.str.rstrip(".*")
    return keys.str.replace(r"^0*(\d+)(\.0)?$", r"\1", regex=True)


def group_numbers(columns: Sequence[Integers]) -> Integers:
    """One number, from zero, for each combination of the columns' own."""
    numbers = columns[0]
    for column in columns[1:]:
        numbers = pd.factorize(numbers * (column.max(initial=0) + 1) + column)[0]
    return numbers


def names_rows(labels: list[pd.Series]) -> bool:
    """Whether these labels together tell every row apart."""
    return bool(labels) and not pd.concat(labels, axis="columns").duplicated().any()


def is_contest(title: Hashable, values: np.ndarray | pd.Series) -> bool:
    """A column that tells elections, offices or ways of voting apart, and so names no area."""
    if not (CONTEST(title) or _YEAR.match(str(next(iter(values), "")))):
        return False
    distinct = pd.unique(values)
    if len(distinct) > max(2, len(values) / 4):
        return False
    is_dated = all(_YEAR.match(str(value)) for value in distinct[:20])
    is_dated = is_dated and 1 < len(distinct) <= len(values) / 2
    return is_dated or (CONTEST(title) and not AREA(title) and not CODE(title))


def contests(table: Table, rows: Integers) -> list[str]:
    """The labels that show more than one contest in these rows."""
    labels = {title: cells.iloc[rows] for title, cells in table.labels.items()}
    return [t for t, cells in labels.items() if is_contest(t, cells) and cells.nunique() > 1]


def where_advice(table: Table, title: str) -> str:
    values = [value for value in table.labels[title].unique() if value] or [""]
    return (
        f"It has rows for more than one {title} ({listed(values, 4)}). "
        f"Choose one with {settle_with('where', f'{title}={values[0]}')}"
    )


def namings(table: Table, rows: Integers) -> Iterator[Naming]:
    """Every way that the table gives each of these rows its own name, the likeliest first."""
    titles = list(table.labels)
    said = table.labels_called(table.hints.area)
    is_numbered = table.rows.dtype.kind == "i" and table.rows.name is None
    index = [Naming((), table.rows[rows])] if table.is_indexed and not said else []
    if not is_numbered or not titles:  # a filtered table's row numbers come after its labels
        yield from index
    labels = {title: table.labels[title].iloc[rows] for title in said or titles}
    usable = said or [t for t, cells in labels.items() if _could_name(t, cells)]
    numbers = {title: pd.factorize(labels[title])[0] for title in usable}
    usable = sorted(usable, key=lambda title: -numbers[title].max(initial=0))[:_MOST_LABELS]
    sizes = [len(said)] if said else range(1, MOST_PARTS + 1)
    for chosen in (chosen for size in sizes for chosen in combinations(usable, size)):
        chosen = tuple(sorted(chosen, key=titles.index))
        parts = tuple(labels[title] for title in chosen)
        is_blank = np.all([(part == "").to_numpy() for part in parts], axis=0)
        distinct = group_numbers([numbers[title] for title in chosen]).max(initial=-1) + 1
        if distinct == len(rows) > 0 and not is_blank.any():
            names = _joined([pd.Index(part) for part in parts])
            yield Naming(chosen, names.rename(", ".join(chosen) or None), parts)
    if is_numbered and titles:
        yield from index


def _could_name(title: str, cells: pd.Series) -> bool:
    """Not the winner's party, a contest, or the row numbers that pandas and R save."""
    is_row_number = (not title or title == "index") and cells.str.isdigit().all()
    if is_row_number and int(cells.str.len().max()) < 9:
        is_row_number = cells.astype(int).min() <= 1
    return not (is_row_number or PARTY(title) or is_contest(title, cells))


def first_naming(table: Table, rows: Integers) -> Naming:
    """The likeliest; or the rows' order, if nothing in the table is meant to name them."""
    if naming := next(namings(table, rows), None):
        return naming
    labels = {title: cells.iloc[rows] for title, cells in table.labels.items()}
    meant = table.labels_called(table.hints.area) or [
        title
        for title, cells in labels.items()
        if _could_name(title, cells)
        and title not in table.labels_called([table.hints.group])
        and (cells.nunique() > len(rows) / 2 or AREA(title) or CODE(title) or contests(table, rows))
    ]
    if not meant:
        return Naming((), pd.Index(table.positions[rows]), is_order=True)
    title = max(meant, key=lambda title: labels[title].nunique())
    cells = labels[title]
    if (cells == "").any():
        raise InputError(
            f"{table.name}, row {table.rows[cells.index[cells == ''][0]]}: "
            f"{title or 'the area'} is blank. Name the area, or remove the row."
        )
    remedy = f"Give each area one row, or name what tells them apart with {settle_with('area')}"
    if several := contests(table, rows):
        remedy = where_advice(table, several[0])
    repeated = listed(cells[cells.duplicated()].unique())
    raise InputError(f"{table.name} has a repeated area: {repeated}. {remedy}.")


def locate(earlier: Naming, later: Naming) -> Integers:
    """Where each of the earlier areas is among the later, or -1."""
    if earlier.areas.equals(later.areas):
        return np.arange(len(earlier.areas))
    exact = later.areas.to_flat_index().get_indexer(earlier.areas.to_flat_index())
    if exact.min(initial=0) >= 0 or not later.keys.is_unique:
        return exact
    loose = later.keys.get_indexer(earlier.keys)
    return np.where((exact >= 0) | np.isin(loose, exact), exact, loose)


def best_namings(earlier: list[Naming], later: list[Naming]) -> tuple[Naming, Naming, Integers]:
    """The two namings that share the most areas. Names overrule codes that were given out anew."""
    matches = [(a, b, locate(a, b)) for a in earlier for b in later]
    matches.sort(key=lambda match: -(match[2] >= 0).sum())
    most = (matches[0][2] >= 0).sum()
    by_name = next((at for a, _, at in matches if a.is_words and (at >= 0).sum() > most / 2), None)
    if by_name is None:
        return matches[0]
    is_named = by_name >= 0
    return next(m for m in matches if (m[2] == by_name)[is_named].mean() >= _NEARLY_ALL)


def _joined(parts: list[pd.Index]) -> pd.Index:
    return parts[0] if len(parts) == 1 else parts[0].str.cat(list(parts[1:]), sep=", ")
