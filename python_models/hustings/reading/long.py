"""Tables with a row for each party or candidate in each area."""

from collections.abc import Iterator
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
from hustings.reading.arithmetic import MOST_ROWS, parts_of, rounding_of, sample_of, varies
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
    said = table.labels_called([hints.party])
    # Of a party's name and its abbreviation, the one that tells fewer apart has no variants.
    ranked = sorted(titles, key=lambda title: (headings.CODE(title), table.labels[title].nunique()))
    titled = [t for term in (headings.PARTY, headings.CANDIDATE) for t in ranked if term(t)]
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
    guesses = [] if said or any(map(headings.PARTY, titles)) else _could_be_parties(table, ranked)
    for party, parts in _layouts(table, numbers, weights, said or titled, guesses):
        area, label = group_numbers([numbers[title] for title in parts]), numbers[party]
        of_area = _steady_columns(table, area)
        varying = [at for at in counts if at not in of_area]
        if not (said or party in titled):
            # A figure that an area repeats in each of its rows shows that they are not areas.
            is_repeated = any(varies(np.nan_to_num(table.values[:, at])) for at in of_area)
            if len(varying) > 1 and not (is_repeated or _differs_by(table, varying, label)):
                continue
            if not any(map(headings.AREA, parts)):
                _refuse_if_transposable(table, party, label, area)
        # A number that each party keeps is its own, or its candidate's.
        varying = [at for at in varying if not _is_steady(table.values[:, at], label)] or varying
        return _pivoted(table, party, area, _votes(table, varying, named_votes))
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


def _could_be_parties(table: Table, titles: list[str]) -> list[str]:
    """The labels whose titles say nothing of what they hold."""
    groups = table.labels_called([table.hints.group])
    return [
        title
        for title in titles
        if not (headings.CANDIDATE(title) or headings.AREA(title) or title in groups)
        if not is_contest(title, table.labels[title])
    ]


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


def _layouts(
    table: Table,
    numbers: dict[str, Integers],
    weights: Floats,
    named: list[str],
    guesses: list[str],
) -> Iterator[tuple[str, list[str]]]:
    """The columns that could hold the parties, likeliest first, each with those of its areas."""
    # A winner's column may pass for the parties', but only if rows are added up.
    inexact = []
    for party in [*named, *guesses]:
        if parts := _area_parts(table, numbers, party, weights):
            cells = group_numbers([numbers[title] for title in (*parts, party)])
            if party in named or cells.max() + 1 == len(cells):
                yield party, parts
            else:
                inexact.append((party, parts))
    yield from inexact


