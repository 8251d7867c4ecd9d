"""How near a projection came to an election's result."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.intervals import tails
from hustings.seats.contest import as_shares
from hustings.seats.simulation import Simulated


@dataclass(frozen=True, eq=False)
class Truth:
    shares: Floats  # seats x parties
    won: Flags  # the same
    is_scored: Flags  # by party: whether it counts towards the mean absolute error

    @classmethod
    def of(cls, votes: pd.DataFrame, winners: pd.Series, scored: Collection[str]) -> "Truth":
        won = winners[votes.index].to_numpy()[:, None] == votes.columns.to_numpy()
        return cls(as_shares(votes.fillna(0).to_numpy(float)), won, votes.columns.isin(scored))

    def of_shares(self, shares: Floats, leaders: Integers) -> dict[str, float]:
        return {
            "seats": len(shares),
            "wrong_seats": int((leaders != self.won.argmax(axis=1)).sum()),
            "mae": float(np.abs(shares - self.shares)[:, self.is_scored].mean()),
        }

    def of_chances(self, simulated: Simulated, interval: float) -> dict[str, float]:
        is_inside = (simulated.lower <= self.shares) & (self.shares <= simulated.upper)
        totals = self.won.sum(axis=0)
        lower, upper = np.quantile(
            simulated.seats_won, tails(interval), axis=0, method="inverted_cdf"
        )
        # A party that wins nothing and was given nothing would only flatter the score.
        matters = (upper > 0) | (totals > 0)
        return {
            "brier": float(((simulated.win_probability - self.won) ** 2).sum(axis=1).mean()),
            "coverage": float(is_inside[self.shares > 0].mean()),
            "totals_coverage": float(((lower <= totals) & (totals <= upper))[matters].mean()),
        }

    def calls(self, chances: Floats) -> pd.DataFrame:
        """Each candidate's chance, and whether they won."""
        stood = self.shares > 0
        return pd.DataFrame({"chance": chances[stood], "won": self.won[stood]})
