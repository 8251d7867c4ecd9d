"""The tables that describe seats, beside their last result: regions, groups, who stands."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from hustings.core.arrays import Integers
from hustings.core.errors import InputError
from hustings.core.labels import spelt_like
from hustings.core.numbers import as_numbers, refuse_cells, refuse_repeats
from hustings.reading.beside import for_areas

Blocs: TypeAlias = Mapping[Any, Any] | pd.Series | Collection[Collection[Hashable]]


def read_amounts(table: Any, name: str) -> pd.DataFrame:
    """A table of numbers from zero up, in which a blank counts as zero."""
    amounts = as_numbers(table, name).fillna(0)
    refuse_repeats(amounts.index, "row", name)
    if amounts.empty:
        raise InputError(f"{name} is empty. Give at least one row and column.")
    refuse_cells(amounts, amounts.to_numpy() < 0, name, "Give a number from zero up.")
    return amounts


def read_votes(table: Any, name: str) -> pd.DataFrame:
    votes = read_amounts(table, name)
    if not (has_votes := votes.sum(axis=1) > 0).all():
        raise InputError(f"{name} has no votes in {has_votes.idxmin()}. Leave that row out.")
    return votes


def read_by_party(table: Any, seats: pd.Index, parties: pd.Index, name: str) -> pd.DataFrame:
    """Seats x parties, with NaN for a party that has no column."""
    amounts = read_amounts(for_areas(table, seats, name), name)
    amounts = as_numbers(amounts.set_axis(spelt_like(amounts.columns, parties), axis=1), name)
    return amounts.reindex(columns=parties)


def region_codes(regions: Any, seats: pd.Index, name: str = "regions") -> tuple[Integers, pd.Index]:
    if isinstance(regions, pd.DataFrame):
        regions = for_areas(regions, seats, name).squeeze(axis=1)
    if not isinstance(regions, pd.Series | Mapping):
        if np.shape(regions) != seats.shape:
            raise InputError(f"{name} must give each seat one. Pass a Series by seat.")
        regions = pd.Series(list(regions), index=seats)
    codes, names = pd.factorize(for_areas(pd.Series(regions), seats, name))
    if codes.min() < 0:
        raise InputError(f"{name} is blank for {seats[codes.argmin()]}. Give every seat one.")
    return codes, pd.Index(list(names))


def read_groups(groups: pd.DataFrame | pd.Series, seats: pd.Index) -> pd.DataFrame:
    if isinstance(groups, pd.Series) and not pd.api.types.is_float_dtype(groups):
        groups = pd.get_dummies(groups)  # a label for each seat
    amounts = read_amounts(for_areas(groups, seats, "groups"), "groups")
    totals = amounts.sum(axis=1)
    if not (totals > 0).all():
        raise InputError(f"groups is empty for {totals.idxmin()}. Give that seat its shares.")
    return amounts.div(totals, axis=0)


def read_blocs(blocs: Blocs | None) -> list[list[Hashable]]:
    """From lists of parties, a mapping of bloc to parties, or a mapping of party to bloc."""
    if isinstance(blocs, Mapping | pd.Series):
        pairs = pd.Series(dict(blocs), dtype=object).dropna()
        is_listed = all(pd.api.types.is_list_like(members) for members in pairs)
        blocs = list(pairs if is_listed else pairs.groupby(pairs).groups.values())
    blocs = [] if blocs is None else list(blocs)
    if not all(pd.api.types.is_list_like(members) for members in blocs):
        raise InputError('Give blocs as lists of parties, such as [["A", "B"], ["C", "D"]].')
    return [list(members) for members in blocs]
