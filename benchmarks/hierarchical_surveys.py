"""All three models on British general elections, against surveys that none of them is given."""

import warnings

import numpy as np
import pandas as pd

from benchmarks._hierarchical_data import error_index, warehouse_table
from hustings import fit_flows
from hustings.core.raking import rake
from hustings.flows import MODELS, FlowFit
from tests.shared_data import DATA

NAMES = {"Green": "Grn", "Other": "Oth", "Did not vote": "DNV"}
NAMES |= dict.fromkeys(["UKIP", "BRX", "RUK"], "Ref")
NEW_PARTY = "Ref"  # for the latent model: it contested only some seats before each election
LARGE_PARTIES = ["Con", "Lab", "LD"]


def surveys() -> dict[tuple[int, int], pd.DataFrame]:
    columns = {"2010_2019": "raked_weight", "2019_2024": "share"}
    rows = pd.concat(
        pd.read_csv(DATA / "reference" / f"survey_transitions_{years}.csv").rename(
            columns={column: "size"}
        )
        for years, column in columns.items()
    ).replace(NAMES)
    return {
        years: survey.pivot_table("size", "from_party", "to_party", aggfunc="sum", fill_value=0)
        for years, survey in rows.groupby(["from_year", "to_year"])
    }


def electors(results: pd.DataFrame) -> pd.DataFrame:
    votes = results.pivot(index="seat_id", columns="party", values="votes")
    return votes.assign(DNV=results.groupby("seat_id")["electorate"].first() - votes.sum(axis=1))


def compare(fit: FlowFit, survey: pd.DataFrame) -> dict[str, float]:
    """The survey is scaled to the estimate's margins, since only its pattern is in question."""
    voters, lower, upper = (
        fit.matrix.pivot(index="origin", columns="destination", values=column)
        .reindex_like(survey)
        .to_numpy()
        for column in ("voters", "voters_lower", "voters_upper")
    )
    asked = rake(survey.to_numpy() + 1e-6, voters.sum(axis=1), voters.sum(axis=0))
    retention = pd.DataFrame(
        (voters - asked) / voters.sum(axis=1, keepdims=True), survey.index, survey.columns
    )
    return {
        "error_index": error_index(voters, asked),
        "excess_loyalty": 100 * np.mean([retention.loc[party, party] for party in LARGE_PARTIES]),
        "covered": ((lower <= asked) & (asked <= upper))[asked >= 0.005 * asked.sum()].mean(),
    }


def main() -> None:
    results = warehouse_table("seat_results", "general")
    results = results[(results["nation"] != "Northern Ireland") & ~results["is_speaker_seat"]]
    year = results["election_date"].dt.year
    scores = {}
    for (earlier, later), survey in surveys().items():
        later_results = results[year == later]
        later_results = later_results[~later_results["is_notional"]]
        before, after = electors(results[year == earlier]), electors(later_results)
        seats = before.index.intersection(after.index)
        regions = later_results.groupby("seat_id")["region"].first()
        among_voters = survey.drop(index="DNV", columns="DNV", errors="ignore")
        for model in MODELS:
            new_party = NEW_PARTY if model == "latent" else None
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                fit = fit_flows(
                    before.loc[seats], after.loc[seats], model, regions, new_party=new_party
                )
            if not fit.diagnostics["passed"].all():
                print(f"{model}, {earlier} to {later}: {fit.notes[-1]}")
            scores["voted twice", f"{earlier} to {later}", model] = compare(fit, among_voters)
            if "DNV" in survey:
                scores["all electors", f"{earlier} to {later}", model] = compare(fit, survey)

    table = pd.DataFrame.from_dict(scores, orient="index").rename_axis(
        ["among", "elections", "model"]
    )
    print("error_index: per cent of people in a different cell from the survey's.")
    print("excess_loyalty: points by which Con, Lab and LD keep more than in the survey.")
    print("covered: the survey's cells of 0.5% or more that lie within the 80% intervals.")
    print(table.sort_index().round(2).to_string(), end="\n\n")
    print(table.groupby(["among", "model"]).mean().round(2).to_string())


if __name__ == "__main__":
    main()
