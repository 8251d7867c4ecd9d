"""The what-if's form, and its fields as a question for `hustings project`.

The fields are `vote:Lab`, `vote:Scotland:SNP`, `against:Ref`, `pact`, `transfer` and `coalition`.
"""

import shlex
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import spelt_like
from hustings.seats import history
from hustings.seats.targets import regional_parties
from hustings.seats.what_if import WhatIf, joined
from hustings.warehouse.projecting import Answer, Projector

Fields = tuple[tuple[str, str], ...]  # each name and value in an address


@dataclass(frozen=True)
class Question:
    """The arguments of `hustings project`."""

    vote: list[tuple[Hashable, float]]
    against: list[tuple[str, str]]
    pacts: Mapping[str, str | None]
    coalitions: list[str]

    @property
    def command(self) -> str:
        words = [f"{party}={percent:g}" for party, percent in self.vote]
        for party, share in self.against:
            words += ["--against", f"{party}={share}"]
        for partners, transfer in self.pacts.items():
            words += ["--pact", f"{partners}={transfer}" if transfer else partners]
        for partners in self.coalitions:
            words += ["--coalition", partners]
        return shlex.join(["hustings", "project", *words])


@dataclass(frozen=True, eq=False)
class Form:
    """What a reader may set, for one build's seats."""

    projector: Projector

    @cached_property
    def start(self) -> pd.Series:
        """Each party's per cent before anything is set: the polls, or else the last result."""
        vote = self._last.sum() if self._polled is None else self._polled
        vote = vote.reindex(list(self.projector.house.what_if().parties)).dropna()
        return 100 * vote / vote.sum()

    @cached_property
    def places(self) -> dict[str, list[Hashable]]:
        """Each nation, or else region, with its parties. One with most voters is the rest."""
        votes = self._last[self._last.sum(axis=1) < self._last.sum(axis=None) / 2]
        return {
            place: [party for party in self.start.index if row.get(party, 1)]
            for place, row in votes.drop("", errors="ignore").iterrows()
        }

    @cached_property
    def national(self) -> list[Hashable]:
        """A regional party is set where it stands, if that can be."""
        elsewhere = self._last.drop(list(self.places)).any()
        return [x for x in self.start.index if x not in self._regional or elsewhere[x]]

    def read(self, fields: Fields) -> Question:
        """A party ticked alone is no pact or coalition yet."""
        what_if = self.projector.house.what_if()
        for party, percent in _each(fields, "vote:"):
            what_if.add_vote(party, percent)
        is_stated = what_if.vote or self._polled is None
        vote = list(self._whole_vote(what_if).items()) if is_stated else []
        for place, percents in what_if.regional.items():
            vote += [(f"{place}:{party}", percent) for party, percent in percents.items()]
        against = [(party, _percent(share)) for party, share in _each(fields, "against:")]
        transfer = dict(fields).get("transfer")
        pacts = dict.fromkeys(_ticked(fields, "pact"), transfer and _percent(transfer))
        return Question(vote, against, pacts, _ticked(fields, "coalition"))

    def ask(self, question: Question) -> Answer:
        return self.projector.ask(question.vote, against=question.against, pacts=question.pacts)

    def votes(self, answer: Answer) -> dict[str, float]:
        """By field: the per cent that each party has in an answer, before any tactics."""
        turnout = self._last_by_seat.sum(axis=1)
        votes = answer.projection.sincere_shares.mul(turnout, axis=0)
        tables = {f"{place}:": rows for place, rows in votes.groupby(self._place)} | {"": votes}
        return {
            f"vote:{place}{party}": percent
            for place, rows in tables.items()
            for party, percent in (100 * rows.sum() / rows.sum(axis=None)).items()
        }

    def _whole_vote(self, what_if: WhatIf) -> dict[Hashable, float]:
        """The command would put a party that is left out back to its last result, with a jump.

        So every party is stated: a regional one keeps its share, and the others make room.
        """
        vote = self._implied(what_if) | what_if.vote
        unset = self.start.drop(list(vote), errors="ignore")
        is_kept = unset.index.isin(self._regional)
        for some, most in ((unset[is_kept], unset[is_kept].sum()), (unset[~is_kept], 100)):
            if some.sum():
                room = min(max(100 - sum(vote.values()), 0), most)
                # Rounding the running total keeps the sum whole.
                ends = (room * some.cumsum() / some.sum()).round(1)
                vote |= ends.diff().fillna(ends).round(1).to_dict()
        return {party: vote[party] for party in what_if.parties if party in vote}

    def _implied(self, what_if: WhatIf) -> dict[Hashable, float]:
        """The national per cent of each party that is set everywhere that it stands."""
        places = spelt_like(list(what_if.regional), self._last.index)
        stated = pd.DataFrame(list(what_if.regional.values()), places, dtype=float)
        stated = stated.reindex_like(self._last).mask(self._last == 0, 0)
        weights = self._last.sum(axis=1) / self._last.sum(axis=None)
        return (weights @ stated).dropna().round(1).to_dict()

    @cached_property
    def _polled(self) -> pd.Series | None:
        with suppress(InputError):  # a warehouse may be too old to have them
            return self.projector.ask().totals().set_index("party")["vote_share"]
        return None

    @property
    def _last_by_seat(self) -> pd.DataFrame:
        return self.projector.house.previous

    @cached_property
    def _last(self) -> pd.DataFrame:
        """Places x parties: votes last time."""
        return self._last_by_seat.groupby(self._place).sum()

    @cached_property
    def _place(self) -> pd.Series:
        nations = history.places(seats := self.projector.house.projected, "nation")
        return nations if nations.nunique() > 1 else history.places(seats, "region")

    @cached_property
    def _regional(self) -> pd.Index:
        return regional_parties(self._last_by_seat)


def _each(fields: Fields, prefix: str) -> list[tuple[str, str]]:
    return [(name.removeprefix(prefix), x) for name, x in fields if name.startswith(prefix)]


def _ticked(fields: Fields, name: str) -> list[str]:
    parties = [value for field, value in fields if field == name]
    return [joined(parties)] if len(parties) > 1 else []


def _percent(typed: str) -> str:
    """The command reads a bare 1 as everyone, but the form asks for per cents."""
    return f"{typed.strip(' %')}%"
