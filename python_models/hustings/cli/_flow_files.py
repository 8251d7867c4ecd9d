"""The two files of `hustings flows`, as the tables that `fit_flows` takes."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key, named
from hustings.flows.cleaning import ELECTORATE, check_votes, without_totals
from hustings.readers.areas import read_areas
from hustings.readers.layout import header_key


@dataclass(frozen=True)
class Pair:
    before: pd.DataFrame
    after: pd.DataFrame
    groups: pd.Series | None
    notes: list[str]


def read_pair(
    before: Path, after: Path, group: str | None, electorate: str | None, non_voter: str
) -> Pair:
    notes: list[str] = []
    spellings: dict[str, str] = {}
    results, groupings = [], []
    for path in (before, after):
        table = read_areas(path, group)
        notes += table.notes
        # An area keeps the spelling that it had first, so that case and spacing do not matter.
        areas = [spellings.setdefault(name_key(area), area) for area in table.numbers.index]
        results.append(
            _votes(table.numbers.set_axis(areas), path.name, electorate, non_voter, notes)
        )
        if table.groups is not None:
            groupings.append(table.groups.set_axis(areas))
    if group and not groupings:
        raise InputError(f"Neither file has a column {group}. Check --group.")
    groups = groupings[-1].combine_first(groupings[0]) if groupings else None
    return Pair(results[0], results[1], groups, notes)


def _votes(
    numbers: pd.DataFrame, file: str, electorate: str | None, non_voter: str, notes: list[str]
) -> pd.DataFrame:
    roll = list(numbers.columns[named(numbers.columns, ELECTORATE)])
    if electorate:
        roll = [name for name in numbers if header_key(name) == header_key(electorate)]
    if electorate and not roll:
        raise InputError(f"{file} has no column {electorate}. Check --electorate.")
    votes = without_totals(check_votes(numbers.drop(columns=roll), file), file, non_voter, notes)
    if not roll or name_key(non_voter) in votes.columns.map(name_key):
        return votes
    if votes.sum(axis="columns").between(0, 101).all() and numbers[roll[0]].median() > 200:
        raise InputError(
            f"{file} gives shares, which with an electorate say nothing of turnout. "
            f"Give votes, or leave out the column {roll[0]}."
        )
    stayed_home = numbers[roll[0]].loc[votes.index] - votes.sum(axis="columns")
    if impossible := list(votes.index[~(stayed_home >= 0)]):
        raise InputError(
            f"{file}: {roll[0]} is blank, or turnout is over 100%, in {listed(impossible)}. "
            "Correct those rows."
        )
    # An area that cast no votes did not hold the election; it is not one where all abstained.
    return votes.assign(**{non_voter: stayed_home.where(votes.any(axis="columns"))})
