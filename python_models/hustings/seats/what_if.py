"""What a user supposes: a vote, regional votes, flows, tactical voting and pacts.

The command line, Python and the seeds all state them here, so each is checked in one way.
"""

import math
import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.labels import name_key, spelt_like
from hustings.reading.parties import Parties
from hustings.seats.targets import MOST_FRACTIONS

EVERYONE = "All voters"
# An assumption: of the voters whose candidate stands down, the part that follows the pact. It is
# about what allies pass to each other in run-offs and preferential counts.
USUAL_TRANSFER = 2 / 3
_MOST_PERCENT = 104  # eight shares, each rounded up
_MOST_REGIONAL_FRACTIONS = 0.999  # one small party alone may have 1% of a region, or nothing
_FOR_EVERYONE = {"", "all", "everyone", name_key(EVERYONE)}

Partners: TypeAlias = str | Sequence[Hashable]  # "A+B", or ["A", "B"]
Pacts: TypeAlias = str | Iterable[Partners] | Mapping[Any, Any]


class UnknownName(InputError):
    """`clause` says the same for a note."""

    def __init__(self, opening: str, name: Hashable, kind: str, known: Collection) -> None:
        choices = ", ".join(map(str, known))
        remedy = f"Use one of: {choices}." if choices else "Leave it out, for all voters."
        super().__init__(f"{opening}. {remedy}")
        self.kind = kind
        self.clause = f"{name} is not one of the {kind} ({choices or 'none'})"


