"""A night of local elections. The file says which wards are voting."""

import re
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.core.phrases import day
from hustings.reading.names import DoubtfulName, Names
from hustings.warehouse import published
from hustings.warehouse.night.card import Card, Election, PastNight
from hustings.warehouse.night.wards import Wards

_TABLES = (
    *("wards", "ward_votes", "notional_ward_votes", "current_wards", "ward_seats", "ward_census"),
    *("ward_estimates", "poll_average"),
)
_RESULTS = """
    select ward_id, party, ward_votes.voters
    from ward_votes join wards using (election_date, ward_id)
    where election_date = ? and not is_by_election and ward_votes.voters > 0
"""
_WHOLE_COUNCILS = (
    "The file lists no ward as still to come, so this is of every ward of its councils. To say "
    "which are voting, give each a row with no votes."
)
_STYLE = re.compile(r"(?i)\b((metropolitan |london |royal )?borough|district|council|city of)\b")


class Local(Election):
    kind, unit, ballots = "local", "wards", "local."

    def __init__(self, connection: DuckDBPyConnection, date: pd.Timestamp | None) -> None:
        """With a `date`, as things looked on the eve of that past election."""
        published.require_tables(connection, _TABLES)
        self._wards, self._date = Wards.before(connection, date), date
        self.parties, about = self._wards.last.columns, self._wards.about
        if about.empty:
            raise InputError("The warehouse has no wards. Build it with results in local/.")
        [(self._interval,)] = connection.sql("select interval_width from build_info").fetchall()
        rows = connection.execute(_RESULTS, [date]).df()
        result = rows.pivot(index="ward_id", columns="party", values="voters")
        self._result = result.reindex(columns=self.parties).fillna(0)
        # A county has no current wards, so its divisions are those that it last elected.
        by_council = about.groupby("council")
        is_division = ~by_council["is_current"].transform("any") & (
            about["last_fought"] == by_council["last_fought"].transform("max")
        )
        self._named = about.loc[result.index] if date else about[about["is_current"] | is_division]
        self._councils = Names({x: x for x in self._named["council"].unique()}, "council")
        self._council, self._names_in = cache(self._find_council), cache(self._find_names)

    def find(self, ballot: str, code: str, council: str, area: str) -> str:
        """A ward that has a code or a ballot's id, but is not known, is a new one."""
        for known in (code.upper(), area.upper()):
            if known in self._wards.about.index:
                return known
        try:
            names = self._names_in(self._council(_council_typed(ballot, council)))
            return str(names.find(area or code))
        except DoubtfulName:
            if ballot or (code and council):
                return ballot or code.upper()
            raise

    def card(self, entries: pd.DataFrame) -> Card:
        typed, about = entries.drop_duplicates("area_id").set_index("area_id"), self._wards.about
        if typed.empty and not self._date:
            raise InputError(
                "The file names no ward that is known. List the wards that are voting, with their "
                "councils, and leave the votes of those still to come blank."
            )
        new = typed[~typed.index.isin(about.index)]
        councils = list(map(self._council_of_new, new["ballot"], new["council"]))
        new = pd.DataFrame({"ward_name": new["area"], "council": councils}, dtype="str")
        wards, notes = pd.concat([about[about.index.isin(typed.index)], new]), []
        is_to_come = entries.groupby("area_id")["votes"].sum() == 0
        if not (is_to_come.any() or typed["ballot"].ne("").any()):
            rest = self._named
            if not self._date:
                rest = rest[rest["council"].isin(wards["council"])]
                notes.append(_WHOLE_COUNCILS)
            wards = pd.concat([wards, rest[~rest.index.isin(wards.index)]])
        if len(new):
            notes.append(f"New wards, taken to be like their councils: {listed(new['ward_name'])}.")
        return self._card(wards.sort_index(), *notes)

    def past_night(self, seed: int) -> PastNight:
        councils, names = pd.factorize(self._named["council"])
        batches = np.random.default_rng(seed).permutation(len(names))[councils]
        batches = pd.Series(batches, self._named.index).sort_values(kind="stable")
        votes = self._result.loc[batches.index]
        note = "Councils declare whole, at random. A ward counts once, for its leading party."
        return PastNight(self._past_card, votes, votes.idxmax(axis="columns"), batches, note)

    @cached_property
    def _past_card(self) -> Card:
        card = self._card(self._named)
        return replace(card, eve=card.eve.with_candidates(1.0 * (self._result > 0).to_numpy()))

    def _card(self, wards: pd.DataFrame, *notes: str) -> Card:
        start = "It starts from ward_estimates, or where there is none from the last result."
        if self._date:
            start = (
                f"A replay of {day(self._date)}. It starts from each ward's last result and its "
                "seats', moved by the polls."
            )
        names = wards["council"] + ": " + wards["ward_name"].fillna("")
        return Card(self._wards.eve(wards["council"], self._interval), names, (start, *notes))

    def _find_council(self, typed: str) -> str | None:
        try:
            return str(self._councils.find(typed)) if typed else None
        except DoubtfulName:
            if not _STYLE.search(typed):
                raise
            return str(self._councils.find(_STYLE.sub("", typed)))

    def _find_names(self, council: str | None) -> Names:
        wards = self._named if council is None else self._named[self._named["council"] == council]
        kind = "ward, so give its council too" if council is None else f"ward of {council}"
        return Names(wards["ward_name"].dropna().to_dict(), kind)

    def _council_of_new(self, ballot: str, council: str) -> str:
        typed = _council_typed(ballot, council)
        try:
            return self._council(typed) or typed
        except DoubtfulName:
            return typed


def _council_typed(ballot: str, council: str) -> str:
    """A ballot's id is such as local.milton-keynes.olney.2026-05-07."""
    return ballot.split(".")[1].replace("-", " ").title() if "." in ballot else council
