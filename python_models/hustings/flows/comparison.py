"""One pair of elections: a model's fit to it, and all that the warehouse keeps of that fit."""

import warnings
from dataclasses import dataclass, replace
from typing import Self

import pandas as pd

from hustings.core.frames import long_table
from hustings.flows.estimate import fit_flows
from hustings.flows.result import FlowFit
from hustings.flows.scores import ENDS, held_out_predictions, score


@dataclass(frozen=True)
class Comparison:
    """Voters by ward and option, NaN where the option did not stand."""

    before: pd.DataFrame
    after: pd.DataFrame
    councils: pd.Series
    non_voter: str
    new_party: str | None  # only where it really is new

    def within(self, wards: pd.Index) -> Self:
        return replace(self, before=self.before.loc[wards], after=self.after.loc[wards])


@dataclass(frozen=True)
class Method:
    model: str
    prior: pd.DataFrame | dict[str, float] | None
    seed: int
    interval: float
    draws: int
    folds: int  # under two: no held-out scores

    def fit(self, comparison: Comparison, is_fold: bool = False) -> FlowFit:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return fit_flows(
                comparison.before,
                comparison.after,
                self.model,
                groups=comparison.councils,
                seed=self.seed,
                prior=self.prior,
                non_voter=comparison.non_voter,
                new_party=None if self.model == "baseline" else comparison.new_party,
                interval=self.interval,
                draws=self.draws,
                approximate=is_fold,
            )


def model_tables(comparison: Comparison, method: Method) -> dict[str, pd.DataFrame]:
    """A fit that failed its diagnostics gives nothing but those."""
    fit = method.fit(comparison)
    tables = {"diagnostics": fit.diagnostics}
    if not fit.diagnostics["passed"].all():
        return tables
    predictions = _predictions(fit, comparison, method)
    tables |= {
        "matrix": fit.matrix.assign(
            wards=len(fit.frame.areas),
            basis="intention" if method.model == "latent" else "votes",
            is_conditional=method.model != "hierarchical",
        ),
        "draws": fit.draws,
        "net": fit.net_flows,
        "vote_sources": fit.vote_sources,
        "claims": fit.claims,
        "predictions": predictions,
        "scores": score(predictions),
    }
    if fit.posterior.hidden_support is not None:
        tables["substitution"] = fit.substitution.assign(party=comparison.new_party)
        hidden = fit.hidden_support.rename(columns={"area": "ward_id"})
        tables["hidden_support"] = hidden.assign(party=comparison.new_party)
    if fit.posterior.local is not None:
        tables["wards"] = fit.by_area.rename(columns={"area": "ward_id"})
        tables["councils"] = fit.by_group.rename(columns={"group": "council"})
    return tables


def subset_tables(comparison: Comparison, method: Method) -> dict[str, pd.DataFrame]:
    fit = method.fit(comparison)
    matrix = fit.matrix.assign(wards=len(comparison.before))
    is_sound = fit.diagnostics["passed"].all()
    return {"diagnostics": fit.diagnostics} | ({"subsets": matrix} if is_sound else {})


def _predictions(fit: FlowFit, comparison: Comparison, method: Method) -> pd.DataFrame:
    after = comparison.after.fillna(0)
    fitted = fit.fitted
    samples = {
        "fitted": [
            pd.DataFrame(end, fit.frame.areas, fit.frame.destinations)
            for end in (fitted.mean, fitted.lower, fitted.upper)
        ]
    }
    if method.folds >= 2:
        samples["held_out"] = held_out_predictions(
            lambda wards: method.fit(comparison.within(wards), is_fold=True),
            comparison.before,
            comparison.councils,
            # The post's models know nothing of who stands, and are scored as they are.
            comparison.after.notna() if method.model == "hierarchical" else None,
            method.folds,
            method.seed,
        )
    return pd.concat(
        long_table(
            {"sample": [sample], "ward_id": after.index, "option": after.columns},
            actual=after.div(after.sum(axis="columns"), axis="index"),
            **{
                name: end.reindex(index=after.index, columns=after.columns, fill_value=0)
                for name, end in zip(ENDS, ends, strict=True)
            },
        )
        for sample, ends in samples.items()
    )
