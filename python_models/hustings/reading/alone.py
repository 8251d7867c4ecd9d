"""Reads one result, with no other to compare it with."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.arithmetic import robust_sd
from hustings.reading.freaks import is_outsize
from hustings.reading.headings import words
from hustings.reading.hints import Hints, find, settle_with
from hustings.reading.parsing import parse
from hustings.reading.pooling import pooled
from hustings.reading.results import Results, read_table
from hustings.reading.table import Table

# Turnout differs between areas by less than this, as a log standard deviation. A party's odds
# against the rest nearly always differ by more.
_STEADY_TURNOUT = 0.2
_OUTSIZE = 3  # times the rest, where areas are drawn to be equal: one figure has a digit too many


def as_table(source: Any, name: str, **hints: Any) -> Table:
    """A table that was read already keeps what was said of it; these hints are added."""
    if isinstance(source, Results):
        source = source.table
    if isinstance(source, Table):
        added = {hint: value for hint, value in hints.items() if value != getattr(Hints(), hint)}
        return replace(source, hints=replace(source.hints, **added))
    return parse(source, name, Hints(**hints))


def screened(votes: pd.DataFrame, name: str) -> Table:
    """For a table that has been through the reader: each row is an area, each column an option."""
    return as_table(votes, name, options=tuple(votes.columns), is_screened=True)


def check_hints(tables: Sequence[Table]) -> None:
    """Two tables may name their columns differently, but a hint must fit one of them."""
    tables = [table for table in tables if not table.hints.is_screened]
    for hint, name in {named for table in tables for named in table.hints.columns_named()}:
        headings = [heading for table in tables for heading in table.headings]
        is_measure = any(set(words(name)) <= set(words(heading)) for heading in headings)
        if not find(headings, [name]) and not (is_measure and hint in ("votes", "party", "ignore")):
            subject = f"{tables[0].name} has no" if len(tables) == 1 else "Neither file has a"
            known = listed(list(dict.fromkeys(filter(None, map(str, headings)))), 12)
            raise InputError(f"{subject} column {name}. Check --{hint}; the columns are {known}.")


def read_alone(source: Any, name: str, parties: Collection[Hashable] = (), **hints: Any) -> Results:
    """`parties` are known to be such, from a fit or a stated vote."""
    table = as_table(source, name, parties=tuple(parties), **hints)
    check_hints([table])
    results = read_table(table)
    for at in results.columns.suspects[:1]:
        if could_be_roll(results, at):
            raise roll_or_party(results, at)
    return pooled([results], parties)[0]


def read_every_area(source: Any, name: str, parties: Collection[Hashable] = ()) -> Results:
    """For a use that can spare no area, so that one with a wrong figure must be mended."""
    results = read_alone(source, name, parties)
    faults = dict(results.faults)
    if not (results.whole or results.table.hints.is_screened):
        totals = np.nansum(results.values, axis=1)
        for at in np.flatnonzero(is_outsize(totals, _OUTSIZE)):
            usual = f"{np.median(totals):,.0f}"
            faults[results.rows[at]] = (
                f"has {totals[at]:,.0f} votes, where others have about {usual}"
            )
    for row, fault in faults.items():
        raise InputError(
            f"{name}: {results.table.row_name(row)} {fault}. Correct it; or, if it is right, "
            "give every row as shares."
        )
    return results


def could_be_roll(results: Results, at: int) -> bool:
    columns = results.columns
    turnouts = np.log(columns.part_of(at, [o for o in columns.voting if o not in columns.suspects]))
    return robust_sd(turnouts) < _STEADY_TURNOUT


def roll_or_party(results: Results, at: int) -> InputError:
    title = results.table.titles[at]
    return InputError(
        f"{results.table.name}: {title} is more than all the other columns together in every area, "
        f"so it may be the electorate. If it is, say so with {settle_with('electorate', title)}; "
        "if it is a party, name the parties with --options A,B,C."
    )
