"""Tables with a row for each party or candidate in each area."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading import headings
from hustings.reading.account import LeftOut
from hustings.reading.areas import (
    MOST_PARTS,
    contests,
    group_numbers,
    is_contest,
    label_keys,
    where_advice,
)
from hustings.reading.arithmetic import MOST_ROWS, rounding_of, sample_of
from hustings.reading.hints import find, settle_with
from hustings.reading.table import Table

NO_PARTY = "No party"
_MOST_PARTIES = 200  # kept apart, so that a file of independents cannot fill the memory
_FEWEST_ROWS_EACH = 1.5  # for an area, on average: most are contested
_MOST_LABELS = 8  # tried as the parts of an area's name


def as_wide(table: Table) -> Table:
    """With a row per area and a column per party. A table that has those is left as it is."""
    hints, titles = table.hints, list(table.labels)
    if not titles or table.parties or not len(table.values) or not table.titles:
        return table
    counts = _could_be_votes(table)
    said = [titles[at] for at in find(titles, [hints.party])]
    titled = [
        title
        for term in (headings.PARTY, headings.CANDIDATE)
        for title in sorted(titles, key=headings.CODE)
        if term(title)
    ]
    named_votes = find(table.titles, [hints.votes]) or [
        at for at in counts if headings.VOTES(table.titles[at])
    ]
    is_surely_long = bool(said) or (len(counts) < 2 and (bool(titled) or len(table.titles) < 2))
    has_names = table.is_indexed and table.rows.dtype.kind != "i"
    has_names = has_names or any(cells.is_unique for cells in table.labels.values())
    if has_names and not (is_surely_long or (titled and named_votes)):
        return table
    table = _with_tallies_named(table, (said or titled)[:1])
    numbers = {title: pd.factorize(label_keys(cells))[0] for title, cells in table.labels.items()}
    weights = np.abs(np.nan_to_num(table.values[:, (named_votes or counts or [0])[0]])) + 1e-9
    untitled = [title for title in titles if title not in titled]
    untitled.sort(key=lambda title: (headings.AREA(title), numbers[title].max()))
    for party in said or [*titled, *untitled]:
        parts = _area_parts(table, numbers, party, weights)
        if not parts:
            continue
        area = group_numbers([numbers[title] for title in parts])
        varying = [at for at in counts if not _is_of_area(table.values[:, at], area)]
        if said or party in titled or len(varying) <= 1:
            if not (said or party in titled or any(map(headings.AREA, parts))):
                _refuse_if_transposable(table, party, numbers[party], area)
            return _pivoted(table, party, numbers[party], area, _votes(table, varying, named_votes))
    if (is_surely_long and len(titles) > 1) or (titled and named_votes and not has_names):
        several = contests(table, np.arange(len(table.values)))
        remedy = f"Name its columns with {settle_with('area')}, --party and --votes"
        raise InputError(
            f"{table.name} seems to have a row per party, but no columns name areas in which each "
            f"party has one row. {_contest_advice(table, several[0]) if several else remedy}."
        )
    return table


def votes_by_party(area: Integers, names: pd.Series, votes: Floats) -> tuple[list[str], Floats]:
    """Areas x parties, NaN where a party has no row. Several rows of one party are added up."""
    is_counted = ~np.isnan(votes)
    names = names[is_counted].replace("", NO_PARTY)
    party, _ = pd.factorize(label_keys(names))
    parties = list(names.iloc[np.unique(party, return_index=True)[1]])
    if len(parties) > _MOST_PARTIES:
        largest = np.sort(np.bincount(party, votes[is_counted]).argsort()[-_MOST_PARTIES:])
        parties = [*(parties[at] for at in largest), "All others"]
        party = np.where(np.isin(party, largest), np.searchsorted(largest, party), len(largest))
    shape = (area.max() + 1, len(parties))
    cells = area[is_counted] * len(parties) + party
    added = np.bincount(cells, votes[is_counted], shape[0] * shape[1])
    return parties, np.where(np.bincount(cells, minlength=added.size), added, np.nan).reshape(shape)


def _with_tallies_named(table: Table, parties: list[str]) -> Table:
    """A total, the roll or the spoilt ballots may be entered as a candidate without a party."""
    labels, terms = dict(table.labels), (headings.TOTAL, headings.SPOILT, headings.ROLL)
    for party, candidate in product(parties, filter(headings.CANDIDATE, table.labels)):
        names, is_blank = labels[candidate], labels[party] == ""
        tallies = [name for name in names[is_blank].unique() if any(term(name) for term in terms)]
        labels[party] = labels[party].mask(is_blank & names.isin(tallies), names)
    return replace(table, labels=labels)


def _could_be_votes(table: Table) -> list[int]:
    """The columns of counts; or, if there are none, of shares."""
    values = sample_of(table.values)
    terms = (headings.ROLL, headings.DETAIL, headings.MARGIN, headings.CHANGE, headings.SEATS)
    possible = [
        at
        for at, (title, column) in enumerate(zip(table.titles, values.T, strict=True))
        if len(column) and np.ptp(column) and (column < 0).mean() < 0.1
        if not any(term(title) for term in terms)
    ]
    is_rate = (rounding_of(values) < 1) & (values.max(axis=0, initial=0) <= 100)
    counts = [at for at in possible if not (is_rate[at] or headings.RATE(table.titles[at]))]
    return possible if len(counts) < 1 or (len(counts) < 2 < is_rate.sum()) else counts


def _area_parts(
    table: Table, numbers: dict[str, Integers], party: str, weights: Floats
) -> list[str]:
    """The coarsest labels within which a party has one row, and any that tell namesakes apart."""
    titles, rows = list(numbers), len(weights)
    if said := [titles[at] for at in find(titles, table.hints.area)]:
        return [] if party in said else said
    # Votes are mostly for parties that stand in more than one area.
    if np.average(np.bincount(numbers[party])[numbers[party]] > 1, weights=weights) < 0.5:
        return []

    def groups(parts: tuple[str, ...] | list[str]) -> int:
        return int(group_numbers([numbers[title] for title in parts]).max()) + 1

    def has_one_row_each(parts: tuple[str, ...]) -> bool:
        cells = group_numbers([numbers[title] for title in (*parts, party)])
        return bool(np.average(np.bincount(cells)[cells] == 1, weights=weights) >= MOST_ROWS)

    usable = [
        title
        for title in titles
        if title != party and not headings.PARTY(title)
        if 1 < groups([title]) <= rows / _FEWEST_ROWS_EACH
        if not is_contest(title, table.labels[title])
    ]
    usable = sorted(usable, key=lambda title: (not headings.AREA(title), -groups([title])))
    for size in range(1, MOST_PARTS + 1):
        found = [p for p in combinations(usable[:_MOST_LABELS], size) if has_one_row_each(p)]
        if found := [parts for parts in found if groups(parts) <= rows / _FEWEST_ROWS_EACH]:
            parts = [*min(found, key=groups)]
            for title in usable:
                is_of_area = groups([*parts, title]) * MOST_ROWS <= groups(parts)
                if is_of_area and groups([*parts, title, party]) > groups([*parts, party]):
                    parts.append(title)
            return parts
    return []


def _is_of_area(column: np.ndarray, area: Integers) -> bool:
    """The same in all of an area's rows that give it."""
    is_given = pd.notna(column)
    each = np.empty(area.max() + 1, column.dtype)
    each[area[is_given]] = column[is_given]
    return bool((each[area] == column)[is_given].all())


