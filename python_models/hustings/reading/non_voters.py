"""Those who did not vote: counted from the roll, and on both sides of a pair or neither."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Integers
from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.reading.account import LeftOut
from hustings.reading.results import Results

_MOST_POSTAL = 0.5  # of the rows; if more have no roll, the column is not one
_MUCH_POSTAL = 0.05  # of the vote: enough, in rows with no roll, to overstate the non-voters


def with_non_voters(sides: list[Results], rows: list[Integers]) -> list[Results]:
    """`rows` are each side's positions of the areas that they share."""
    has_them = [side.non_voter is not None or _can_count(side) for side in sides]
    if has_them[0] != has_them[1]:
        at = has_them.index(True)
        if not _holds_them_unnamed(sides[1 - at], rows[1 - at], sides[at], rows[at]):
            if not any(side.table.hints.among_voters for side in sides):
                raise _one_sided(sides[at], sides[1 - at])
            return [voters_only(side) for side in sides]
    return [
        count_non_voters(side) if _can_count(side) else voters_only(side, keep=True)
        for side in sides
    ]


def _can_count(side: Results) -> bool:
    table = side.table
    if side.columns.roll is None or side.non_voter is not None or table.hints.non_voter is None:
        return False
    if side.whole and table.hints.electorate:
        raise InputError(
            f"{table.name} gives shares, which with an electorate say nothing of turnout. "
            f"Give votes, or leave out the column {side.roll_title}."
        )
    return not side.whole


def _holds_them_unnamed(
    side: Results, rows: Integers, other: Results, other_rows: Integers
) -> bool:
    """Whether a side without non-voters is of the same people as one with them, as groups are."""
    shared = set(map(name_key, side.options)) & set(map(name_key, other.options))
    if side.whole or other.whole:
        return len(shared) < 2
    total = np.nansum(side.values[rows])
    everyone = voters = np.nansum(other.values[other_rows])
    if other.non_voter is None:
        everyone = np.nansum(other.table.values[other.rows[other_rows], other.columns.roll])
    else:
        voters -= np.nansum(other.values[other_rows, other.options.get_loc(other.non_voter)])
    if len(shared) < 2:  # a census of adults may be well over the roll
        return bool(total > (voters + everyone) / 2 or abs(total - everyone) < 0.02 * everyone)
    return bool(abs(total - everyone) < 0.1 * max(everyone - voters, 0.1 * everyone))


def _one_sided(side: Results, other: Results) -> InputError:
    column = side.roll_title if side.non_voter is None else side.non_voter
    return InputError(
        f"{side.table.name} counts non-voters (from {column}) and {other.table.name} does not, so "
        "the two cannot be matched. Give both an electorate, or fit those who voted with "
        f"--among-voters (in Python, leave out {column})."
    )


def voters_only(side: Results, keep: bool = False) -> Results:
    """Without the roll; and without any column of non-voters, unless it is to be kept."""
    unused = [] if side.roll_title is None else [side.roll_title]
    if side.non_voter is not None and not keep:
        unused.append(side.non_voter)
        is_kept = np.arange(len(side.options)) != side.options.get_loc(side.non_voter)
        side = replace(
            side, options=side.options[is_kept], values=side.values[:, is_kept], non_voter=None
        )
    reason = "non-voters have their own" if side.non_voter is not None else "not votes"
    left_out = (*side.left_out, *(LeftOut("column", title, reason) for title in unused))
    return replace(side, left_out=left_out) if unused else side


def count_non_voters(side: Results) -> Results:
    table, name = side.table, side.table.hints.non_voter
    title, roll = side.roll_title, table.values[side.rows, side.columns.roll]
    votes = np.nansum(side.values, axis=1)
    is_over = (votes > 0) & ~(roll >= votes * (1 - 1e-9))
    if is_over.sum() > _MOST_POSTAL * (votes > 0).sum():
        raise InputError(
            f"{table.name}: {title} is blank, or turnout is over 100%, in "
            f"{listed(side.naming.areas[is_over])}. Correct those rows, or use --ignore {title}."
        )
    # An area that cast no votes did not hold the election; it is not one where all abstained.
    stayed_home = np.where(votes > 0, np.maximum(roll - votes, 0), np.nan)
    notes = [f"{name} is {title} less the votes."]
    is_postal = is_over & ~(roll > 0)
    if (postal := votes[is_postal].sum() / votes.sum()) > _MUCH_POSTAL:
        notes.append(
            f"{postal:.0%} of the votes are in rows with no electorate, so those who cast them "
            f"count as {name} where they live. For flows among all voters, use --ignore {title}."
        )
    counted = replace(
        side,
        options=pd.Index([*side.options, name], tupleize_cols=False),
        values=np.column_stack([side.values, stayed_home]),
        non_voter=name,
        notes=(*side.notes, *notes),
    )
    return counted.without(
        {
            at: "has votes but no electorate" if is_postal[at] else "has more votes than electors"
            for at in np.flatnonzero(is_over).tolist()
        }
    )
