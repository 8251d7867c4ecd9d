"""The simulated country's polls, from invented pollsters with known leans."""

import pandas as pd

from hustings.national.simulate import simulate_polls
from hustings.sample.general_elections import simulate_elections

SEED = 1945
LEANS = pd.DataFrame(
    {
        "Lab": [0.015, -0.015, 0, 0.005, -0.005],
        "Con": [-0.015, 0.005, 0.015, 0, -0.005],
        "Ref": [0, 0.01, -0.015, -0.005, 0.01],
    },
    index=[f"Simulated Pollster {letter}" for letter in "ABCDE"],
)
# True opinion when the polls stop. Invented.
LAST_DAY = pd.Timestamp("2026-09-30")
LAST_OPINION = {"Lab": 29, "Con": 25, "LD": 13, "Grn": 8, "Ref": 19, "SNP": 4, "PC": 1, "Ind": 1}


def files() -> dict[str, pd.DataFrame | str]:
    candidates, _ = simulate_elections()
    votes = candidates.pivot_table("votes", "election_date", "party", aggfunc="sum")
    votes.index = pd.to_datetime(votes.index)
    votes.loc[LAST_DAY] = LAST_OPINION
    polls = simulate_polls(votes.div(votes.sum(axis=1), axis=0), LEANS, seed=SEED)
    polls[votes.columns] = (100 * polls[votes.columns]).round(1)
    return {"polls/simulated_polls.csv": polls.drop(columns="Ind").reset_index(names="date")}