def _refuse_if_transposable(table: Table, party: str, parties: Integers, area: Integers) -> None:
    if area.max() + 1 < 2 * (parties.max() + 1):
        raise InputError(
            f"{table.name} has a row per area and party, but does not show which column is which. "
            f"If the parties are in {party}, say so with {settle_with('party', party)}."
        )


def _votes(table: Table, varying: list[int], named: list[int]) -> int:
    totals = [at for at in varying if headings.TOTAL(table.titles[at])]
    for choices in (find(table.titles, [table.hints.votes]), varying, totals, named):
        if len(choices) == 1:
            return choices[0]
    raise InputError(
        f"{table.name} has a row per party, and its votes may be in any of "
        f"{listed([table.titles[at] for at in varying] or table.titles, 6)}. "
        f"Choose with {settle_with('votes')}."
    )


def _contest_advice(table: Table, title: str) -> str:
    return f"{where_advice(table, title)}, or add them up with --ignore {title} and --area"


def _pivoted(table: Table, party: str, parties: Integers, area: Integers, votes: int) -> Table:
    table.refuse_cells([votes], table.values[:, [votes]] < -1e-9, "Votes cannot be negative.")
    names = table.labels[party]
    is_repeat = pd.Series(group_numbers([area, pd.factorize(label_keys(names))[0]])).duplicated()
    notes = []
    if is_repeat.any():
        _refuse_repeats(table, area, parties)
        notes = [f"several rows in one area were added up for {listed(names[is_repeat].unique())}."]
    titles: list[Hashable]
    found, values = votes_by_party(area, names, table.values[:, votes])
    first = np.unique(area, return_index=True)[1]
    beside = [at for at in range(len(table.titles)) if _is_of_area(table.values[:, at], area)]
    beside = [at for at in beside if at != votes]
    given = pd.DataFrame(table.values[:, beside]).groupby(area).first().to_numpy()
    titles = [*found, *(table.titles[at] for at in beside)]
    unused = [title for at, title in enumerate(table.titles) if at not in [votes, *beside]]
    return replace(
        table,
        rows=table.rows[first],
        positions=table.positions[first],
        is_indexed=False,
        labels={
            title: cells.iloc[first].reset_index(drop=True)
            for title, cells in table.labels.items()
            if title != party and _is_of_area(label_keys(cells).to_numpy(object), area)
        },
        titles=titles,
        values=np.hstack([values, given]),
        parties=tuple(found),
        left_out=(*table.left_out, *(LeftOut("column", t, "not the votes") for t in unused)),
        notes=(*table.notes, *notes),
    )


def _refuse_repeats(table: Table, area: Integers, parties: Integers) -> None:
    """A party's rows are added up if they are candidates, but not if contests or copies."""
    cells = group_numbers([area, parties])
    for title in contests(table, np.arange(len(area))):
        if group_numbers([cells, pd.factorize(table.labels[title])[0]]).max() > cells.max():
            raise InputError(
                f"{table.name} has a party twice in an area. {_contest_advice(table, title)}."
            )
    rows = pd.concat([pd.DataFrame(table.labels), pd.DataFrame(table.values)], axis="columns")
    # Two independents may tie on a few votes.
    is_copy = rows.duplicated().to_numpy() & (np.nan_to_num(table.values).max(axis=1) >= 100)
    if is_copy.any() and not table.hints.ignore:
        row = int(is_copy.argmax())
        raise InputError(
            f"{table.name}, row {table.rows[row]} ({table.row_name(row)}) repeats an earlier row. "
            "Remove one of them."
        )
