"""The simulated country's seats: their places, census and maps, on two sets of boundaries.

Each seat is a known mixture of five invented archetypes.
"""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.sample.names import place_names

SEED = 2010
COLUMNS, ROWS = 10, 20
BOUNDARIES = (2010, 2024)
CITIES = 6
REDRAWN = 0.25  # the most of a new seat that comes from its neighbour
CENSUS_NOISE = 0.2  # points, times the square root of the percentage

# Per cent. The columns are shires, old industrial towns, students, the capital, inner cities.
PROFILES = pd.DataFrame(
    {
        "WhiteBritish": [93, 94, 62, 25, 12],
        "WhiteOther": [4, 2, 13, 30, 7],
        "Asian": [2, 2, 14, 16, 62],
        "Black": [0.5, 1, 6, 20, 13],
        "Christian": [56, 47, 24, 42, 22],
        "NoReligion": [36, 45, 58, 27, 7],
        "Muslim": [0.5, 1, 7, 12, 48],
        "Hindu": [0.5, 0.3, 1.5, 5, 10],
        "Sikh": [0.2, 0.2, 0.5, 1, 6],
        "Jewish": [0.3, 0.1, 0.6, 4, 0.2],
        "Age18to24": [5, 7, 30, 9, 11],
        "Age65plus": [28, 20, 8, 8, 8],
        "NoQualifications": [10, 29, 9, 11, 28],
        "Degrees": [42, 16, 48, 62, 26],
        "ManagerialProfessional": [47, 18, 30, 52, 18],
        "Routine": [16, 45, 17, 13, 31],
        "PublicSector": [29, 32, 42, 20, 27],
        "SocialRent": [5, 25, 24, 28, 22],
        "PrivateRent": [11, 16, 46, 42, 29],
        "OwnerOccupation": [84, 59, 30, 30, 49],
        "Superwealthy": [1, 0.1, 0.3, 13, 0.1],
    },
    index=pd.RangeIndex(1, 6, name="archetype"),
)


@dataclass(frozen=True)
class Seats:
    """One set of boundaries. Every table is indexed by seat code."""

    places: pd.DataFrame  # seat_name, nation, region, q, r
    weights: pd.DataFrame  # the true mixtures of PROFILES
    census: pd.DataFrame  # per cent
    character: Floats  # seats x 10, standard normal: what lasts about a place but no census shows


def files() -> dict[str, pd.DataFrame | str]:
    made: dict[str, pd.DataFrame | str] = {}
    for boundaries, seats in simulate_seats().items():
        hexes = {"layout": "odd-r", "hexes": seats.places[["q", "r"]].to_dict("index")}
        made[f"maps/simulated_seats_{boundaries}.hexjson"] = json.dumps(hexes)
        made[f"census/simulated_seats_{boundaries}.csv"] = seats.census.reset_index()
    return made


@cache
def simulate_seats() -> dict[int, Seats]:
    """The seats on each set of boundaries. A review moves part of each into its neighbour."""
    rng = np.random.default_rng(SEED)
    places = _places()
    weights, character = _mixtures(places, rng), rng.normal(size=(len(places), 10))
    neighbour = np.arange(len(places)) ^ 1  # seats pair off: 0 with 1, 2 with 3
    simulated = {}
    for boundaries in BOUNDARIES:
        codes = pd.Index([f"SIM{boundaries}-{n + 1:03}" for n in places.index], name="seat_id")
        mixtures = pd.DataFrame(weights, codes, PROFILES.index)
        census = simulate_census(mixtures, rng)
        simulated[boundaries] = Seats(places.set_axis(codes), mixtures, census, character)
        moved = rng.uniform(0, REDRAWN, (len(places), 1))
        weights, character = (
            (1 - moved) * kept + moved * kept[neighbour] for kept in (weights, character)
        )
    return simulated


def simulate_census(mixtures: pd.DataFrame, seed: int | np.random.Generator) -> pd.DataFrame:
    exact = mixtures @ PROFILES
    noise = np.random.default_rng(seed).normal(size=exact.shape)
    census = exact + CENSUS_NOISE * np.sqrt(exact) * noise
    return census.assign(Rural=90 * mixtures[1] ** 2).clip(0, 100).round(2)


def _places() -> pd.DataFrame:
    row, column = np.divmod(np.arange(ROWS * COLUMNS), COLUMNS)
    nation = np.select([row >= 17, (column < 2) & (row >= 4) & (row < 11)], [1, 2])
    mainland_region = np.array(["South", "Midlands", "North"])[np.minimum(row // 6, 2)]
    return pd.DataFrame(
        {
            "seat_name": place_names(len(row), SEED),
            "nation": np.array(["Mainland", "Norland", "Westmark"])[nation],
            "region": np.choose(nation, [mainland_region, "Norland", "Westmark"]),
            "q": column + np.round(2 * np.cos(row / 3)).astype(int),  # a coast that wanders
            "r": row,
        }
    )


def _mixtures(places: pd.DataFrame, rng: np.random.Generator) -> Floats:
    """Shires to the south, industry to the north, and the other three around a few cities."""
    position = places[["q", "r"]].to_numpy()
    cities = position[rng.choice(len(position), CITIES, replace=False)]
    nearness = np.exp(-np.square(position[:, None] - cities).sum(axis=2) / 4)
    north = position[:, 1] / ROWS
    urban = [0.08 + 2.5 * nearness[:, kind::3].max(axis=1) ** 2 for kind in range(3)]
    countryside = 1 - 0.9 * nearness.max(axis=1)
    concentration = [countryside * (1.9 - 1.3 * north), countryside * (0.7 + 1.3 * north), *urban]
    mixtures = rng.gamma(np.column_stack(concentration))
    return as_shares(mixtures)
