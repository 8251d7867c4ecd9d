"""Derives the built-in model, and scores it where it is told little and has learned nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from benchmarks._seats_warehouse import working_database
from hustings.seats import Evidence, SwingModel, history
from hustings.seats.errors import fit_errors
from hustings.seats.evidence import Outcome, read_outcome
from hustings.seats.fitting import Design, fit_coefficients
from hustings.seats.model import METHODS
from hustings.seats.priors import DEFAULT_MODEL, UNINFORMED_MODEL
from hustings.seats.scores import Truth
from tests.shared_data import DATA

NINE = "Nine pairs, each region's vote"
LOCAL_TABLES = ("local_results", "seat_overlaps", "area_census", "by_election_pairs")
Case = tuple[str, str, Evidence]  # its family, its election, and its results


def british_evidence(connection: DuckDBPyConnection) -> tuple[dict[str, Evidence], list]:
    def table(name: str) -> pd.DataFrame:
        return connection.sql(f"from {name} order by all").df()

    record = history.LocalRecord(*(table(f"intermediate.{name}") for name in LOCAL_TABLES))
    past = history.past_elections(table("seat_pairs"), table("seat_groups"), record)
    general = {f"GB {election.date:%Y}": election.results for election in past}
    return general, history.bloc_lists(table("seat_blocs"))


def other_evidence() -> dict[str, Evidence]:
    """Britain from 1955 to 1979, and Canada from 2004 to 2011."""
    pairs = {}
    for name, rows in pd.read_parquet(DATA / "reference/other_seat_pairs.parquet").groupby("pair"):
        before, after = (
            rows[rows["side"] == side].pivot_table("votes", "seat", "party", "sum")
            for side in ("before", "after")
        )
        regions = rows.groupby("seat")["region"].first()
        pairs[name] = Evidence(before, after, regions=regions, is_screened=True)
    return pairs


def portable_models(british: Mapping[str, Evidence], blocs: Sequence) -> dict[str, SwingModel]:
    """The built-in model, as "all", and by each election's name the same without it.

    No term names a party. Errors are measured out of sample, without members, blocs or transfers.
    """
    evidence = {**british, **other_evidence()}
    designs = {
        name: Design.of(read_outcome(pair, blocs if name in british else None))
        for name, pair in evidence.items()
    }

    def weights(left_out: str, near: SwingModel) -> SwingModel:
        training = [design for name, design in designs.items() if name != left_out]
        coefficients = fit_coefficients(training, UNINFORMED_MODEL, near, without=["group_rise"])
        return replace(DEFAULT_MODEL, coefficients=coefficients)

    whole = weights("all", UNINFORMED_MODEL)
    models = {"all": whole} | {name: weights(name, whole) for name in designs}
    bare = {
        name: read_outcome(replace(pair, incumbents=None, meanwhile=()), None)
        for name, pair in evidence.items()
    }
    projected = {
        method: [
            (name, (told, models[name].shares(told.contest, method)))
            for name, outcome in bare.items()
            for told in (outcome.as_counted(), outcome.nationally().as_counted())
        ]
        for method in METHODS
    }

    def errors(left_out: str, method: str) -> dict[str, float]:
        others = [projection for name, projection in projected[method] if name != left_out]
        return fit_errors(others, UNINFORMED_MODEL.errors[method], 0)

    return {
        name: replace(model, errors={method: errors(name, method) for method in METHODS})
        for name, model in models.items()
    }


def _bare(pair: Evidence) -> Evidence:
    return replace(pair, groups=None, incumbents=None, signals=None, meanwhile=())


def cases(british: Mapping[str, Evidence]) -> Iterator[Case]:
    for name, pair in other_evidence().items():
        yield NINE, name, pair
        yield "Nine pairs, one national vote", name, replace(pair, regions=None)
    for name, pair in british.items():
        yield "Britain since 2010, each nation's vote", name, _bare(pair)
        yield "Britain since 2010, one national vote", name, replace(_bare(pair), regions=None)
        both = pd.concat([pair.before[["Lab", "Con"]], pair.after[["Lab", "Con"]]], axis=1)
        both = both[pair.regions == "England"].dropna()
        yield "England, Con and Lab only", name, Evidence(both.iloc[:, :2], both.iloc[:, 2:])
        yield from (("Wards", name, wards) for wards in pair.meanwhile)
    yield from new_zealand_cases()


def new_zealand_cases() -> Iterator[Case]:
    """Party votes by electorate, for the parties that are listed almost everywhere."""
    rows = pd.read_parquet(DATA / "split_ticket/margins.parquet").query("side == 'origin'")
    rows = rows[rows["option"].isin(["Labour Party", "National Party", "Green Party"])]
    for earlier, later in (("NZ_2008", "NZ_2014"), ("NZ_2014", "NZ_2020")):
        before, after = (
            rows[rows["election"] == name].pivot_table("votes", "district", "option", "sum")
            for name in (earlier, later)
        )
        yield "New Zealand's list votes", later, Evidence(*before.align(after, join="inner"))


def score(outcome: Outcome, model: SwingModel, method: str) -> dict[str, float]:
    contest = outcome.as_counted().contest
    shares = model.shares(contest, method)
    won = contest.winners(outcome.shares)[:, None] == np.arange(len(contest.parties))
    truth = Truth(outcome.shares, won, np.full(len(contest.parties), True))
    found, _ = truth.score_model(contest, model, method, None, interval=0.8, seed=0)
    mae = 100 * np.abs(shares - outcome.shares)[contest.standing].mean()
    chances = {name: found[name] for name in ("brier", "coverage", "totals_coverage")}
    return {"wrong": found["wrong_seats"], "mae": mae, **chances}


def scores(chosen: Iterator[Case], models: Mapping[str, SwingModel]) -> pd.DataFrame:
    """Each case by the model that has not seen its election."""
    return pd.DataFrame(
        {"family": family, "case": pair.name or name, "method": method}
        | score(outcome, models.get(name, models["all"]), method)
        for family, name, pair in chosen
        for outcome in [read_outcome(pair, None)]
        for method in ("uniform_swing", "flows")
    )


def report(british: Mapping[str, Evidence], blocs: Sequence) -> None:
    models = portable_models(british, blocs)
    derived, built_in = models["all"].to_frame(), DEFAULT_MODEL.to_frame()
    keys = ["part", "subject", "term"]
    both = derived[[*keys, "value"]].merge(
        built_in[[*keys, "value"]], "left", keys, suffixes=("_derived", "_built_in")
    )
    print(both.round(2).to_string(index=False))
    table = scores(cases(british), models)
    nine = table[table["family"] == NINE].set_index(["case", "method"]).drop(columns="family")
    print(f"\n{NINE}. MAE is in points, over the parties that stood.\n{nine.round(3).to_string()}")
    means = dict.fromkeys(["mae", "brier", "coverage", "totals_coverage"], "mean")
    summary = table.groupby(["family", "method"]).agg({"case": "size", "wrong": "sum", **means})
    print(
        "\nTargets for the nine: no more wrong than uniform swing, a lower Brier score, 0.85x MAE"
    )
    print(summary.round(4).to_string())


def main() -> None:
    with working_database() as connection:
        british, blocs = british_evidence(connection)
    report(british, blocs)


if __name__ == "__main__":
    main()
