"""The simulated country's small areas, which join its wards to its seats and to the census.

Each is a mixture of the seats' archetypes, and a seat's areas average to the seat. Two neighbouring
seats make a council of twelve wards, and two areas make a ward.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.sample.names import place_names
from hustings.sample.seats import BOUNDARIES, PROFILES, SEED, simulate_census, simulate_seats

WARDS_PER_COUNCIL, AREAS_PER_WARD = 12, 2
VOTING_COUNCILS = 25
# Councils, by number, whose wards are drawn again for 2026. Only the first's have codes yet.
REDRAWN, REDRAWN_WITHOUT_CODES = 23, 24
LIKENESS = 6  # the Dirichlet concentration of a ward about its seat
# As in the real files, some variables are known only by seat.
BY_SEAT_ONLY = ["WhiteBritish", "WhiteOther", "PublicSector", "Superwealthy", "Rural"]


@dataclass(frozen=True)
class SmallAreas:
    """In order of ward. The councils that vote come first."""

    seats: dict[int, np.ndarray]  # each area's seat, by its position, on each set of boundaries
    population: Floats
    weights: Floats  # the true mixtures of PROFILES


def files() -> dict[str, pd.DataFrame]:
    areas, seats = simulate_areas(), simulate_seats()
    number = np.arange(len(areas.population))
    codes = pd.Index([f"SIMA{n + 1:04}" for n in number], name="small_area")
    wards = name_wards(len(number) // AREAS_PER_WARD)
    lookup = wards.iloc[number // AREAS_PER_WARD].set_axis(codes)
    in_council = number // (AREAS_PER_WARD * WARDS_PER_COUNCIL) == REDRAWN
    redrawn = redraw(wards).iloc[np.roll(number[in_council] // AREAS_PER_WARD, 1)]
    census = simulate_census(pd.DataFrame(areas.weights, codes, PROFILES.index), SEED + 3)
    tables = {
        "wards_2024": lookup,
        "wards_2026": redrawn.set_axis(codes[in_council]),
        "census": census.drop(columns=BY_SEAT_ONLY).assign(population=areas.population.astype(int)),
    } | {
        f"seats_{year}": pd.DataFrame({"seat": seats[year].places.index[at]}, codes)
        for year, at in areas.seats.items()
    }
    return {f"small_areas/simulated_{name}.csv": t.reset_index() for name, t in tables.items()}


def name_wards(count: int) -> pd.DataFrame:
    number = np.arange(count)
    councils = np.array(place_names(-(-count // WARDS_PER_COUNCIL), SEED + 4))
    return pd.DataFrame(
        {
            "ward_code": [f"SIMW{n + 1:04}" for n in number],
            "ward": place_names(count, SEED + 5),
            "council": councils[number // WARDS_PER_COUNCIL],
        }
    )


def redraw(wards: pd.DataFrame) -> pd.DataFrame:
    """The wards of 2026. A new one has half of its namesake and half of the next."""
    council = wards.index // WARDS_PER_COUNCIL
    codes = wards["ward_code"].mask(council == REDRAWN, wards["ward_code"] + "N")
    return wards.assign(ward_code=codes.mask(council == REDRAWN_WITHOUT_CODES))


@cache
def simulate_areas() -> SmallAreas:
    rng = np.random.default_rng(SEED + 2)
    old, new = BOUNDARIES
    seats = simulate_seats()[new]
    mixtures, nations = seats.weights.to_numpy(), seats.places["nation"].to_numpy()
    # As in England, only one nation votes, and its towns and cities more often than its shires.
    chance = (1 - mixtures[::2, 0]) ** 2 * (nations[::2] == "Mainland")
    voting = rng.choice(len(chance), VOTING_COUNCILS, replace=False, p=chance / chance.sum())
    councils = np.concatenate([voting, np.setdiff1d(np.arange(len(chance)), voting)])
    size = AREAS_PER_WARD * WARDS_PER_COUNCIL
    position = np.tile(np.arange(size), len(councils))
    # Where the line between a council's seats falls. An odd place splits a ward.
    lines = size // 2 + rng.integers(-1, 2, (2, len(councils))).cumsum(axis=0)
    earlier, later = (
        2 * councils.repeat(size) + (position >= at.repeat(size)) for at in lines[::-1]
    )
    population = rng.integers(6_000, 10_000, len(position) // AREAS_PER_WARD).repeat(AREAS_PER_WARD)
    own = rng.gamma(LIKENESS * mixtures[later[::AREAS_PER_WARD]] + 0.05).repeat(AREAS_PER_WARD, 0)
    weights = own * rng.lognormal(0, 0.2, own.shape)
    for _ in range(30):  # scaled in turn to each seat's mixture and to one
        totals = pd.DataFrame(weights * population[:, None]).groupby(later).sum().to_numpy()
        weights *= (mixtures / totals)[later]
        weights /= weights.sum(axis=1, keepdims=True)
    return SmallAreas({old: earlier, new: later}, population.astype(float), weights)
