"""One pair of elections: a model's fit to it, and all that the warehouse keeps of that fit."""

from dataclasses import dataclass, field, replace
from typing import Self

import pandas as pd

from hustings.core.frames import Grid, Part
from hustings.flows.estimate import fit_options, pose_problem
from hustings.flows.framing import Frame
from hustings.flows.posterior import Posterior
from hustings.flows.prediction import AreaPredictor, area_predictor
from hustings.flows.problem import Problem
from hustings.flows.registry import flow_model
from hustings.flows.result import FlowFit
from hustings.flows.scores import ENDS, held_out_predictions, score
from hustings.reading.alone import screened


@dataclass(frozen=True)
class Comparison:
    """Voters by area and option, NaN where the option did not stand. Areas are in one order."""

    before: pd.DataFrame
    after: pd.DataFrame
    councils: pd.Series  # or seats' regions
    non_voter: str | None
    new_party: str | None  # only where it really is new
    positions: dict[str, str] = field(default_factory=dict)
    nations: pd.Series | None = None  # only of a general election's seats
    census: pd.DataFrame | None = None
    places: dict[str, pd.DataFrame | pd.Series] = field(default_factory=dict)  # by their kind

    def within(self, wards: pd.Index) -> Self:
        rows = self.before.index.get_indexer(wards)
        before, after, councils = (x.take(rows) for x in (self.before, self.after, self.councils))
        census = None if self.census is None else self.census.take(rows)
        return replace(self, before=before, after=after, councils=councils, census=census)


@dataclass(frozen=True)
class Method:
    """A model and its settings. `prior` is a survey, or the settings of a `FlowPrior`."""

    model: str
    prior: pd.DataFrame | dict[str, float] | None
    seed: int
    interval: float
    draws: int
    folds: int  # under two: no held-out scores

    def fit(self, comparison: Comparison) -> FlowFit:
        frame, problem = self._pose(comparison)
        return FlowFit(self.model, frame, problem, self._posterior(problem), self.interval)

    def fold_predictor(self, comparison: Comparison) -> AreaPredictor:
        """What `fit(...).predict_interval` would be, without the work that only the flows need."""
        frame, problem = self._pose(comparison)
        needs_flows = flow_model(self.model).has_one_matrix
        posterior = self._posterior(problem, approximate=True) if needs_flows else None
        return area_predictor(frame, problem, posterior, self.interval)

    def _pose(self, comparison: Comparison) -> tuple[Frame, Problem]:
        model = flow_model(self.model)
        return pose_problem(
            screened(comparison.before, "before"),
            screened(comparison.after, "after"),
            kind="over_time",
            positions=None if model.has_one_matrix else comparison.positions,
            groups=comparison.councils,
            covariates=comparison.census,
            non_voter=comparison.non_voter,
            new_party=None if model.ignores_new_party else comparison.new_party,
            survey=self.prior if isinstance(self.prior, pd.DataFrame) else None,
        )

    def _posterior(self, problem: Problem, approximate: bool = False) -> Posterior:
        settings = self.prior if isinstance(self.prior, dict) else None
        options = fit_options(self.model, self.seed, self.draws, settings, approximate)
        return flow_model(self.model).fit(problem, options)


def model_tables(comparison: Comparison, method: Method) -> dict[str, Part]:
    """A fit that failed its diagnostics gives nothing but those."""
    fit, model = method.fit(comparison), flow_model(method.model)
    tables: dict[str, Part] = {"diagnostics": fit.diagnostics}
    if fit.withheld:
        return tables
    about = {
        "wards": len(fit.frame.areas),
        "basis": "intention" if model.counts_intentions else "votes",
        "is_conditional": model.has_one_matrix,
    }
    notes = [("assumption", note) for note in (*_warehouse_assumptions(fit), *fit.assumptions)]
    notes += [("track_record", model.track_record)] if model.track_record else []
    tables |= {
        "matrix": fit.matrix.assign(**about),
        "among_voters": fit.among_voters.assign(**about),
        "fit_notes": pd.DataFrame(notes, columns=["topic", "note"], dtype="str").assign(
            position=range(1, len(notes) + 1)
        ),
        "draws": fit.draws,
        "net": fit.net_flows,
        "vote_sources": fit.vote_sources,
        "claims": fit.claims,
    }
    if comparison.places:
        tables["places"] = pd.concat(
            fit.by_place(places).assign(place_kind=kind)
            for kind, places in comparison.places.items()
        )
    if comparison.nations is None:
        return tables | _ward_tables(fit, comparison, method)
    if fit.posterior.local is not None:
        nations = fit.by_place(comparison.nations)
        tables["nations"] = nations.rename(columns={"place": "nation", "areas": "seats"})
    return tables


def _ward_tables(fit: FlowFit, comparison: Comparison, method: Method) -> dict[str, Part]:
    tables = _predictions(fit, comparison, method)
    if fit.posterior.hidden_support is not None:
        tables["substitution"] = fit.substitution.assign(party=comparison.new_party)
        hidden = fit.hidden_support.rename(columns={"area": "ward_id"})
        tables["hidden_support"] = hidden.assign(party=comparison.new_party)
    if fit.posterior.local is not None:
        tables["wards"] = [fit.area_grid("ward_id")]
        tables["councils"] = fit.by_group.rename(columns={"group": "council"})
    return tables


def subset_tables(comparison: Comparison, method: Method) -> dict[str, Part]:
    """Of a fit to only some of a comparison's wards."""
    fit = method.fit(comparison)
    matrix = fit.matrix.assign(wards=len(comparison.before))
    return {"diagnostics": fit.diagnostics} | ({} if fit.withheld else {"subsets": matrix})


def _warehouse_assumptions(fit: FlowFit) -> list[str]:
    """What the warehouse told the model, which a reader of its tables has not seen."""
    if flow_model(fit.model).has_one_matrix:
        return []
    placed = ", ".join(f"{party}: {place}" for party, place in fit.problem.positions.items())
    notes = [
        "Voters move much as surveys found between other pairs of elections, unless the results "
        "show otherwise."
    ]
    if placed:
        notes.append(f"They move most between parties that are near each other ({placed}).")
    else:
        notes.append("No two parties are taken to be close: the party seed gives no positions.")
    if len(fit.frame.covariates):
        notes.append("The flows may change with the census.")
    if fit.problem.survey is not None:
        people = fit.problem.survey.sum()
        notes.append(
            f"A survey is weighed in as {people:,.0f} people, so agreement with it is no test."
        )
    return notes


def _predictions(fit: FlowFit, comparison: Comparison, method: Method) -> dict[str, Part]:
    samples = {"fitted": fit.fitted}
    if method.folds >= 2:
        samples["held_out"] = held_out_predictions(
            lambda wards: method.fold_predictor(comparison.within(wards)),
            comparison.before,
            comparison.councils,
            None if flow_model(method.model).has_one_matrix else comparison.after.notna(),
            method.folds,
            method.seed,
            comparison.census,
        )
    actual = comparison.after.fillna(0).div(comparison.after.sum(axis="columns"), axis="index")
    axes, grids, scores = {"ward_id": actual.index, "option": actual.columns}, [], []
    for sample, found in samples.items():
        ends = [x.reindex(index=actual.index, columns=actual.columns, fill_value=0) for x in found]
        columns = {name: end.to_numpy() for name, end in zip(ENDS, ends, strict=True)}
        grids.append(Grid(axes, {"actual": actual.to_numpy(), **columns}, {"sample": sample}))
        scores.append(score(actual, ends).assign(sample=sample))
    return {"predictions": grids, "scores": pd.concat(scores)}
