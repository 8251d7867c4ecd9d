"""Elections whose true flows were counted, and how an estimate of them is scored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from hustings.core.arrays import Floats
from tests.shared_data import DATA

OTHER = "Other"
_WEAKEST_TIE = 0.15  # correlation among voters, for a candidate to be read as a party's own


@dataclass(frozen=True)
class District:
    """Party votes and candidate votes by area, and the table that the ballot papers show."""

    election: str
    name: str
    before: pd.DataFrame
    after: pd.DataFrame
    truth: pd.DataFrame


def results_and_truth(
    margins: pd.DataFrame, cells: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """One problem's rows of margins.parquet and truth.parquet, as before, after and its table."""
    before, after = (
        margins[margins["side"] == side].pivot(index="unit", columns="option", values="votes")
        for side in ("origin", "destination")
    )
    truth = cells.pivot(index="origin", columns="destination", values="votes")
    return before, after, truth.loc[before.columns, after.columns]


def split_ticket_districts() -> list[District]:
    keys = ["election", "district"]
    truths = dict(iter(pd.read_parquet(DATA / "split_ticket" / "truth.parquet").groupby(keys)))
    districts = []
    for key, rows in pd.read_parquet(DATA / "split_ticket" / "margins.parquet").groupby(keys):
        districts.append(District(*key, *results_and_truth(rows, truths[key])))
    return districts


def peer_scores() -> pd.DataFrame:
    return pd.read_csv(DATA / "split_ticket" / "peer_scores.csv")


def common_parties(districts: Sequence[District]) -> list[str]:
    """Other, and the parties that are not pooled into it in over 30% of the districts."""
    counts = Counter(party for district in districts for party in district.before)
    return sorted({OTHER, *(party for party in counts if counts[party] > 0.3 * len(districts))})


def candidates_parties(table: pd.DataFrame, parties: Sequence[str]) -> pd.Series:
    """Each candidate's party, read from a table of voters; Other for the rest."""
    joint = table.to_numpy() / table.to_numpy().sum()
    rows, columns = joint.sum(axis=1), joint.sum(axis=0)
    ties = joint - np.outer(rows, columns)
    ties /= np.sqrt(np.outer(rows * (1 - rows), columns * (1 - columns)))
    party_of = pd.Series(OTHER, table.columns)
    for row, column in zip(*linear_sum_assignment(-np.maximum(ties, _WEAKEST_TIE)), strict=True):
        if ties[row, column] > _WEAKEST_TIE and table.index[row] in parties:
            party_of.iloc[column] = table.index[row]
    return party_of


def whole_election(districts: Sequence[District]) -> District:
    """An election with its districts as the areas: as large as constituencies, with known flows."""
    parties = common_parties(districts)
    tables = []
    for district in districts:
        truth = district.truth.T.groupby(candidates_parties(district.truth, parties)).sum().T
        truth = truth.groupby(truth.index.where(truth.index.isin(parties), OTHER)).sum()
        tables.append(truth.reindex(index=parties, columns=parties, fill_value=0))
    before, after = (pd.DataFrame([table.sum(axis=axis) for table in tables]) for axis in (1, 0))
    after = after.loc[:, after.any()]
    truth = pd.DataFrame(np.sum(tables, axis=0), parties, parties)[after.columns]
    return District(districts[0].election, "all", before[before > 0], after[after > 0], truth)


def by_election(districts: Sequence[District]) -> dict[str, list[District]]:
    elections = sorted({district.election for district in districts})
    return {name: [one for one in districts if one.election == name] for name in elections}


def error_index(estimate: Floats, truth: Floats) -> float:
    """The percentage of voters put in the wrong cell."""
    return float(50 * np.abs(estimate - truth).sum() / truth.sum())


def cell_scores(district: District, lower: Floats, upper: Floats) -> pd.DataFrame:
    """For each cell: its true size, and its interval's width, as percentages of all voters."""
    truth = district.truth.to_numpy().ravel()
    lower, upper, percent = np.ravel(lower), np.ravel(upper), 100 / truth.sum()
    return pd.DataFrame(
        {
            "election": district.election,
            "size": truth * percent,
            "covered": (lower <= truth) & (truth <= upper),
            "width": (upper - lower) * percent,
        }
    )


def print_coverage(cells: pd.DataFrame) -> None:
    sizes = pd.cut(cells["size"], [0, 1, 5, 15, 101], right=False).cat.rename_categories(
        ["under 1%", "1% to 5%", "5% to 15%", "15% or more"]
    )
    print("80% intervals (target: 75% to 85% covered). Width is in points of all voters.")
    for key in (pd.Series("all cells", cells.index), sizes.rename("true size"), cells["election"]):
        summary = {
            "cells": ("size", "size"),
            "covered": ("covered", "mean"),
            "width": ("width", "mean"),
        }
        print(cells.groupby(key).agg(**summary).round(3).to_string(), end="\n\n")
