"""The simulated country's general elections, in which each voter group swings its own way.

A group's vote in a seat is its national vote, tilted by the seat's lasting character and by a
little chance. The seat's vote is the mixture of its groups'.
"""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.sample.seats import PROFILES, SEED, Seats, simulate_seats

PARTIES = ["Lab", "Con", "LD", "Grn", "Ref", "SNP", "PC", "Ind"]
HOME_NATIONS = {"SNP": "Norland", "PC": "Westmark"}
# Each party's pull on the Average group where it stands, by polling day. Invented.
MOODS: dict[str, list[float]] = {
    "2010-05-06": [24, 36, 20, 1.5, 3, 24, 11, 2],
    "2015-05-07": [26, 37, 8, 3.5, 11, 70, 12, 2],
    "2017-06-08": [33, 45, 7, 1.5, 2, 48, 11, 2],
    "2019-12-12": [25, 46, 10, 2.5, 4, 62, 11, 2],
    "2024-07-04": [30, 23, 11, 6, 13, 36, 16, 3],
}
NOTIONAL = "2019-12-12"
# Log odds against the Average group, in the order of PARTIES.
LEANS = {
    "Muslim": [1.8, -1.5, -0.5, 0, -2.5, 0, -0.5, 1.5],
    "Left": [1, -1.5, 0.2, 2, -1.5, 0.3, 0.3, 0],
    "Progressives": [1.5, -1, 0.3, 0.8, -1.5, 0, 0, 0],
    "Liberals": [-2, 1, 1.3, 0, -1, -0.7, -0.5, 0],
    "Blue": [-2.5, 2, 0, -0.5, 0, -1, 0, 0],
    "Reform": [0.9, -0.8, -1.5, -1, 1.3, 0.3, 0, 0],
    "Average": [0] * 8,
}
# Planted in the last general election and in every local one, in log odds: Labour's vote goes to
# Reform in the old industrial towns, and to the Greens among students and in the capital.
REALIGNMENT = pd.DataFrame(
    {
        "Lab": [0, -0.5, -0.2, -0.2, 0],
        "Ref": [0, 0.6, -0.6, -0.6, 0],
        "Grn": [0, -0.5, 0.6, 0.6, 0],
    },
    PROFILES.index,
).reindex(columns=PARTIES, fill_value=0)
GROUP_SWING = 0.3  # the deviation of each group's own change in log odds, per election
CHARACTER = np.array([0.35, 0.25, 0.7, 0.3, 0.2, 0.2, 0.8, 0.6])  # the same, between seats
CHANCE = 0.07  # the same, within a seat from one election to the next
ABSENT = {"Grn": 0.15, "Ref": 0.15, "Ind": 0.5}  # how often a party does not stand
ELECTORATE, TURNOUT = 72_000, 0.66
# Each by-election's day, and the party that rallies the protest vote. Invented.
BY_ELECTIONS = {
    "2012-11-15": "Lab",
    "2014-10-16": "Ref",
    "2021-06-17": "LD",
    "2023-07-20": "Lab",
    "2025-03-13": "Ref",
    "2025-11-20": "LD",
    "2026-06-18": "Con",
}
PROTEST, BY_ELECTION_TURNOUT = 2.5, 0.55  # multiples of its last vote, and of everyone's


def files() -> dict[str, pd.DataFrame | str]:
    elections, notional = simulate_elections()
    elections["candidate"] = "Simulated " + elections["party"] + " candidate"
    made: dict[str, pd.DataFrame | str] = {
        f"general/simulated_candidates_{day[:4]}.csv": candidates
        for day, candidates in elections.groupby("election_date")
    }
    made["by_elections/simulated_by_elections.csv"] = simulate_by_elections(elections)
    # The project's own seed is a real survey, which says nothing of these voters.
    made["seeds/flow_surveys.csv"] = "from_date,to_date,origin,destination,respondents\n"
    # The published notional results have no header, and their columns are known by position.
    positions = {0: "seat_name", 2: "seat_id", 4: "region", 5: "nation", 8: "electorate"}
    positions |= {11: "party", 12: "votes", 13: "party"}
    padded = pd.DataFrame({at: notional[name] for at, name in positions.items()}, columns=range(14))
    made[f"general/notional_{NOTIONAL[:4]}_simulated.csv"] = padded.to_csv(
        header=False, index=False
    )
    return made


