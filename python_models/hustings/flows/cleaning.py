"""One side's results, as people hand them over, made into a plain table of votes."""

import re
import unicodedata
from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.limits import MAX_AREAS, MAX_OPTIONS
from hustings.core.totals import TOTAL

_NOT_AN_OPTION = r"(total |registered )?(electorate|electors|voters)|registered|turnout.*"
_SHARE_ROUNDING = 0.04  # how far rounded shares may sum from the whole


def name_key(label: Hashable) -> str:
    """Names that differ only in case, spacing or how they were typed are the same."""
    text = unicodedata.normalize("NFKC", str(label)).replace("\u2019", "'")
    return " ".join(text.split()).casefold()


def listed(labels: Collection[Any]) -> str:
    shown = ", ".join(str(label) for label, _ in zip(labels, range(3), strict=False))
    return shown + (f" and {len(labels) - 3} more" if len(labels) > 3 else "")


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
    votes = table.apply(pd.to_numeric, errors="coerce").astype(float)
    problems = {
        "not a number": table.notna() & ~np.isfinite(votes),
        "negative": votes < 0,
    }
    for problem, is_bad in problems.items():
        for row, column in np.argwhere(is_bad.to_numpy())[:1]:
            raise InputError(
                f"{side}, area {table.index[row]}: {table.columns[column]} is "
                f"{table.iat[row, column]}, which is {problem}. Give votes or shares."
            )
    return votes


def without_totals(votes: pd.DataFrame, side: str, notes: list[str]) -> pd.DataFrame:
    """Drops rows and columns that are named as totals, or that are the sum of all the others."""
    is_total = _is_total(votes.T)
    if is_total.any():
        notes.append(f"{side}: the column {listed(votes.columns[is_total])} is a total; left out.")
    votes = votes.loc[:, ~is_total]
    is_total = _is_total(votes)
    if is_total.any():
        notes.append(f"{side}: the row {listed(votes.index[is_total])} is a total; left out.")
    for option in votes.columns:
        if re.fullmatch(_NOT_AN_OPTION, name_key(option)):
            raise InputError(
                f"{side} has a column {option}, which is not an option that voters chose. "
                "Remove it, and put those who did not vote in a column of their own."
            )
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


def _is_total(votes: pd.DataFrame) -> Any:
    is_named = np.asarray(
        votes.index.to_flat_index().astype("str").str.strip().str.fullmatch(TOTAL)
    )
    values = np.nan_to_num(votes.to_numpy())
    rest = values[~is_named]
    is_sum = np.isclose(2 * values, rest.sum(axis=0), rtol=1e-9).all(axis=1) & values.any(axis=1)
    # An option can take exactly half everywhere; but then it does not vary as a total would.
    is_telling = len(rest) > 2 and len(np.unique(rest.sum(axis=0).round(9))) > 1
    return is_named | (is_sum & is_telling)
