"""What is expected of each seat, before any simulation: the model, then what a user supposes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.core.errors import InputError
from hustings.seats.contest import Contest
from hustings.seats.groups import flow_table, group_odds, group_voters
from hustings.seats.model import FLOWS, METHODS, SwingModel
from hustings.seats.regional import with_regional_votes
from hustings.seats.simulation import Simulated, national_doubt, simulate_seats
from hustings.seats.stated_flows import adjusted_notes, stated_table, with_stated_flows
from hustings.seats.tactics import Tactics
from hustings.seats.targets import Target
from hustings.seats.what_if import WhatIf


@dataclass(frozen=True, eq=False)
class Prospect:
    """Arrays are seats x parties."""

    contest: Contest
    target: Target
    model: SwingModel
    what_if: WhatIf
    method: str = FLOWS
    _source: "Prospect | None" = None  # the same by the flows, where that is already worked out

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"method is {self.method!r}. Use one of: {', '.join(METHODS)}.")

    def by_method(self, method: str) -> Self:
        return replace(self, method=method, _source=self._by_flows)

    def within(self, places: Sequence[pd.Series]) -> Self:
        """With any regional votes met. `places` gives each seat's nation, region and so on."""
        if not (votes := self.what_if.regional):
            return self
        contest, target = with_regional_votes(
            self.contest, self._modelled, self.target, votes, places
        )
        return replace(self, contest=contest, target=target)

    @cached_property
    def sincere(self) -> Floats:
        """Before any tactics. A textbook swing takes the change that stated flows make."""
        if self._stated is None:
            return self._modelled
        change = self._voters.sum(axis=(1, 2)) - self._by_flows._modelled
        return as_shares((self._modelled + change).clip(min=0))

    @cached_property
    def shares(self) -> Floats:
        return self._tactics.after(self.sincere)

    @property
    def reasons(self) -> dict[str, Floats]:
        """Parts of the change since last time, which add up to it."""
        if self.method == FLOWS:
            parts = self.model.reasons(self.contest)
        else:
            parts = {"national_swing": self._modelled - self.contest.previous}
        with_pacts = replace(self._tactics, against=()).after(self.sincere)
        if self.what_if.flows:
            parts["stated_flows"] = self.sincere - self._modelled
        if self.what_if.pacts:
            parts["stated_pact"] = with_pacts - self.sincere
        if self.what_if.against:
            parts["stated_tactics"] = self.shares - with_pacts
        return parts

    @property
    def group_flows(self) -> pd.DataFrame:
        return flow_table(self.contest, self._by_flows._group_odds, self._voters, self._stated)

    @property
    def notes(self) -> list[str]:
        notes = list(self.target.notes)
        if self.what_if.flows:
            notes += adjusted_notes(self.what_if, self.contest, self._voters)
        return notes + self._tactics.notes

    def simulate(self, simulations: int, interval: float, seed: int) -> Simulated:
        doubt = None
        if self.target.draws is not None:
            project = partial(self.model.shares, method=self.method)
            draws = self.target.draws.to_numpy()
            doubt = national_doubt(self.contest, self._modelled, draws, project)
        return simulate_seats(
            self.contest,
            self.sincere,
            self.model.errors[self.method],
            doubt,
            simulations=simulations,
            interval=interval,
            seed=seed,
            tactics=self._tactics,
        )

    @cached_property
    def _modelled(self) -> Floats:
        return self.model.shares(self.contest, self.method)

    @cached_property
    def _stated(self) -> Floats | None:
        return stated_table(self.what_if, self.contest)

    @cached_property
    def _group_odds(self) -> Floats:
        return group_odds(self.contest, self.model)

    @cached_property
    def _voters(self) -> Floats:
        if self._stated is not None and self.method != FLOWS:
            return self._by_flows._voters
        voters = group_voters(self.contest, self.model, self._by_flows._group_odds, self._modelled)
        if self._stated is None:
            return voters
        return with_stated_flows(self.contest, voters, self._stated)

    @cached_property
    def _by_flows(self) -> "Prospect":
        return self if self.method == FLOWS else self._source or replace(self, method=FLOWS)

    @cached_property
    def _tactics(self) -> Tactics:
        return Tactics.of(self.what_if, self.contest, self.sincere)
