"""How near a projection came to an election's result."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.seats.chances import seat_interval
from hustings.seats.contest import Contest
from hustings.seats.model import FLOWS, SwingModel
from hustings.seats.simulation import Simulated, national_doubt, simulate_seats

_SIMULATIONS = 2000


@dataclass(frozen=True, eq=False)
class Truth:
    shares: Floats  # seats x parties
    won: Flags  # the same
    is_scored: Flags  # by party: whether it counts towards the mean absolute error

    @classmethod
    def of(cls, votes: pd.DataFrame, winners: pd.Series, scored: Collection[str]) -> "Truth":
        won = winners[votes.index].to_numpy()[:, None] == votes.columns.to_numpy()
        return cls(as_shares(votes.fillna(0).to_numpy(float)), won, votes.columns.isin(scored))

    def score_shares(self, contest: Contest, shares: Floats) -> dict[str, float]:
        return {
            "seats": len(shares),
            "wrong_seats": int((contest.winners(shares) != self.won.argmax(axis=1)).sum()),
            "mae": float(np.abs(shares - self.shares)[:, self.is_scored].mean()),
        }

    def score_model(
        self,
        contest: Contest,
        model: SwingModel,
        method: str,
        draws: Floats | None,
        interval: float,
        seed: int,
    ) -> tuple[dict[str, Any], pd.DataFrame]:
        """Its scores; and each candidate's chance, with whether they won.

        `draws` are of the national vote, if that is in doubt.
        """
        project = partial(model.shares, method=method)
        shares = project(contest)
        doubt = None if draws is None else national_doubt(contest, shares, draws, project)
        simulated = simulate_seats(
            contest,
            shares,
            model.errors[method],
            doubt,
            simulations=_SIMULATIONS,
            interval=interval,
            seed=seed,
        )
        is_untrained = method == FLOWS and not model.elections
        note = {"note": "There was no general election to learn from." if is_untrained else None}
        stood = self.shares > 0
        calls = pd.DataFrame({"chance": simulated.win_probability[stood], "won": self.won[stood]})
        scores = self.score_shares(contest, shares) | self._score_chances(simulated, interval)
        return scores | note, calls

    def _score_chances(self, simulated: Simulated, interval: float) -> dict[str, float]:
        is_inside = (simulated.lower <= self.shares) & (self.shares <= simulated.upper)
        totals = self.won.sum(axis=0)
        lower, upper = seat_interval(simulated.seats_won, interval)
        # A party that wins nothing and was given nothing would only flatter the score.
        matters = (upper > 0) | (totals > 0)
        return {
            "brier": float(((simulated.win_probability - self.won) ** 2).sum(axis=1).mean()),
            "coverage": float(is_inside[self.shares > 0].mean()),
            "totals_coverage": float(((lower <= totals) & (totals <= upper))[matters].mean()),
        }