@dataclass(eq=False)
class WhatIf:
    """Votes are in per cent, and other shares are fractions."""

    parties: Mapping[Hashable, str]  # that may be named, each with its full name
    groups: Sequence[Hashable] = ()
    vote: dict[Hashable, float] = field(default_factory=dict)
    regional: dict[str, dict[Hashable, float]] = field(default_factory=dict)  # by place, as typed
    flows: dict[tuple[Hashable, Hashable, Hashable], float] = field(default_factory=dict)
    against: dict[Hashable, float] = field(default_factory=dict)
    pacts: dict[tuple[Hashable, ...], float] = field(default_factory=dict)

    def add_vote(self, party: Hashable, percent: Any, place: str | None = None) -> None:
        """The place may come before the party, as in `Scotland:SNP`."""
        if not place and isinstance(party, str) and party not in self.parties:
            place, _, party = party.rpartition(":")
        vote, party = self.vote, self.party(party)
        if place and place.strip():
            vote = self.regional.setdefault(spelt_like([place.strip()], self.regional)[0], {})
        _add(vote, party, _number(percent, f"The vote of {party}"), str(party))
        if (total := sum(vote.values())) > _MOST_PERCENT:
            raise InputError(f"The shares add up to {total:g}%. Give at most 100 in all.")

    def add_flow(self, group: Any, origin: Hashable, destination: Hashable, share: Any) -> None:
        row = self._group(group), self.party(origin, "The origin ")
        cell = (*row, self.party(destination, "The destination "))
        what = f"The flow from {cell[1]} to {cell[2]}"
        _add(self.flows, cell, _fraction(share, what), what)
        if (total := sum(x for other, x in self.flows.items() if other[:2] == row)) > 1 + 1e-6:
            raise InputError(
                f"The stated flows from {row[1]} in the group {row[0]} add up to {total:g}. "
                "Give fractions that add up to at most 1."
            )

    def add_against(self, party: Hashable, share: Any) -> None:
        what = f"Tactical voting against {(party := self.party(party))}"
        _add(self.against, party, _part(share, what), what)

    def add_pact(self, partners: Partners, share: Any = None) -> None:
        members = self.partners(partners)
        for party in (party for pact in self.pacts for party in pact if party in members):
            raise InputError(f"{party} is in two pacts. Join them as one, such as A+B+C.")
        what = f"The transfer in the pact {joined(members)}"
        self.pacts[members] = USUAL_TRANSFER if share is None else _part(share, what)

    def add_all(self, flows: Any = None, against: Any = None, pacts: Pacts | None = None) -> None:
        """As they are given in Python. Rows and pairs will do for a table and a mapping."""
        if hasattr(flows := as_pandas(flows), "columns"):
            for column in {"origin", "destination", "share"} - set(flows):
                raise InputError(f"The stated flows need a column named {column}.")
            cells = flows.reindex(columns=["voter_group", "origin", "destination", "share"])
            flows = cells.dropna(subset="share").to_numpy().tolist()
        for cell in flows or ():
            self.add_flow(*(None, *cell)[-4:])  # a row of three is for all voters
        if isinstance(against, str):
            raise InputError('Give against as each party\'s share, such as {"A": 0.4}.')
        for party, share in against.items() if hasattr(against, "items") else against or ():
            self.add_against(party, share)
        pacts = [pacts] if isinstance(pacts, str) else pacts or []
        for partners in pacts:
            self.add_pact(partners, pacts[partners] if isinstance(pacts, Mapping) else None)

    def check_units(self) -> None:
        """Refuses fractions given for per cents. Call it once every vote is stated."""
        national = sum(self.vote.values())
        regional = (sum(vote.values()) for vote in self.regional.values())
        too_small = [national] if self.vote and national <= MOST_FRACTIONS else []
        too_small += [total for total in regional if 0 < total <= _MOST_REGIONAL_FRACTIONS]
        if too_small:
            raise InputError(
                f"The shares add up to only {too_small[0]:g}%. Give per cents: 24, not 0.24."
            )

    @property
    def named(self) -> set[Hashable]:
        """The parties that anything is supposed of."""
        in_flows = (cell[1:] for cell in self.flows)
        return set(self.vote).union(self.against, *self.regional.values(), *self.pacts, *in_flows)

    def party(self, typed: Hashable, role: str = "") -> Hashable:
        """A party goes by its code, or the starts of its name's words, in any case: Lab, LibDem."""
        label = typed.strip() if isinstance(typed, str) else typed
        party = self._matcher.find(label)
        if party is None and (party := self._matcher.shortened(label, is_typed=True)) is None:
            opening = f"{role}{label!r} does not name one party"
            raise UnknownName(opening, label, "parties", self.parties)
        return party

    def partners(self, typed: Partners) -> tuple[Hashable, ...]:
        names = re.split("[+,]", typed) if isinstance(typed, str) else typed
        members = tuple(map(self.party, names))
        if len(set(members)) < max(len(members), 2):
            raise InputError(f"{typed!r} is not two or more different parties. Write, say, A+B.")
        return members

    @cached_property
    def _matcher(self) -> Parties:
        return Parties({party: [name, str(party)] for party, name in self.parties.items()})

    def _group(self, typed: Any) -> Hashable:
        group = spelt_like([typed], self.groups)[0]
        if group in self.groups:
            return group
        if pd.isna(typed) or name_key(typed) in _FOR_EVERYONE:
            return EVERYONE
        raise UnknownName(f"There is no voter_group {typed!r}", typed, "voter groups", self.groups)


def joined(parties: Iterable[Hashable]) -> str:
    return "+".join(map(str, parties))


def _add(stated: dict, key: Hashable, value: float, what: str) -> None:
    if key in stated:
        raise InputError(f"{what} is given twice. Give each once.")
    stated[key] = value


def _number(typed: Any, what: str) -> float:
    try:
        number = float(typed.strip(" %").replace(",", ".") if isinstance(typed, str) else typed)
    except (TypeError, ValueError):
        number = math.nan
    if not 0 <= number < math.inf:
        raise InputError(f"{what} is {typed!r}. Give a number from zero up.")
    return number


def _fraction(typed: Any, what: str) -> float:
    return _number(typed, what) / (100 if "%" in str(typed) else 1)


def _part(typed: Any, what: str) -> float:
    """0.4, 40 and 40% are the same."""
    if (share := _fraction(typed, what)) > 1 and "%" not in str(typed):
        share /= 100
    if share > 1:
        raise InputError(f"{what} is {typed}. Give a share of the voters, from 0 to 1.")
    return share
