"""Three simulated local elections, in Democracy Club's layout and with its awkward parts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.flows.simulate import move_voters
from hustings.sample.general_elections import CHARACTER, REALIGNMENT
from hustings.sample.seats import simulate_seats
from hustings.sample.small_areas import (
    AREAS_PER_WARD,
    REDRAWN,
    REDRAWN_WITHOUT_CODES,
    VOTING_COUNCILS,
    WARDS_PER_COUNCIL,
    name_wards,
    redraw,
    simulate_areas,
)

DATES = ("2022-05-05", "2024-05-02", "2026-05-07")
LABELS = {
    "Lab": "Labour Party",
    "Con": "Conservative and Unionist Party",
    "LD": "Liberal Democrats",
    "Grn": "Green Party",
    "Ref": "Reform UK",
    "Oth": "Independent",
}
OPTIONS = [*LABELS, "DNV"]
_WARDS = VOTING_COUNCILS * WARDS_PER_COUNCIL
_EARLY_WARDS = 96  # those that voted in 2022: too few for a comparison by default
_ADULTS = 0.75  # of the population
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
# Each option's share of the electorate in 2024, before a ward's own leanings.
_SUPPORT = np.array([0.12, 0.09, 0.045, 0.035, 0.04, 0.03, 0.64])
# Each archetype's log odds for the parties that also stand in every seat, which come first.
_LEANS = np.array(
    [
        [-0.7, 0.6, 0.5, 0, 0],
        [0.2, -0.2, -0.5, -0.5, 0.5],
        [0.2, -0.6, 0.2, 0.9, -0.6],
        [0.3, -0.1, 0.2, 0.4, -0.6],
        [0.7, -0.5, -0.4, 0, -0.8],
    ]
)
_NATIONAL = _LEANS.shape[1]
_LABOUR_REALIGNS = 2  # times the realignment: from 2024 to 2026 it falls on Labour's voters alone
# The chance that each option stands. Reform UK is the new party.
_STANDING = np.array([[1, 1, 0.85, 0.8, 0.2, 0.35, 1], [1, 0.97, 0.85, 0.95, 1, 0.35, 1]])


@dataclass(frozen=True)
class SimulatedWards:
    wards: pd.DataFrame  # ward_code, ward and council, as in 2024
    weights: Floats  # wards x archetypes: the true mixtures
    tables: Floats  # wards x origins x destinations: the true voters, from 2024 to 2026


def simulate_wards(count: int = _WARDS, seed: int = 2026) -> SimulatedWards:
    """The country's first wards. Past its last, they are used again under new names."""
    random, areas = np.random.default_rng(seed), simulate_areas()
    council_of = np.arange(count) // WARDS_PER_COUNCIL
    first_area = AREAS_PER_WARD * np.arange(count) % len(areas.population)
    weights = np.mean([areas.weights[first_area + n] for n in range(AREAS_PER_WARD)], axis=0)
    character = simulate_seats()[2024].character[areas.seats[2024][first_area]]

    def effects(between: float, within: float) -> Floats:
        """Multiples of each option's odds, varying between councils and within them."""
        councils = random.normal(0, between, (council_of[-1] + 1, len(OPTIONS)))[council_of]
        logs = councils + random.normal(0, within, (count, len(OPTIONS)))
        return np.exp(logs * np.where(np.array(OPTIONS) == "DNV", 0.2, 1))

    stood = random.random((2, count, len(OPTIONS))) < _STANDING[:, None]
    support = _SUPPORT * effects(0.3, 0.35) * stood[0]
    support[:, :_NATIONAL] *= np.exp(
        weights @ _LEANS + CHARACTER[:_NATIONAL] * character[:, :_NATIONAL]
    )
    electorates = (_ADULTS * AREAS_PER_WARD * areas.population[first_area]).astype(int)
    before = random.multinomial(electorates, as_shares(support))
    flows = np.tile(_FLOWS, (count, 1, 1))
    flows[:, 0] *= _realigned(_LABOUR_REALIGNS * weights)
    tables = move_voters(before * 1.0, flows, effects(0.15, 0.12) * stood[1], random)
    return SimulatedWards(name_wards(count), weights, tables)


def files(count: int = _WARDS, seed: int = 2026) -> dict[str, pd.DataFrame]:
    simulated, random = simulate_wards(count, seed), np.random.default_rng(seed + 2)
    wards = simulated.wards
    middle, last = simulated.tables.sum(axis=2), simulated.tables.sum(axis=1)
    # The first election is the second with the realignment undone, and some chance.
    first = (middle / _realigned(simulated.weights))[:_EARLY_WARDS]
    first *= random.lognormal(0, 0.1, first.shape)
    first *= (middle[:_EARLY_WARDS].sum(axis=1) / first.sum(axis=1))[:, None]
    for council in (REDRAWN, REDRAWN_WITHOUT_CODES):
        within = wards.index // WARDS_PER_COUNCIL == council
        last[within] = (last[within] + np.roll(last[within], -1, axis=0)) / 2
    results = [(wards[:_EARLY_WARDS], first), (wards, middle), (redraw(wards), last)]
    return {
        f"local/simulated_{date[:4]}.csv": _export(names, voters.round(), date, random)
        for date, (names, voters) in zip(DATES, results, strict=True)
    }


def _realigned(weights: Floats) -> Floats:
    """What the planted realignment multiplies each option's odds by."""
    return np.exp(weights @ REALIGNMENT.reindex(columns=OPTIONS, fill_value=0).to_numpy())


def _export(
    wards: pd.DataFrame, voters: Floats, date: str, random: np.random.Generator
) -> pd.DataFrame:
    count, electorates = len(wards), voters.sum(axis=1)
    slug = (wards["council"] + "." + wards["ward"]).str.lower().str.replace(" ", "-")
    ballots = pd.DataFrame(
        {
            "ballot_paper_id": "local." + slug + np.where(random.random(count) < 0.02, ".by.", "."),
            "post_label": wards["ward"],
            "gss": wards["ward_code"],
            "seats_contested": random.choice([1, 2, 3], count, p=[0.8, 0.1, 0.1]),
            "turnout_percentage": (100 - 100 * voters[:, -1] / electorates).round(1),
            "total_electorate": pd.array(electorates.astype(int), dtype="Int64"),
        }
    )
    ballots["ballot_paper_id"] += date
    ballots.loc[random.random(count) < 0.05, "turnout_percentage"] = np.nan
    ballots.loc[random.random(count) < 0.3, "total_electorate"] = pd.NA

    ward, party = np.nonzero(voters[:, :-1])
    slates = random.integers(1, ballots["seats_contested"].to_numpy()[ward] + 1)
    ward, party = np.repeat(ward, slates), np.repeat(party, slates)
    candidates = ballots.iloc[ward].assign(
        party_name=np.array(list(LABELS.values()))[party],
        votes_cast=voters[ward, party].astype(int),
    )
    return candidates.reset_index(drop=True)
