"""Every model's fit to every comparison, as the warehouse's tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from hustings.core.cache import run_all
from hustings.core.errors import InputError
from hustings.flows.comparison import Comparison, Method, model_tables, subset_tables
from hustings.flows.newness import is_really_new
from hustings.flows.registry import MODELS, flow_model

Tables = dict[str, Any]  # of parts


@dataclass(frozen=True)
class _Job:
    name: str
    labels: dict[str, Any]
    work: Callable[[Comparison, Method], Tables]
    comparison: Comparison
    method: Method


def fit_comparisons(
    pairs: pd.DataFrame,
    parties: pd.DataFrame,
    priors: pd.DataFrame,
    surveys: pd.DataFrame,
    *,
    models: Sequence[str],
    new_party: str | None,
    min_wards: int,
    **settings: Any,
) -> Tables:
    """`pairs` has a row per comparison, ward and option; `settings` are those of `Method`."""
    if not isinstance(models, list) or not set(models) <= set(MODELS):
        raise InputError(f"flow_models is {models}. Give a list from {', '.join(MODELS)}.")
    linear_prior = dict(zip(priors["setting"], priors["value"], strict=True))
    jobs, notes = [], []
    for (from_date, to_date), rows in pairs.groupby(["from_date", "to_date"]):
        dates = {"from_date": from_date, "to_date": to_date}
        title = f"{from_date:%Y-%m-%d} to {to_date:%Y-%m-%d}"
        comparison = _comparison(rows, parties, new_party)
        for model in models:
            traits = flow_model(model)
            if traits.counts_intentions and comparison.new_party is None:
                continue
            prior = linear_prior if traits.has_one_matrix else _survey(surveys, dates)
            method, labels = Method(model, prior, **settings), dates | {"model": model}
            jobs.append(_Job(f"{model}, {title}", labels, model_tables, comparison, method))
            for subset, wards in _subsets(comparison) if traits.ignores_new_party else ():
                name = f"{model}, {title}, where {new_party} {subset}"
                if len(wards) < min_wards:
                    notes.append(f"Skipped {name}: {len(wards)} wards, under {min_wards}.")
                    continue
                within = comparison.within(wards)
                jobs.append(_Job(name, labels | {"subset": subset}, subset_tables, within, method))
    tables = _run(jobs)
    for matrix in (tables[name] for name in ("matrix", "among_voters") if name in tables):
        rank = matrix["model"].map(MODELS.index)
        best = rank.groupby([matrix["from_date"], matrix["to_date"]]).transform("min")
        matrix["is_lead_model"] = rank == best
    return tables | {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _run(jobs: list[_Job]) -> Tables:
    parts = defaultdict(list)
    results = run_all(_do, [(job.work, job.comparison, job.method) for job in jobs])
    grids: Tables = defaultdict(list)
    for job, tables in zip(jobs, results, strict=True):
        for name, table in tables.items():
            labels = {"fit": job.name} if name == "diagnostics" else job.labels
            if isinstance(table, list):
                grids[name] += [grid.assign(**labels) for grid in table]
            else:
                parts[name].append(table.assign(**labels))
    return grids | {name: pd.concat(tables, ignore_index=True) for name, tables in parts.items()}


def _do(
    work: Callable[[Comparison, Method], Tables], comparison: Comparison, method: Method
) -> Tables:
    return work(comparison, method)


def _comparison(rows: pd.DataFrame, parties: pd.DataFrame, new_party: str | None) -> Comparison:
    parties = parties.sort_values("position")
    options = parties["party"][parties["party"].isin(rows["option"].unique())].to_list()
    before, after = (
        rows.assign(
            voters=(rows[f"{side}_share"] * rows[f"{side}_electorate"]).where(rows[f"{side}_stood"])
        ).pivot(index="ward_id", columns="option", values="voters")[options]
        for side in ("from", "to")
    )
    non_voter = parties.loc[parties["kind"] == "non_voter", "party"].item()
    councils = rows.groupby("ward_id")["council"].first()
    positions = parties.set_index("party")["family"][options].dropna().to_dict()
    comparison = Comparison(before, after, councils, non_voter, None, positions)
    if new_party in options and is_really_new(before[new_party] > 0, after[new_party] > 0):
        return replace(comparison, new_party=new_party)
    return comparison


def _subsets(comparison: Comparison) -> Iterator[tuple[str, pd.Index]]:
    if comparison.new_party:
        stood = comparison.before[comparison.new_party].notna()
        yield "stood before", stood.index[stood]
        yield "did not stand before", stood.index[~stood]


def _survey(surveys: pd.DataFrame, dates: dict[str, pd.Timestamp]) -> pd.DataFrame | None:
    rows = surveys[(surveys[list(dates)] == pd.Series(dates)).all(axis="columns")]
    if rows.empty:
        return None
    return rows.pivot_table("respondents", "origin", "destination", aggfunc="sum")
