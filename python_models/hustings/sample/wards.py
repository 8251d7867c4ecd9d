"""Two simulated local elections, in Democracy Club's layout, with the real ones' awkward parts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats
from hustings.flows.simulate import move_voters
from hustings.sample.names import place_names

DATES = ("2024-05-02", "2026-05-07")
LABELS = {
    "Lab": "Labour Party",
    "Con": "Conservative and Unionist Party",
    "LD": "Liberal Democrats",
    "Grn": "Green Party",
    "Ref": "Reform UK",
    "Oth": "Independent",
}
OPTIONS = [*LABELS, "DNV"]
WARDS_PER_COUNCIL = 12
# Invented, not estimated. Rows and columns are OPTIONS.
_FLOWS = np.array(
    [
        [0.62, 0.02, 0.04, 0.15, 0.06, 0.02, 0.09],
        [0.02, 0.66, 0.03, 0.01, 0.19, 0.02, 0.07],
        [0.03, 0.03, 0.76, 0.06, 0.03, 0.02, 0.07],
        [0.03, 0.01, 0.03, 0.82, 0.02, 0.02, 0.07],
        [0.01, 0.03, 0.01, 0.01, 0.86, 0.02, 0.06],
        [0.04, 0.04, 0.04, 0.06, 0.14, 0.58, 0.10],
        [0.01, 0.01, 0.01, 0.02, 0.09, 0.01, 0.85],
    ]
)
_SUPPORT = np.array([0.12, 0.09, 0.045, 0.035, 0.04, 0.03, 0.64])
# The chance that each option stands. Reform UK is the new party.
_STANDING = np.array([[1, 1, 0.85, 0.8, 0.2, 0.35, 1], [1, 0.97, 0.85, 0.95, 1, 0.35, 1]])


@dataclass(frozen=True)
class SimulatedWards:
    wards: pd.DataFrame  # council and ward
    tables: Floats  # wards x origins x destinations: the true voters
    stood: Flags  # elections x wards x options


def simulate_wards(count: int = 300, seed: int = 2026) -> SimulatedWards:
    random = np.random.default_rng(seed)
    council_of = np.arange(count) // WARDS_PER_COUNCIL

    def effects(between: float, within: float) -> Floats:
        councils = random.normal(0, between, (council_of[-1] + 1, len(OPTIONS)))[council_of]
        logs = councils + random.normal(0, within, (count, len(OPTIONS)))
        return np.exp(logs * np.where(np.array(OPTIONS) == "DNV", 0.2, 1))

    stood = random.random((2, count, len(OPTIONS))) < _STANDING[:, None]
    support = _SUPPORT * effects(0.45, 0.45) * stood[0]
    electorates = random.integers(2500, 11000, count)
    before = random.multinomial(electorates, support / support.sum(axis=1, keepdims=True))
    tables = move_voters(before * 1.0, _FLOWS, effects(0.15, 0.12) * stood[1], random)
    councils = np.array(place_names(council_of[-1] + 1, seed))[council_of]
    wards = pd.DataFrame({"council": councils, "ward": place_names(count, seed + 1)})
    return SimulatedWards(wards, tables, stood)


def files(count: int = 300, seed: int = 2026) -> dict[str, pd.DataFrame]:
    simulated, random = simulate_wards(count, seed), np.random.default_rng(seed + 2)
    results = (simulated.tables.sum(axis=2), simulated.tables.sum(axis=1))
    return {
        f"local/simulated_{date[:4]}.csv": _export(simulated.wards, voters, stood, date, random)
        for date, voters, stood in zip(DATES, results, simulated.stood, strict=True)
    }


def _export(
    wards: pd.DataFrame, voters: Floats, stood: Flags, date: str, random: np.random.Generator
) -> pd.DataFrame:
    count, electorates = len(wards), voters.sum(axis=1)
    slug = (wards["council"] + "." + wards["ward"]).str.lower().str.replace(" ", "-")
    ballots = pd.DataFrame(
        {
            "ballot_paper_id": "local." + slug + np.where(random.random(count) < 0.02, ".by.", "."),
            "post_label": wards["ward"],
            "seats_contested": random.choice([1, 2, 3], count, p=[0.8, 0.1, 0.1]),
            "turnout_percentage": (100 - 100 * voters[:, -1] / electorates).round(1),
            "total_electorate": pd.array(electorates.astype(int), dtype="Int64"),
        }
    )
    ballots["ballot_paper_id"] += date
    ballots.loc[random.random(count) < 0.05, "turnout_percentage"] = np.nan
    ballots.loc[random.random(count) < 0.3, "total_electorate"] = pd.NA

    ward, party = np.nonzero(stood[:, :-1])
    slates = random.integers(1, ballots["seats_contested"].to_numpy()[ward] + 1)
    ward, party = np.repeat(ward, slates), np.repeat(party, slates)
    candidates = ballots.iloc[ward].assign(
        party_name=np.array(list(LABELS.values()))[party],
        votes_cast=voters[ward, party].astype(int),
    )
    return candidates.reset_index(drop=True)