def simulate_elections() -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row per candidate: for every election, and for the last one recounted on new seats."""
    rng, seats = np.random.default_rng(SEED + 1), simulate_seats()
    leans, elections = np.array(list(LEANS.values())), []
    for day, mood in MOODS.items():
        leans = leans + rng.normal(0, GROUP_SWING, leans.shape) * leans.any(axis=1, keepdims=True)
        boundaries = max(year for year in seats if year <= int(day[:4]))
        pulls, chance = np.log(mood) + leans, int(rng.integers(2**32))
        result = _election(seats[boundaries], pulls, chance, is_realigned=day > NOTIONAL)
        elections.append(result.assign(election_date=day))
        if day == NOTIONAL:
            notional = _election(seats[max(seats)], pulls, chance, is_realigned=False)
    return pd.concat(elections, ignore_index=True), notional


def simulate_by_elections(elections: pd.DataFrame) -> pd.DataFrame:
    """A row per candidate. Each is in the seat where the protest party lost with most votes."""
    contests = []
    for day, protest in BY_ELECTIONS.items():
        last = elections[elections["election_date"] == max(d for d in MOODS if d < day)]
        is_behind = last.groupby("seat_id")["votes"].rank(ascending=False) > 1
        seat = last["seat_id"][last["votes"][is_behind & (last["party"] == protest)].idxmax()]
        rows = last[last["seat_id"] == seat]
        pulls = rows["votes"] * np.where(rows["party"] == protest, PROTEST, 1)
        votes = BY_ELECTION_TURNOUT * rows["votes"].sum() * pulls / pulls.sum()
        contests.append(rows.assign(election_date=day, votes=votes.round().astype(int)))
    return pd.concat(contests).drop(columns=["nation", "region"])


def true_groups(census: pd.DataFrame) -> pd.DataFrame:
    """The groups that drive the vote, written out apart from the SQL that has to find them."""
    share = census / 100
    renting = share.PrivateRent / (share.PrivateRent + share.OwnerOccupation)
    scores = pd.DataFrame(
        {
            "Muslim": share.Muslim,
            "Left": share.Age18to24,
            "Progressives": share.Black + share.Sikh + share.ManagerialProfessional * renting,
            "Liberals": share.ManagerialProfessional * (1 - renting) * (1 - share.PublicSector),
            "Blue": share.Hindu + share.Jewish + share.Superwealthy + 0.2 * share.Rural,
            "Reform": (3 * share.Routine + share.NoQualifications) / 4 * share.WhiteBritish,
        }
    )
    scores["Average"] = (1 - scores.sum(axis=1)).clip(lower=0)
    return scores.div(scores.sum(axis=1), axis=0)


def _election(seats: Seats, pulls: Floats, chance: int, is_realigned: bool) -> pd.DataFrame:
    """`pulls` is groups x parties, in log odds. The same `chance` gives the same local luck."""
    rng, places = np.random.default_rng(chance), seats.places
    stands = pd.DataFrame(True, places.index, pd.Index(PARTIES, name="party"))
    for party, nation in HOME_NATIONS.items():
        stands[party] = places.nation == nation
    for party, rate in ABSENT.items():
        stands[party] = rng.uniform(size=len(places)) > rate
    local = CHARACTER * seats.character[:, : len(PARTIES)] + rng.normal(0, CHANCE, stands.shape)
    local += is_realigned * (seats.weights @ REALIGNMENT).to_numpy()
    odds = np.exp(pulls + local[:, None]) * stands.to_numpy()[:, None]
    groups = true_groups(seats.census)[list(LEANS)].to_numpy()
    shares = np.einsum("sg,sgp->sp", groups, as_shares(odds))
    electorate = np.round(ELECTORATE * (1 + 0.04 * seats.character[:, -1])).astype(int)
    voters = electorate * (TURNOUT + 0.04 * seats.character[:, -2])
    votes = pd.DataFrame(np.round(voters[:, None] * shares), stands.index, stands.columns)
    candidates = votes.stack()[stands.stack()].astype(int).rename("votes").reset_index()
    details = places[["seat_name", "nation", "region"]].assign(electorate=electorate)
    return candidates.join(details, on="seat_id")
