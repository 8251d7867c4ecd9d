"""What a projection and a nowcast have in common: each party's simulated seats."""

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

import pandas as pd

from hustings.core.result import Result
from hustings.seats.chances import distribution

if TYPE_CHECKING:
    import altair as alt


class SeatTotals(Result):
    measure: ClassVar[str] = "seats"

    interval: float

    @property
    @abstractmethod
    def seat_draws(self) -> pd.DataFrame:
        """Simulations x parties: seats won."""

    @property
    @abstractmethod
    def totals(self) -> pd.DataFrame:
        """By party, with the columns of `chances`."""

    @property
    @abstractmethod
    def majority(self) -> int:
        """The seats that a majority needs."""

    @property
    def seat_distribution(self) -> pd.DataFrame:
        """party, seats, probability: each total that some simulation gave."""
        return distribution(self.seat_draws)

    @property
    def summary(self) -> pd.DataFrame:
        return self.totals

    @property
    def samples(self) -> pd.DataFrame:
        return self.seat_draws.rename_axis(index="draw", columns="party")

    def plot(self) -> "alt.FacetChart":
        """The distribution of each party's seats, against a majority."""
        from hustings.charts.seats import total_distribution

        return total_distribution(self.seat_distribution.assign(majority_seats=self.majority))

    def _printable(self, totals: pd.DataFrame) -> pd.DataFrame:
        """For a person, from `totals` with a `vote_share`. The party with most seats is first."""
        totals = totals.sort_values("seats", ascending=False)
        bounds = totals[["seats_lower", "seats_upper"]].astype(str)
        columns = {
            "Vote": totals["vote_share"].map("{:.1%}".format, na_action="ignore").fillna(""),
            "Last time": totals["previous_seats"],
            "Seats": totals["seats"].round().astype(int),
            f"{self.interval:.0%} interval": bounds.agg(" to ".join, axis=1),
            "Largest": totals["largest_probability"].map("{:.0%}".format),
            "Majority": totals["majority_probability"].map("{:.0%}".format),
        }
        return pd.DataFrame(columns).rename_axis(None)
