"""The default flow model on every problem whose table is known, beside the release and rivals.

The shipped constants were learned on these problems. `hierarchical_constants` leaves each out.
"""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from benchmarks._flow_calls import voter_draws
from benchmarks._hierarchical_data import error_index
from benchmarks._known_flows import Case, british_cases, known_cases, positions_of, print_scores
from benchmarks._real_tables import published_tables, ward_results
from benchmarks._released import RELEASE, as_released
from hustings import fit_flows
from tests.shared_data import DATA

CENSUS = ["degree", "no_qualifications", "owned_outright", "social_rented"]
CENSUS += ["age_18_24", "age_65_plus", "ethnic_white", "muslim"]


def print_rivals() -> None:
    split = pd.read_csv(DATA / "split_ticket" / "peer_scores.csv").assign(family="split_ticket")
    peers = pd.concat([pd.read_csv(DATA / "known_flows" / "peer_scores.csv"), split])
    peers = peers[~peers["method"].str.startswith("hustings")].dropna(subset="error_index")
    scores = peers.groupby(["family", "method"])["error_index"].agg(["mean", "size"])
    scores = scores[scores["size"] == scores.groupby("family")["size"].transform("max")]
    print("The best rival that ran on the whole family, and its error index:")
    best = scores.loc[scores.groupby("family")["mean"].idxmin(), "mean"]
    print(best.round(2).to_string(), end="\n\n")


def print_per_cents(cases: Sequence[Case]) -> None:
    """Per cents hide the areas' sizes, so each area's table is weighted by its size afterwards."""
    gaps = []
    for case in cases:
        sizes = case.after.sum(axis="columns")
        before, after = (
            100 * side.div(side.sum(axis=1), axis=0) for side in (case.before, case.after)
        )
        counts = fit_flows(**case.job()).by_area
        shares = fit_flows(**case.job(before=before, after=after)).by_area
        shares["voters"] *= shares["area"].map(sizes) / 100
        tables = [
            each.groupby(["origin", "destination"])["voters"].sum().to_numpy()
            for each in (shares, counts)
        ]
        gaps.append((case.family, error_index(*tables)))
    print("Per cent of voters placed differently, given per cents in place of counts:")
    table = pd.DataFrame(gaps, columns=["family", "gap"]).groupby("family")["gap"].mean()
    print(table.round(2).to_string(), end="\n\n")


def print_census(rows: pd.DataFrame) -> None:
    rows = rows[(rows["from_date"].dt.year == 2024) & (rows["to_date"].dt.year == 2026)]
    before, after, councils = ward_results(rows[~rows["is_turnout_estimated"]])
    given = {"groups": councils, "kind": "over_time", "positions": positions_of(before, after)}
    census = pd.read_csv(DATA / "reference" / "ward_census.csv", index_col="ward_code")
    plain = fit_flows(before, after, **given).matrix
    print(f"Wards of 2024 to 2026 ({len(after)}), per cent of each origin:")
    shares = plain.pivot(index="origin", columns="destination", values="share")
    print((100 * shares).round().astype(int).to_string())
    for columns in (CENSUS, list(census.loc[:, "no_religion":"age_65_plus"])):
        moved = fit_flows(
            before, after, covariates=census.loc[after.index, columns], **given
        ).matrix
        outside = ~moved["share"].between(plain["share_lower"], plain["share_upper"])
        print(
            f"With {len(columns)} census covariates, {outside.sum()} of {len(plain)} means leave "
            f"their intervals (target: at most 2). The largest move is "
            f"{100 * np.abs(moved['share'] - plain['share']).max():.1f} points."
        )


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)  # of the freak areas that are left out
    cases = known_cases() + british_cases()
    cells, untold = [case.cells for case in cases], [case.job() for case in cases]
    told = [case.job(kind=case.kind, positions=case.positions) for case in cases]
    draws = {"told": voter_draws(told, cells), "untold": voter_draws(untold, cells)}
    print_scores(cases, draws | {RELEASE: as_released(voter_draws, untold, cells)})
    print_rivals()
    print_per_cents(
        [case for place, case in enumerate(cases) if case.kind != "same_day" or place % 4 == 0]
    )
    print_census(*published_tables(["ward_pairs"], ["local"]))


if __name__ == "__main__":
    main()
