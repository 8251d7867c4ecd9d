"""Every model's fit to every comparison, as the warehouse's tables."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from hustings.core.cache import run_all
from hustings.core.errors import InputError
from hustings.core.labels import listed, spelt_like
from hustings.flows.comparison import Comparison, Method, model_tables, subset_tables
from hustings.flows.newness import is_really_new
from hustings.flows.places import NO_PLACES, unknown_variables, with_places
from hustings.flows.registry import MODELS, flow_model

Tables = dict[str, Any]  # of parts
_SIDES = ["origin", "destination"]


@dataclass(frozen=True)
class _Job:
    name: str
    labels: dict[str, Any]  # columns to add to each of its tables
    work: Callable[[Comparison, Method], Tables]
    comparison: Comparison
    method: Method


def fit_comparisons(
    comparisons: pd.DataFrame,
    ward_pairs: pd.DataFrame,
    general_pairs: pd.DataFrame,
    parties: pd.DataFrame,
    priors: pd.DataFrame,
    surveys: pd.DataFrame,
    *,
    census: pd.DataFrame,
    places: pd.DataFrame,
    place_variables: Sequence[str],
    models: Sequence[str],
    are_named: bool,
    new_party: str | None,
    min_wards: int,
    **settings: Any,
) -> Tables:
    """The pairs have a row per comparison, area and option; `settings` are those of `Method`.

    `are_named` says that the user chose the comparisons, so every local one gets every model.
    """
    if not isinstance(models, list) or not set(models) <= set(MODELS):
        raise InputError(f"flow_models is {models}. Give a list from {', '.join(MODELS)}.")
    linear_prior = dict(zip(priors["setting"], priors["value"], strict=True))
    jobs = []
    notes = _unknown_options(surveys, comparisons, parties)
    notes += unknown_variables(place_variables, census)
    for pair in comparisons.sort_values(["is_latest", "to_date"], ascending=False).itertuples():
        dates = {"from_date": pair.from_date, "to_date": pair.to_date}
        is_local = pair.kind == "local"
        rows = _on(ward_pairs if is_local else general_pairs, dates)
        comparison = _comparison(rows, parties, new_party if is_local else None)
        own_census, own_places = (each[each["kind"] == pair.kind] for each in (census, places))
        described = with_places(comparison, own_census, own_places, place_variables)
        survey = _survey(_on(surveys, dates), comparison)
        # The other models take most of the time, and serve only to set beside the lead model.
        needs_all = MODELS[0] not in models or (is_local and (pair.is_latest or are_named))
        # The lead model needs most memory, so it goes before any results are held.
        for model in sorted(models, key=MODELS.index) if needs_all else MODELS[:1]:
            traits = flow_model(model)
            if traits.counts_intentions and comparison.new_party is None:
                continue
            given, prior = (
                (comparison, linear_prior) if traits.has_one_matrix else (described, survey)
            )
            name = f"{model}, {pair.from_date:%Y-%m-%d} to {pair.to_date:%Y-%m-%d}"
            method = Method(model, prior, **settings)
            jobs.append(_Job(name, dates | {"model": model}, model_tables, given, method))
            if traits.ignores_new_party:
                subsets, skipped = _subset_jobs(jobs[-1], min_wards)
                jobs += subsets
                notes += skipped
    tables = _run(jobs)
    if jobs and "places" not in tables:
        notes.append(NO_PLACES)
    for name in tables.keys() & {"matrix", "among_voters"}:
        tables[name]["is_lead_model"] = _is_lead_model(tables[name])
    return tables | {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _subset_jobs(whole: _Job, min_wards: int) -> tuple[list[_Job], list[str]]:
    """The same fit where the new party stood before, and where not; and notes of any skipped."""
    comparison, party = whole.comparison, whole.comparison.new_party
    if party is None:
        return [], []
    jobs, notes, stood = [], [], comparison.before[party].notna()
    for subset, is_in in {"stood before": stood, "did not stand before": ~stood}.items():
        name, wards = f"{whole.name}, where {party} {subset}", stood.index[is_in]
        if len(wards) < min_wards:
            notes.append(f"Skipped {name}: {len(wards)} wards, under {min_wards}.")
        else:
            labels = whole.labels | {"subset": subset}
            jobs.append(_Job(name, labels, subset_tables, comparison.within(wards), whole.method))
    return jobs, notes


def _is_lead_model(matrix: pd.DataFrame) -> pd.Series:
    """The rows of the best model that gave a result for each comparison."""
    rank = matrix["model"].map(MODELS.index)
    return rank == rank.groupby([matrix["from_date"], matrix["to_date"]]).transform("min")


def _run(jobs: list[_Job]) -> Tables:
    """Every job's tables, labelled and stacked."""
    results = run_all(_do, [(job.work, job.comparison, job.method) for job in jobs])
    grids: Tables = defaultdict(list)
    frames = defaultdict(list)
    for job, tables in zip(jobs, results, strict=True):
        for name, table in tables.items():
            labels = {"fit": job.name} if name == "diagnostics" else job.labels
            if isinstance(table, list):
                grids[name] += [grid.assign(**labels) for grid in table]
            else:
                frames[name].append(table.assign(**labels))
    return grids | {name: pd.concat(each, ignore_index=True) for name, each in frames.items()}


def _do(
    work: Callable[[Comparison, Method], Tables], comparison: Comparison, method: Method
) -> Tables:
    """`run_all` takes one function, and the cache knows a job by its arguments."""
    return work(comparison, method)


def _on(rows: pd.DataFrame, dates: dict[str, Any]) -> pd.DataFrame:
    return rows[(rows["from_date"] == dates["from_date"]) & (rows["to_date"] == dates["to_date"])]


def _comparison(rows: pd.DataFrame, parties: pd.DataFrame, new_party: str | None) -> Comparison:
    parties = parties.sort_values("position")
    parties = parties[parties["party"].isin(rows["option"].unique())]
    options = parties["party"].to_list()
    before, after = (
        rows.pivot(index="area", columns="option", values=voters)[options].astype(float)
        for voters in ("from_voters", "to_voters")
    )
    non_voter = next(iter(parties["party"][parties["kind"] == "non_voter"]), None)
    areas = rows.drop_duplicates("area").set_index("area").loc[before.index]
    positions = parties.set_index("party")["family"].dropna().to_dict()
    comparison = Comparison(
        before, after, areas["district"], non_voter, None, positions, areas.get("nation")
    )
    if new_party in options and is_really_new(before[new_party] > 0, after[new_party] > 0):
        return replace(comparison, new_party=new_party)
    return comparison


def _survey(rows: pd.DataFrame, comparison: Comparison) -> pd.DataFrame | None:
    """A survey of a whole country has parties that some of its comparisons lack."""
    options = comparison.before.columns
    rows = rows.assign(**{side: spelt_like(rows[side], options) for side in _SIDES})
    rows = rows[rows[_SIDES].isin(options).all(axis="columns")]
    return None if rows.empty else rows.pivot_table("respondents", *_SIDES, aggfunc="sum")


def _unknown_options(
    surveys: pd.DataFrame, comparisons: pd.DataFrame, parties: pd.DataFrame
) -> list[str]:
    used = surveys.merge(comparisons, on=["from_date", "to_date"])
    known = parties["party"].to_list()
    unknown = spelt_like(used[_SIDES].to_numpy().ravel(), known).difference(known)
    note = f"flow_surveys: passed over {listed(unknown)}. Use the codes of the party_mapping seed."
    return [note] if len(unknown) else []
