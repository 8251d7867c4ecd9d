"""One country's polls, under the names that its results give the parties."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.core.limits import MAX_OPTIONS
from hustings.reading.headings import OTHERS
from hustings.reading.parties import Parties, party_key
from hustings.reading.series import screening
from hustings.reading.series.dated import Dated
from hustings.reading.series.grid import titled_frame
from hustings.reading.series.headings import UNDECIDED
from hustings.reading.series.results import keep_one_nation
from hustings.reading.series.table import read_dated

_FEWEST_IMAGINED = 3  # so many polls in the future are a scenario, and no slip of the year


def read_polls(table: Any, results: Dated, cut_off: pd.Timestamp) -> Dated:
    """The usable polls of a pandas or Polars table. None is judged by any after the cut-off."""
    parties = results.shares.columns
    dated = read_dated(titled_frame(table, "polls"), is_polls=True, parties=parties)
    keep_one_nation(dated)
    _name_parties(dated, parties)
    _refuse_unplaced(dated, results)
    reasons = screening.unusable(dated.rows, dated.shares, results.by_date)
    if reasons.count() > max(len(reasons) / 2, 1):
        first = reasons.first_valid_index()
        raise InputError(
            f"polls has few polls that can be used: in row {dated.rows['row'][first]}, "
            f"{reasons[first]}. Give each party's share of the vote, once."
        )
    dated.drop_rows(reasons)
    future = screening.in_the_future(dated.rows)
    if len(future) < min(_FEWEST_IMAGINED, len(dated.rows)):
        dated.drop_rows(future)
    elif len(future):
        dated.notes.append(f"{len(future):,} are dated in the future, and were taken as imagined.")
    is_known = dated.rows["end_date"] <= cut_off
    dated.rows, dated.shares = dated.rows[is_known], dated.shares[is_known]
    if len(dated.rows):
        one_file = np.zeros(len(dated.rows), dtype=int)
        again = screening.repeats(dated.rows, dated.shares, one_file).index
        dated.drop_rows(pd.Series("the same poll again", again))
        dated.drop_rows(screening.freaks(dated.rows, dated.shares))
    return dated


def by_party(
    shares: pd.DataFrame, parties: Parties
) -> tuple[pd.DataFrame, dict[Hashable, Hashable], list[Hashable]]:
    """A column for each party; the known party of each label; and the answers that are no party."""
    rest = [label for label in shares if parties.find(label) is None and UNDECIDED(label)]
    matches = parties.match(shares.drop(columns=rest).notna())
    rest += [label for label in shares if label not in matches and OTHERS(label)]
    shares, first = shares.drop(columns=rest), dict[str, Hashable]()
    names = [matches.get(label, first.setdefault(party_key(label), label)) for label in shares]
    codes, distinct = pd.factorize(pd.Index(names, tupleize_cols=False))
    added = shares.T.groupby(codes).sum(min_count=1).T
    return added.set_axis(pd.Index(list(distinct), tupleize_cols=False), axis=1), matches, rest


def shortenings(
    labels: Iterable[Hashable], matches: dict[Hashable, Hashable], parties: Parties
) -> Iterator[str]:
    """A note of the labels that were matched by more than their spelling."""
    guessed = [label for label in labels if label in matches and parties.find(label) is None]
    if pairs := [f'"{label}" as {parties.name(matches[label])}' for label in guessed]:
        yield f"read {listed(pairs, MAX_OPTIONS)}."


def _name_parties(dated: Dated, known: pd.Index) -> None:
    parties, given = Parties.named(known), dated.shares
    shares, matches, rest = by_party(given, parties)
    if shares.size and not matches:
        raise InputError(
            f"polls has the parties {listed(shares.columns, MAX_OPTIONS)}, and results has "
            f"{listed(known, MAX_OPTIONS)}. Name them alike."
        )
    times = by_party(given * 0 + 1, parties)[0].max()
    for party in times.index[times > 1]:
        raise InputError(f"polls has the column {party} twice. Give each party once.")
    dated.leave_out("column", rest, "no party")
    dated.notes += shortenings(given.columns, matches, parties)
    dated.shares = shares


def _refuse_unplaced(dated: Dated, results: Dated) -> None:
    """A poll must be known to come before or after each election."""
    for row in dated.rows["row"][dated.rows["date_precision"] == "year"]:
        raise InputError(f"polls, row {row} has only a year. Give its last day of fieldwork.")
    for election in results.rows[results.rows["date_precision"] != "day"].itertuples():
        if dated.rows["end_date"].between(election.start_date, election.end_date).any():
            raise InputError(
                f"results has only {election.date_precision}s, which do not say which polls came "
                f"before the election of {election.end_date.year}. Give its polling day."
            )
