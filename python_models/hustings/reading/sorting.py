"""The order in which a table's columns are tried: what the user said, arithmetic, then names."""

from hustings.reading import bounds, headings, totals
from hustings.reading import columns as rules
from hustings.reading.columns import Columns
from hustings.reading.hints import find
from hustings.reading.shares import take_shares
from hustings.reading.table import Table
from hustings.reading.units import whole_of


def sort_columns(table: Table) -> tuple[Columns, int | None]:
    """The columns, and the whole that the options are shares of, if they are."""
    columns, titles, hints = Columns.of(table), table.titles, table.hints
    for at in find(titles, [hints.electorate])[:1]:
        columns.roll = at
        columns.set_aside([at], "")
    if hints.options:
        chosen = [*find(titles, hints.options), *find(titles, [hints.non_voter])]
        others = [at for at in columns.options if at not in chosen]
        bounds.take_roll(columns, columns.titled(headings.ROLL, others), chosen)
        columns.set_aside(others, "not among the options named")
        columns.is_proven = True
        return columns, whole_of(columns.values[:, columns.options])
    columns.set_aside(find(titles, hints.fixed), "no party's, as the two tables show")
    # With a row or block per party, the other columns are known to describe the area.
    beside = [at for at in columns.options if table.parties and titles[at] not in table.parties]
    beside = [at for at in beside if at != columns.non_voter]
    columns.options = [at for at in columns.options if at not in beside]
    if len(titles) > 2:
        rules.set_aside_signed(columns)
    whole = take_shares(columns)
    if not columns.is_proven and len(columns.options) > 2:
        _sort_by_arithmetic(columns, is_counts=whole is None)
    rules.set_aside_spoilt(columns)
    if table.parties:
        votes, columns.suspects = columns.voting, ()
        columns.options += beside
        bounding = [at for at in beside if columns.bounds(at, votes) or headings.ROLL(titles[at])]
        bounds.take_roll(columns, bounding, votes)
        columns.set_aside(beside, "no party's")
    is_guessed = columns.non_voter not in [None, *find(titles, [hints.non_voter])]
    if columns.roll is not None and whole is None and is_guessed:
        # With a roll, spoilt ballots count among those who did not vote.
        columns.set_aside([columns.non_voter or 0], "counted from the electorate instead")
    return columns, whole or whole_of(columns.values[:, columns.options])


def _sort_by_arithmetic(columns: Columns, is_counts: bool) -> None:
    are_parties = bool(columns.table.parties)  # but for any totals that are listed among them
    if is_counts and not are_parties:
        rules.set_aside_rates(columns)
    twins = totals.set_aside_copies(columns)
    totals.take_total(columns, totals.find_splits(columns))
    if not columns.is_proven:
        if not are_parties:
            rules.set_aside_by_name(columns)
            rules.set_aside_derived(columns)
        rules.set_aside_spoilt(columns)
        if is_counts:
            bounds.take_bounds(columns)
        rules.refuse_doubles(columns)
    for at, twin in twins.items():
        if at in columns.options and at not in columns.suspects:
            columns.doubt("{} are the same in every row", [at, twin])
