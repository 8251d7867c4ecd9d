"""What two results for the same areas show of each other's doubtful columns."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import name_key
from hustings.reading.alone import could_be_roll, roll_or_party
from hustings.reading.columns import ENOUGH_ROWS
from hustings.reading.hints import Hints, find, settle_with
from hustings.reading.results import Results

# Two things tell a roll from a party that wins outright everywhere. Between elections it changes
# less than all the columns together do, and a party more. And turnout differs less between areas
# than a party's odds. The product of the two, each over its borderline value, is under the first
# of these for the rolls of British and Spanish elections, and over the second for safe seats.
_SURELY_ROLL, _SURELY_PARTY = 0.55, 1.25
_BORDERLINE_SPREAD = 0.12  # of log turnout, as a mean distance from the median
_BALLOT_SPREAD = 0.025  # of the log of votes to ballots; no party's share is so even
_ROLL_GROWTH = np.log(1.25)  # the most between two elections
_LEAST_VALID = np.log(0.8)  # of the ballots, even where voting is compulsory


def better_hints(side: Results, other: Results, rows: Integers, other_rows: Integers) -> Hints:
    """The side's hints, and what the other shows. The rows are those of the shared areas."""
    hints = side.table.hints
    if hints.options:
        return hints
    hints = _consistent(hints, side, other)
    if side.whole:
        return hints
    mine, theirs = (
        np.nan_to_num(results.table.values[results.rows[shared]])
        for results, shared in ((side, rows), (other, other_rows))
    )
    unchanged = _unchanged(side, mine, other, theirs)
    titles, rolls = side.table.titles, []
    for at in [at for at in side.columns.suspects if titles[at] not in hints.bounds + hints.fixed]:
        if at not in unchanged and not _is_roll(side, at, mine, other, theirs):
            break
        rolls.append(at)
    others = [at for at in unchanged if at not in rolls]
    for at in others:
        _refuse_if_like_votes(side, at, mine, other, theirs)
    return replace(
        hints,
        bounds=(*hints.bounds, *(titles[at] for at in rolls)),
        fixed=(*hints.fixed, *(titles[at] for at in others if _is_fixed(mine[:, at]))),
    )


def _consistent(hints: Hints, side: Results, other: Results) -> Hints:
    """A column is an option in both tables or neither, as the one that shows more has it."""
    mine, theirs = side.columns, other.columns
    if not mine.aside and not theirs.aside:
        return hints
    for at, title in enumerate(side.table.titles):
        twin = _counterpart(title, other)
        if twin is None or (at in mine.aside) == (twin in theirs.aside) or not mine.sizes[at]:
            continue
        if at in mine.guessed:
            hints = replace(hints, parties=(*hints.parties, title))
        elif at in mine.aside or twin in theirs.guessed or not theirs.sizes[twin]:
            continue
        elif mine.is_proven or side.table.parties or other.whole != side.whole:
            if at != mine.non_voter and other.whole == side.whole:
                mine.doubt(f"{{}} is votes here, but not in {other.table.name}", [at])
        elif twin == theirs.roll or (at in mine.suspects and at != mine.non_voter):
            hints = replace(hints, bounds=(*hints.bounds, title))
        elif at != mine.non_voter:
            hints = replace(hints, fixed=(*hints.fixed, title))
    return hints


def _counterpart(title: Hashable, other: Results) -> int | None:
    return next(iter(find(other.table.titles, [title])), None)


def _unchanged(side: Results, mine: Floats, other: Results, theirs: Floats) -> list[int]:
    """Columns that are the same in both tables in nearly every area, while others are not."""
    if side.columns.is_proven or side.table.parties or len(mine) < ENOUGH_ROWS:
        return []
    keys = {name_key(title): at for at, title in enumerate(other.table.titles)}
    same = [
        at
        for at in side.columns.voting
        if (twin := keys.get(name_key(side.table.titles[at]))) is not None
        if (is_filled := mine[:, at] > 0).mean() > 0.5
        if (mine[is_filled, at] == theirs[is_filled, twin]).mean() > 0.9
    ]
    return same if len(side.columns.voting) - len(same) > 1 else []