def _area_parts(
    table: Table, numbers: dict[str, Integers], party: str, weights: Floats
) -> list[str]:
    """The coarsest labels within which a party has one row, and any that tell namesakes apart."""
    titles, rows = list(numbers), len(weights)
    if said := table.labels_called(table.hints.area):
        return [] if party in said else said
    # Votes are mostly for parties that stand in more than one area.
    if np.average(np.bincount(numbers[party])[numbers[party]] > 1, weights=weights) < 0.5:
        return []

    def groups(parts: tuple[str, ...] | list[str]) -> int:
        return int(group_numbers([numbers[title] for title in parts]).max()) + 1

    def has_one_row_each(parts: tuple[str, ...]) -> bool:
        cells = group_numbers([numbers[title] for title in (*parts, party)])
        is_single = np.bincount(cells)[cells] == 1
        # One label, that of independents, may have any number.
        is_other = numbers[party] != np.bincount(numbers[party], weights * ~is_single).argmax()
        single = weights[is_single & is_other].sum()
        return bool(
            single >= MOST_ROWS * weights[is_other].sum()
            and weights[is_single].sum() > weights.sum() / 2
        )

    usable = [
        title
        for title in titles
        if title != party and not headings.PARTY(title)
        if headings.AREA(title) or not headings.CANDIDATE(title)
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


def _is_steady(column: np.ndarray, group: Integers) -> bool:
    """The same in all of a group's rows that give it, be the groups areas or parties."""
    is_given = pd.notna(column)
    each = np.empty(group.max() + 1, column.dtype)
    each[group[is_given]] = column[is_given]
    return bool((each[group] == column)[is_given].all())


def _steady_columns(table: Table, area: Integers) -> list[int]:
    return [at for at, column in enumerate(table.values.T) if _is_steady(column, area)]


def _differs_by(table: Table, columns: list[int], label: Integers) -> bool:
    """Whether every column is large or small with the label, as all of a party's figures are."""
    logs = pd.DataFrame(np.log1p(np.abs(np.nan_to_num(table.values[:, columns]))))
    within = logs - logs.groupby(label).transform("mean")
    return bool(2 < label.max() + 1 <= len(label) / 4 and (within.var() < logs.var() * 0.7).all())


def _refuse_if_transposable(table: Table, party: str, parties: Integers, area: Integers) -> None:
    if area.max() + 1 < 2 * (parties.max() + 1):
        raise InputError(
            f"{table.name} has a row per area and party, but does not show which column is which. "
            f"If the parties are in {party}, say so with {settle_with('party', party)}."
        )


def _votes(table: Table, varying: list[int], named: list[int]) -> int:
    """Which of the columns that vary within an area holds the votes."""
    totals = [at for at in varying if headings.TOTAL(table.titles[at])]
    values = sample_of(table.values[:, varying])
    sums = [
        at
        for place, at in enumerate(varying)
        if parts_of(values[:, place], np.delete(values, place, axis=1), 1) is not None
    ]
    alike = varying[:1] if (values == values[:, :1]).all() else []
    named = [at for at in named if at in varying]
    for choices in (
        find(table.titles, [table.hints.votes]),
        alike,
        sums,
        totals if not named else [],
        named,
    ):
        if len(choices) == 1:
            return choices[0]
    raise InputError(
        f"{table.name} has a row per party, and its votes may be in any of "
        f"{listed([table.titles[at] for at in varying] or table.titles, 6)}. "
        f"Choose with {settle_with('votes')}."
    )


def _contest_advice(table: Table, title: str) -> str:
    return f"{where_advice(table, title)}, or add them up with --ignore {title} and --area"


def _pivoted(table: Table, party: str, area: Integers, votes: int) -> Table:
    table.refuse_cells([votes], table.values[:, [votes]] < -1e-9, "Votes cannot be negative.")
    names = table.labels[party]
    _refuse_contests(table, area)
    amounts = np.nan_to_num(table.values[:, votes])
    if amounts[(names == "").to_numpy()].sum() > amounts.sum() / 2:
        raise InputError(
            f"{table.name} has no {party} in the rows with most of the votes, which may be totals. "
            f"Choose the parties' rows with {settle_with('where', 'COLUMN=VALUE')}."
        )
    is_repeat = pd.Series(group_numbers([area, pd.factorize(label_keys(names))[0]])).duplicated()
    notes = []
    if is_repeat.any():
        _refuse_copies(table)
        notes = [f"several rows in one area were added up for {listed(names[is_repeat].unique())}."]
    found, values = votes_by_party(area, names, table.values[:, votes])
    first = np.unique(area, return_index=True)[1]
    beside = [at for at in _steady_columns(table, area) if at != votes]
    given = pd.DataFrame(table.values[:, beside]).groupby(area).first().to_numpy()
    unused = [title for at, title in enumerate(table.titles) if at not in [votes, *beside]]
    return replace(
        table,
        rows=table.rows[first],
        positions=table.positions[first],
        is_indexed=False,
        labels={
            title: cells.iloc[first].reset_index(drop=True)
            for title, cells in table.labels.items()
            if title != party and _is_steady(label_keys(cells).to_numpy(object), area)
        },
        titles=[*found, *(table.titles[at] for at in beside)],
        values=np.hstack([values, given]),
        parties=tuple(found),
        left_out=(*table.left_out, *(LeftOut("column", t, "not the votes") for t in unused)),
        notes=(*table.notes, *notes),
    )


def _refuse_contests(table: Table, area: Integers) -> None:
    for title in contests(table, np.arange(len(area))):
        if not _is_steady(table.labels[title].replace("", None).to_numpy(object), area):
            raise InputError(f"{table.name} mixes contests. {_contest_advice(table, title)}.")


def _refuse_copies(table: Table) -> None:
    """A party's rows in one area are added up if they are candidates, not if copies."""
    rows = pd.concat([pd.DataFrame(table.labels), pd.DataFrame(table.values)], axis="columns")
    # Two independents may tie on a few votes.
    is_copy = rows.duplicated().to_numpy() & (np.nan_to_num(table.values).max(axis=1) >= 100)
    if is_copy.any() and not table.hints.ignore:
        row = int(is_copy.argmax())
        raise InputError(
            f"{table.name}, row {table.rows[row]} ({table.row_name(row)}) repeats an earlier row. "
            "Remove one of them."
        )
