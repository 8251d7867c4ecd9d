"""Reads the warehouse's long tables of past results as evidence."""

import pandas as pd

from hustings.seats.backtest import PastElection
from hustings.seats.evidence import Evidence


def past_elections(
    pairs: pd.DataFrame, groups: pd.DataFrame, local_swings: pd.DataFrame
) -> list[PastElection]:
    elections = []
    for (date, previous_date), rows in pairs.groupby(["election_date", "previous_date"]):
        results = Evidence(
            before=by_party(rows, "previous_votes"),
            after=by_party(rows, "votes"),
            name=f"The general election of {date:%Y-%m-%d}",
            regions=places(rows, "nation"),
            subregions=places(rows, "region"),
            groups=groups_for(groups, rows["seat_id"]),
            largest=by_party(rows, "previous_best_votes"),
            incumbents=incumbents(rows),
            is_screened=True,
        )
        winners = by_party(rows, "best_votes").idxmax(axis=1)
        local = local_evidence(local_swings, after=previous_date, before=date)
        elections.append(PastElection(date, results, winners, local))
    return elections


def local_evidence(
    local_swings: pd.DataFrame, after: pd.Timestamp, before: pd.Timestamp = pd.Timestamp.max
) -> list[Evidence]:
    """The comparisons that end strictly between two general elections."""
    within = local_swings[local_swings["to_date"].between(after, before, inclusive="neither")]
    return [
        Evidence(
            rows.pivot(index="ward_id", columns="party", values="from_share"),
            rows.pivot(index="ward_id", columns="party", values="to_share"),
            local=True,
            name=f"{from_date:%Y-%m-%d} to {to_date:%Y-%m-%d}",
            is_screened=True,
        )
        for (from_date, to_date), rows in within.groupby(["from_date", "to_date"])
    ]


def by_party(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    return rows.pivot(index="seat_id", columns="party", values=column).astype(float)


def places(rows: pd.DataFrame, column: str) -> pd.Series:
    """Seats whose files name no nation or region form one together."""
    return rows.groupby("seat_id")[column].first().fillna("")


def incumbents(rows: pd.DataFrame) -> pd.DataFrame | None:
    return by_party(rows, "terms_served") if rows["terms_served"].notna().any() else None


def groups_for(groups: pd.DataFrame, seats: pd.Series) -> pd.DataFrame | None:
    """None unless the census covers every seat."""
    if not seats.isin(groups["seat_id"]).all():
        return None
    rows = groups[groups["seat_id"].isin(seats)]
    return rows.pivot(index="seat_id", columns="voter_group", values="share")


def bloc_lists(blocs: pd.DataFrame) -> list[list[str]]:
    return [list(members) for _, members in blocs.groupby("bloc")["party"]]
