"""A fitted flow model, as labelled tables."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.core.errors import InputError
from hustings.core.frames import Grid, long_table
from hustings.core.intervals import summarise
from hustings.core.labels import listed, name_key
from hustings.core.result import Result
from hustings.flows import summaries
from hustings.flows.background import place_parts
from hustings.flows.framing import Frame
from hustings.flows.posterior import LocalFlows, Posterior
from hustings.flows.prediction import AreaPredictor, area_predictor
from hustings.flows.problem import Problem
from hustings.flows.registry import flow_model
from hustings.reading.account import Reading

# A row whose spread is still this much of its prior's has learned little from the data.
PRIOR_DOMINATED = 0.8


@dataclass(frozen=True, repr=False, eq=False)
class FlowFit(Result):
    model: str
    frame: Frame
    problem: Problem
    posterior: Posterior
    interval: float

    @cached_property
    def matrix(self) -> pd.DataFrame:
        """The share of each origin's voters, and their number, who chose each destination."""
        origins, destinations = (np.ones(len(labels), bool) for labels in self._cells.values())
        return self._table(origins, destinations)

    @cached_property
    def among_voters(self) -> pd.DataFrame:
        """As `matrix`, among those who voted both times: what most surveys report."""
        non_voter = self.problem.non_voter
        if non_voter is None:
            return self.matrix
        return self._table(*(keys != name_key(non_voter) for keys in self._keys))

    @property
    def summary(self) -> pd.DataFrame:
        return self.matrix.set_index(list(self._cells))

    @property
    def samples(self) -> pd.DataFrame:
        shares, cells = self._share_draws, self.summary.index
        return pd.DataFrame(shares.reshape(len(shares), -1), columns=cells).rename_axis("draw")

    @property
    def draws(self) -> pd.DataFrame:
        """A row per chain, draw and cell, with its share and its voters."""
        shares = self._with_unchosen(self.posterior.shares)
        axes = {"chain": range(shares.shape[0]), "draw": range(shares.shape[1])}
        return long_table(axes | self._cells, share=shares, voters=self._voters)

    @property
    def by_area(self) -> pd.DataFrame:
        """Each area's own table, which matches both of its results."""
        return pd.concat(self.area_grid("area").slices(), ignore_index=True)

    def area_grid(self, name: str) -> Grid:
        """`by_area`, unexpanded, with the areas under this name."""
        voters = self._in_units(self._local.by_area)
        return Grid({name: self.frame.areas} | self._cells, {"voters": voters})

    @property
    def by_group(self) -> pd.DataFrame:
        """Each group's own table, with intervals."""
        if self.frame.groups.empty:
            raise InputError("This fit has no groups. Pass groups= to fit_flows.")
        tables = self._in_units(self._local.by_group)
        return summaries.group_tables(tables, self.frame.groups, self._cells, self.interval)

    def by_place(self, places: Any) -> pd.DataFrame:
        """The flows in each kind of place. They add up to `matrix`.

        `places` labels each area, or has a column for each kind with its part of each area.
        """
        parts = place_parts(places, self.frame.areas)
        tables = self._in_units(self._local.by_place(parts.to_numpy()))
        return summaries.place_tables(tables, parts.sum(), self._cells, self.interval)

    @property
    def net_flows(self) -> pd.DataFrame:
        """Voters from origin to destination less those who went the other way."""
        return summaries.net_flows(self._voters, self._cells, self._same_party, self.interval)

    @property
    def vote_sources(self) -> pd.DataFrame:
        """The share of each destination's voters who came from each origin."""
        return summaries.vote_sources(self._voters, self._cells, self.interval)

    @property
    def claims(self) -> pd.DataFrame:
        """The probability that an origin lost more to one destination than to another.

        None is made of an origin that hardly stood.
        """
        claims = summaries.claims(self._voters, self._cells, self._same_party)
        is_sound = claims["origin"].isin(self.frame.origins[~self._hardly_stood])
        return claims[is_sound].reset_index(drop=True)

    @property
    def hidden_support(self) -> pd.DataFrame:
        """The new party's earlier share in each area where it did not stand."""
        table = self._of_new_party(self.posterior.hidden_support, area=self.frame.areas)
        return table[table["share"] > 0].reset_index(drop=True)

    @property
    def substitution(self) -> pd.DataFrame:
        """What the new party's supporters chose where it did not stand."""
        table = self._of_new_party(self.posterior.substitution, option=self.frame.origins)
        return table[~self._is_new_party].reset_index(drop=True)

    @property
    def diagnostics(self) -> pd.DataFrame:
        return self.posterior.diagnostics

    @property
    def reading(self) -> tuple[Reading, ...]:
        return self.frame.reading

    @property
    def excluded(self) -> pd.Series:
        """Why each area that was left out was."""
        return self.frame.excluded

    @property
    def kind(self) -> str | None:
        """The kind of problem, as given or inferred. None if the tables do not show it."""
        return self.posterior.kind

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The notes that are about the model, not about what was left out of the tables."""
        if not self._hardly_stood.any():
            return self.posterior.notes
        scarce = listed(self.frame.origins[self._hardly_stood])
        caution = f"{scarce} hardly stood before: the results say little of where such voters went."
        return (*self.posterior.notes, caution)

    @cached_property
    def idata(self) -> Any:
        """The posterior, for ArviZ."""
        import arviz

        return arviz.from_dict(
            {"flows": self._with_unchosen(self.posterior.shares), **self.posterior.parameters},
            coords={name: list(labels) for name, labels in self._cells.items()},
            dims={"flows": list(self._cells)},
        )

    def predict(
        self,
        before: pd.DataFrame,
        groups: Any = None,
        standing: pd.DataFrame | None = None,
        covariates: pd.DataFrame | None = None,
    ) -> pd.DataFrame:
        """Later shares from earlier results. `standing` is False where an option will be absent."""
        return self.predict_interval(before, groups, standing, covariates)[0]

    @cached_property
    def predict_interval(self) -> AreaPredictor:
        """Called as `predict` is, gives the shares and the two ends of their interval."""
        return area_predictor(self.frame, self.problem, self.posterior, self.interval)

    @property
    def fitted(self) -> list[pd.DataFrame]:
        """As `predict_interval`, in sample: with the latent model's fitted hidden support."""
        areas = self.problem.areas
        hidden, substitution = self.posterior.hidden_support, self.posterior.substitution
        model = flow_model(self.model)
        if model.has_one_matrix:
            # One-matrix models know nothing of who stands, and are scored as they are.
            areas = replace(areas, stood_after=np.ones_like(areas.stood_after))
        if model.counts_intentions and hidden is not None and substitution is not None:
            move = self._is_new_party - substitution.mean(axis=0)
            supporters = hidden.mean(axis=0) * areas.before.sum(axis=1)
            areas = replace(areas, before=areas.before + np.outer(supporters, move))
        return self.predict_interval.for_areas(areas, self.frame.areas)

    def plot(self) -> Any:
        """The matrix as an Altair heatmap."""
        from hustings.charts.flows import flow_heatmap

        return flow_heatmap(self.matrix)

    @property
    def title(self) -> str:
        return self._title("each origin's voters")

    @property
    def among_voters_title(self) -> str:
        return self._title("those of each origin who voted twice")

    @property
    def percentages(self) -> pd.DataFrame:
        return summaries.percentage_grid(self.matrix)

    @property
    def among_voters_percentages(self) -> pd.DataFrame:
        return summaries.percentage_grid(self.among_voters)

    def _title(self, whom: str) -> str:
        return (
            f"Per cent of {whom} in {len(self.frame.areas):,} areas ({self.model} model; "
            f"{self.interval:.0%} intervals; * marks a row that the results say little about)"
        )

    @property
    def _shown(self) -> pd.DataFrame:
        return self.percentages

    @property
    def _remarks(self) -> tuple[str, ...]:
        return (*self.frame.notes, *self.assumptions)

    @cached_property
    def _hardly_stood(self) -> Flags:
        return summaries.hardly_stood(self.problem.areas.before)

    @property
    def _is_new_party(self) -> Flags:
        return np.array(self.problem.origins) == self.problem.new_party

    def _of_new_party(self, draws: Floats | None, **axis: pd.Index) -> pd.DataFrame:
        if draws is None:
            raise InputError('This fit has no new party. Pass new_party=, or model="latent".')
        return long_table(axis, **summarise(draws, "share", self.interval))

    def _table(self, origins: Flags, destinations: Flags) -> pd.DataFrame:
        """Some of the cells, each as a share of those that are kept in its row."""
        shares = self._share_draws
        spread = np.linalg.norm(shares.std(axis=0), axis=1)
        is_vague = spread > PRIOR_DOMINATED * np.linalg.norm(self.posterior.prior_spread, axis=1)
        shares, voters = (each[:, origins][..., destinations] for each in (shares, self._voters))
        return long_table(
            {
                "origin": self.frame.origins[origins],
                "destination": self.frame.later_options[destinations],
            },
            **summarise(as_shares(shares), "share", self.interval),
            **summarise(voters, "voters", self.interval),
            is_prior_dominated=np.repeat(is_vague[origins], destinations.sum()),
            hardly_stood=np.repeat(self._hardly_stood[origins], destinations.sum()),
        )

    @property
    def _cells(self) -> dict[str, pd.Index]:
        return {"origin": self.frame.origins, "destination": self.frame.later_options}

    @property
    def _keys(self) -> tuple[pd.Index, pd.Index]:
        """The origins and destinations, with one spelling where the two tables have two."""
        later = [*self.problem.destinations, *self.frame.unchosen]
        return pd.Index(map(name_key, self.problem.origins)), pd.Index(map(name_key, later))

    @property
    def _same_party(self) -> Flags:
        return np.equal.outer(*(keys.to_numpy() for keys in self._keys))

    @property
    def _local(self) -> LocalFlows:
        if self.posterior.local is None:
            raise InputError(f'The {self.model} model has one matrix. Use model="hierarchical".')
        return self.posterior.local

    @property
    def _share_draws(self) -> Floats:
        return self._with_unchosen(_pool_chains(self.posterior.shares))

    @cached_property
    def _voters(self) -> Floats:
        voters = self.posterior.shares * self.posterior.origin_voters[..., None] * self.frame.unit
        return self._with_unchosen(_pool_chains(voters))

    def _in_units(self, tables: Floats) -> Floats:
        """As the user gave them. These may be large, so they are copied only if they change."""
        return self._with_unchosen(tables if self.frame.unit == 1 else tables * self.frame.unit)

    def _with_unchosen(self, values: Floats) -> Floats:
        """With a last column of zeros for each later option that nobody chose."""
        if self.frame.unchosen.empty:
            return values
        return np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, len(self.frame.unchosen))])


def _pool_chains(draws: Floats) -> Floats:
    return draws.reshape(-1, *draws.shape[2:])
