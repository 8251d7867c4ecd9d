"""One side's results, as people hand them over, made into a plain table of votes."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags
from hustings.core.errors import InputError
from hustings.core.labels import NOT_A_PARTY, listed, name_key, named
from hustings.core.limits import MAX_AREAS, MAX_OPTIONS
from hustings.core.numbers import as_numbers, refuse_cells

ELECTORATE = r"(total |registered |eligible )?(electorate|electors|voters)|registered"
_SHARE_ROUNDING = 0.04  # how far rounded shares may sum from the whole


def check_votes(table: pd.DataFrame, side: str) -> pd.DataFrame:
    """The table as numbers, or an error that says why it cannot be a result."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"{side} must be a DataFrame, a row per area and a column per option.")
    # One more of each is allowed for, in case it holds totals.
    if len(table) > MAX_AREAS + 1:
        raise InputError(f"{side} has {len(table):,} areas; the limit is {MAX_AREAS:,}.")
    _check_option_count(table, side, MAX_OPTIONS + 1)
    keys = table.columns.map(name_key)
    if keys.has_duplicates:
        repeated = listed(table.columns[keys.duplicated()])
        raise InputError(f"{side} has two columns for {repeated}. Add them up or rename one.")
    if table.index.has_duplicates:
        repeated = listed(table.index[table.index.duplicated()].unique())
        raise InputError(f"{side} has a repeated area: {repeated}. Give each area one row.")
    votes = as_numbers(table, side)
    refuse_cells(votes, votes.to_numpy() < 0, side, "Votes cannot be negative.")
    return votes


def without_totals(
    votes: pd.DataFrame, side: str, non_voter: Hashable | None, notes: list[str]
) -> pd.DataFrame:
    """Drops totals, named or not, and columns such as turnout that nobody voted for."""
    if electorates := list(votes.columns[named(votes.columns, ELECTORATE)]):
        raise InputError(
            f"{side} has a column {electorates[0]}, which is not an option that voters chose. "
            "Remove it, and put those who did not vote in a column of their own."
        )
    is_other = _is_total(votes.T, named(votes.columns, NOT_A_PARTY))
    # At a turnout of exactly a half, non-voters are the sum of the rest.
    is_other &= votes.columns.map(name_key) != name_key(non_voter)
    if is_other.any():
        notes.append(f"{side}: left out, as not an option: {listed(votes.columns[is_other])}.")
    votes = votes.loc[:, ~is_other]
    is_total = _is_total(votes, named(votes.index))
    if is_total.any():
        notes.append(f"{side}: left out, as a total: {listed(votes.index[is_total])}.")
    _check_option_count(votes.loc[~is_total], side, MAX_OPTIONS)
    return votes.loc[~is_total]


def whole_of(votes: pd.DataFrame) -> float | None:
    """1 for fractions, 100 for percentages, and None for counts."""
    totals = votes.sum(axis="columns")
    if totals.median() <= 1 + _SHARE_ROUNDING:
        return 1
    return 100 if (totals / 100 - 1).abs().max() <= _SHARE_ROUNDING else None


def _check_option_count(table: pd.DataFrame, side: str, limit: int) -> None:
    if len(table.columns) > limit:
        raise InputError(
            f"{side} has {len(table.columns)} options; the limit is {MAX_OPTIONS}. "
            "Pool the smallest."
        )
    if len(table.columns) < 2 or table.empty:
        raise InputError(f"{side} needs a row for each area, and at least two options as columns.")


def _is_total(votes: pd.DataFrame, is_named: Flags) -> Flags:
    """The named rows, and any that is the sum of all the rest."""
    values = np.nan_to_num(votes.to_numpy())
    rest = values[~is_named]
    is_sum = np.isclose(2 * values, rest.sum(axis=0), rtol=1e-9).all(axis=1) & values.any(axis=1)
    # An option can take exactly half everywhere; but then it does not vary as a total would.
    is_telling = len(rest) > 2 and len(np.unique(rest.sum(axis=0).round(9))) > 1
    return is_named | (is_sum & is_telling)
