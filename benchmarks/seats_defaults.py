"""Derives the built-in model, and scores it where it is told little and has learned nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from benchmarks._seats_warehouse import working_database
from hustings.seats import Evidence, SwingModel, history
from hustings.seats.evidence import Outcome, read_outcome
from hustings.seats.learning import learn_flows, learner, with_errors
from hustings.seats.priors import DEFAULT_MODEL, UNINFORMED_MODEL
from tests.shared_data import DATA

Case = tuple[str, Evidence, SwingModel]


def british_evidence(
    connection: DuckDBPyConnection,
) -> tuple[dict[int, Evidence], list[Evidence], list]:
    pairs, groups, wards, blocs = (
        connection.sql(f"from {table} order by all").df()
        for table in (
            "intermediate.seat_pairs",
            "seat_groups",
            "intermediate.local_swings",
            "seat_blocs",
        )
    )
    general = {
        past.date.year: past.results for past in history.past_elections(pairs, groups, wards)
    }
    return general, history.local_evidence(wards, after=pd.Timestamp.min), history.bloc_lists(blocs)


def portable_model(outcomes: Sequence[Outcome]) -> SwingModel:
    """As the built-in model: no term names a party."""
    model = learn_flows(outcomes, UNINFORMED_MODEL, without=["group_rise"])
    full = with_errors(learner(UNINFORMED_MODEL), tuple(outcomes), regional_targets=False)
    return replace(model, errors=full.errors)


def british_cases(general: dict[int, Evidence], outcomes: dict[int, Outcome]) -> Iterator[Case]:
    """Each election with a model derived from the other three, and no groups, blocs or members."""
    for year, full in general.items():
        model = portable_model([outcomes[other] for other in outcomes if other != year])
        before, after = full.before, full.after
        yield f"{year}, one national vote", Evidence(before, after, largest=full.largest), model
        by_nation = Evidence(before, after, regions=full.regions, largest=full.largest)
        yield f"{year}, each nation's vote", by_nation, model
        both = pd.concat([before[["Lab", "Con"]], after[["Lab", "Con"]]], axis=1)
        both = both[full.regions == "England"].dropna()
        yield f"{year}, England as two parties", Evidence(both.iloc[:, :2], both.iloc[:, 2:]), model


def new_zealand_cases() -> Iterator[Case]:
    """Party votes by electorate, for the parties that are listed almost everywhere."""
    rows = pd.read_parquet(DATA / "split_ticket/margins.parquet").query("side == 'origin'")
    rows = rows[rows["option"].isin(["Labour Party", "National Party", "Green Party"])]
    for earlier, later in (("NZ_2008", "NZ_2014"), ("NZ_2014", "NZ_2020")):
        before, after = (
            rows[rows["election"] == name].pivot_table("votes", "district", "option", "sum")
            for name in (earlier, later)
        )
        yield f"{earlier} to {later}", Evidence(*before.align(after, join="inner")), DEFAULT_MODEL


def score(name: str, evidence: Evidence, model: SwingModel) -> dict[str, object]:
    outcome = read_outcome(evidence, None)
    contest = outcome.contest
    row: dict[str, object] = {"case": name, "areas": len(contest.seats)}
    for method in ("uniform_swing", "flows"):
        shares = model.shares(contest, method)
        wrong = (contest.winners(shares) != outcome.shares.argmax(axis=1)).sum()
        row[method] = (
            f"{wrong} / {100 * np.abs(shares - outcome.shares)[contest.standing].mean():.2f}"
        )
    return row


def main() -> None:
    with working_database() as connection:
        general, local, blocs = british_evidence(connection)
    outcomes = {year: read_outcome(evidence, blocs) for year, evidence in general.items()}
    derived = portable_model(list(outcomes.values())).to_frame()
    both = derived.merge(
        DEFAULT_MODEL.to_frame(), on=list(derived.columns[:-1]), suffixes=("_derived", "_built_in")
    )
    print(both.drop(columns=["party", "voter_group"]).round(2).to_string(index=False))
    cases = [
        *british_cases(general, outcomes),
        *((f"Wards, {pair.name}", pair, DEFAULT_MODEL) for pair in local),
        *new_zealand_cases(),
    ]
    print("\nWrong winners / MAE in points over parties that stood (target: below uniform swing)")
    print(pd.DataFrame(score(*case) for case in cases).to_string(index=False))


if __name__ == "__main__":
    main()