def _is_fixed(column: Floats) -> bool:
    """A district's number or a count of seats: a few values, where votes have many."""
    return len(np.unique(column)) <= len(column) / 3


def _refuse_if_like_votes(
    side: Results, at: int, mine: Floats, other: Results, theirs: Floats
) -> None:
    """A party that kept its very votes is believable only where no voter came or went at all."""
    totals = mine[:, side.columns.options].sum(axis=1), theirs[:, other.columns.options].sum(axis=1)
    if not _is_fixed(mine[:, at]) and not np.allclose(*totals, rtol=0, atol=len(side.options)):
        side.columns.doubt("{} is the same in both tables, so it may not be votes", [at])


def _is_roll(side: Results, at: int, mine: Floats, other: Results, theirs: Floats) -> bool:
    """Of a column that bounds the rest. Raises if the two tables leave it in doubt."""
    columns, others = side.columns, other.columns
    twin = _counterpart(side.table.titles[at], other)
    if twin is None:
        twin = others.roll if others.roll is not None else next(iter(others.suspects), None)
    column = mine[:, at]
    rest = mine[:, [o for o in columns.voting if columns.sizes[o] < columns.sizes[at]]].sum(axis=1)
    later = theirs[:, [o for o in others.voting if o != twin]].sum(axis=1)
    usual, spread = _change(column, rest)
    is_close = twin is None or _change(theirs[:, twin], later)[0] > _LEAST_VALID
    is_like_ballots = is_close and usual > _LEAST_VALID and 0 < spread < _BALLOT_SPREAD
    if is_like_ballots and len(mine) >= ENOUGH_ROWS:
        columns.doubt(
            "{} is a little over the sum of the rest, so it may be the ballots cast", [at]
        )
    if other.whole or len(mine) < ENOUGH_ROWS:
        is_doubtful = twin is None and could_be_roll(side, at)
    elif twin is None:
        # With it or without it, these columns are about as many as the other table's votes.
        later = theirs[:, others.options].sum(axis=1)
        gap_without, gap_with = (abs(_change(votes, later)[0]) for votes in (rest, rest + column))
        return gap_without < gap_with / 2 and could_be_roll(side, at)
    else:
        growth, drift = _change(column, theirs[:, twin])
        if twin == others.roll:
            return abs(growth) < _ROLL_GROWTH
        _, together = _change(column + rest, theirs[:, twin] + later)
        if twin not in others.suspects or abs(growth) > _ROLL_GROWTH:
            return False
        score = (drift + 1e-9) / (together + 1e-9) * spread / _BORDERLINE_SPREAD
        if score < _SURELY_ROLL and drift < together:
            return True
        is_doubtful = score < _SURELY_PARTY
    if is_doubtful:
        raise roll_or_party(side, at)
    return False


def _change(earlier: Floats, later: Floats) -> tuple[float, float]:
    """The usual log change, and the mean distance from it, with large areas counting most."""
    rows = (earlier > 0) & (later > 0)
    if not rows.any():
        return np.inf, np.inf
    changes = np.log(later[rows] / earlier[rows])
    usual = float(np.median(changes))
    distances = np.abs(changes - usual)
    distances = np.minimum(distances, np.quantile(distances, 0.9))  # a redrawn area shows nothing
    return usual, float(np.average(distances, weights=np.sqrt(earlier[rows])))


def refuse_words_for_votes(side: Results, other: Results) -> None:
    """A party of one table must not vanish because the other has words in its column."""
    for title in side.table.labels_called(other.options):
        example = side.table.labels[title].iloc[-1]
        raise InputError(
            f"{side.table.name}: {title} has words or codes, such as {example}, where "
            f"{other.table.name} has votes. Give a number in each row, or name the parties with "
            f"{settle_with('options', 'A,B,C')}."
        )
