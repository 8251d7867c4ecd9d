"""How each archetype voted, read from how the vote changes with the areas' mixtures."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.convergence import judge_draws
from hustings.core.errors import InputError
from hustings.core.frames import long_table
from hustings.core.intervals import summarise
from hustings.reading.alone import read_every_area
from hustings.reading.beside import for_areas

if TYPE_CHECKING:
    import altair as alt

CHAINS, DRAWS = 4, 1_000  # at the fitted weights, to show that the sampler mixes
RESAMPLE_DRAWS = 40  # for each resample, so that the default 100 give as many as those chains


@dataclass(frozen=True, repr=False)
class ArchetypeVotes:
    """The posterior of each archetype's vote, beside the post's least-squares reading."""

    summary: pd.DataFrame  # archetype, party, share, share_lower, share_upper, implied_share
    draws: Floats  # draws x archetypes x parties; each archetype's shares sum to one
    r2: float  # of the implied shares, over all parties, on the areas that they were fitted to
    r2_by_party: pd.Series
    diagnostics: pd.DataFrame

    def plot(self) -> "alt.FacetChart":
        """Each archetype's vote, with intervals."""
        from hustings.charts.archetypes import archetype_votes

        return archetype_votes(self.summary)

    def _shares(self) -> pd.DataFrame:
        return self.summary.pivot_table("share", "archetype", "party", sort=False)

    def __repr__(self) -> str:
        return self._shares().to_string(float_format="{:.0%}".format)

    def _repr_html_(self) -> str:
        table = self._shares().to_html(float_format="{:.0%}".format, border=0)
        return f"<p><strong>Vote by archetype</strong>, fitted R² {self.r2:.2f}</p>{table}"


def read_shares(results: Any, areas: pd.Index) -> pd.DataFrame:
    """Votes or shares, by area and party, as shares of these areas. NaN: did not stand."""
    if areas.empty:
        raise InputError("No areas were given. Give some of those in the census.")
    read = read_every_area(results, "The result")
    read.reading.warn()
    votes = for_areas(read.named_like(areas).votes, areas, "The result").fillna(0)
    totals = votes.sum(axis=1)
    if (totals == 0).any():
        raise InputError(
            f"The result has no votes in {totals.idxmin()}. Leave that area out of the census."
        )
    return votes.div(totals, axis=0)


def implied_votes(weights: Floats, shares: Floats) -> Floats:
    """The post's estimate: non-negative least squares, party by party, so sums may stray."""
    from scipy.optimize import nnls

    return np.column_stack([nnls(weights, party)[0] for party in shares.T])


def explained(shares: pd.DataFrame, predicted: Floats) -> tuple[float, pd.Series]:
    """R² pooled over parties, each about its own mean, and party by party."""
    error, spread = ((shares - predicted) ** 2).mean(), shares.var(ddof=0)
    by_party = 1 - error / spread.where(spread > 1e-20)
    return 1 - error.sum() / spread.sum(), by_party.rename("r2").rename_axis("party")


def fit_votes(
    weights: pd.DataFrame,
    resampled: Iterable[Floats],
    shares: pd.DataFrame,
    interval: float,
    seed: int,
) -> ArchetypeVotes:
    """Both readings of the vote. The posterior pools a chain for each resample of the weights."""
    rng, mixtures, observed = np.random.default_rng(seed), weights.to_numpy(), shares.to_numpy()
    draws = np.concatenate([_chain(other, observed, RESAMPLE_DRAWS, rng) for other in resampled])
    chains = np.array([_chain(mixtures, observed, DRAWS, rng) for _ in range(CHAINS)])
    implied = implied_votes(mixtures, observed)
    cells = {"archetype": weights.columns, "party": shares.columns}
    summary = long_table(cells, **summarise(draws, "share", interval), implied_share=implied)
    r2, by_party = explained(shares, mixtures @ implied)
    return ArchetypeVotes(summary, draws, r2, by_party, judge_draws("gibbs", chains))


def _chain(weights: Floats, shares: Floats, draws: int, rng: np.random.Generator) -> Floats:
    from hustings.archetypes.vote_sampler import sample_chain

    statistics = weights.T @ weights, weights.T @ shares, np.square(shares).sum(axis=0)
    start = rng.dirichlet(np.ones(shares.shape[1]), weights.shape[1])
    return sample_chain(*statistics, len(shares), start, draws, rng)
