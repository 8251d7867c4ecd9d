"""A fitted set of archetypes, and everything that can be read from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from hustings.archetypes import bootstrap, methods
from hustings.archetypes.bootstrap import Intervals
from hustings.archetypes.census import Scaled
from hustings.archetypes.splits import find_splits
from hustings.archetypes.votes import ArchetypeVotes, fit_votes, read_shares
from hustings.core.arrays import Floats
from hustings.core.diagnostics import diagnostics
from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.intervals import DEFAULT_INTERVAL
from hustings.core.labels import listed
from hustings.core.result import Result
from hustings.reading.account import Reading
from hustings.reading.beside import for_areas
from hustings.reading.census import read_census

if TYPE_CHECKING:
    import altair as alt

LABEL_VARIABLES = 4  # as many as fit on a line
THINNEST = 1e-3  # in standard deviations: finer than any census is counted


@dataclass(frozen=True, eq=False, repr=False)
class ArchetypeFit(Result):
    """`weights @ profiles` rebuilds the census, as nearly as k archetypes can."""

    census: pd.DataFrame
    method: str
    seed: int
    resamples: int
    scaled: Scaled
    corners: Floats  # the profiles as standard scores
    swept: list[float] | None  # the curve, if it was needed to choose k
    _reading: Reading

    @property
    def k(self) -> int:
        """The number of archetypes."""
        return len(self.corners)

    @cached_property
    def weights(self) -> pd.DataFrame:
        """Areas x archetypes. Each row is non-negative and sums to one."""
        return self.transform(self.census)

    @cached_property
    def profiles(self) -> pd.DataFrame:
        """Archetypes x variables, in the census's own units."""
        profiles = self._in_units(self.corners)
        return pd.DataFrame(profiles, self.z_scores.index, self.census.columns)

    @cached_property
    def z_scores(self) -> pd.DataFrame:
        """The profiles in standard deviations from the average area."""
        archetypes = pd.RangeIndex(1, self.k + 1, name="archetype")
        scores = pd.DataFrame(self.corners, archetypes, self.scaled.variables)
        return scores.reindex(columns=self.census.columns, fill_value=0.0)

    @cached_property
    def r2(self) -> float:
        """The part of the standardised census's variance that `weights @ profiles` rebuilds."""
        residuals = self.scaled.scores - self.weights.to_numpy() @ self.corners
        return float(1 - np.square(residuals).mean())

    @cached_property
    def curve(self) -> pd.DataFrame:
        """Reconstruction R² for each number of archetypes: method, k, r2, chosen."""
        swept = self.swept or methods.sweep(self.scaled, self.method, self.seed)
        sizes = np.arange(2, len(swept) + 2)
        columns = {"method": self.method, "k": sizes, "r2": swept, "chosen": sizes == self.k}
        return pd.DataFrame(columns, index=sizes)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """By archetype: its label, its share of all areas, and how many areas it dominates."""
        dominant = self.weights.idxmax(axis=1).value_counts()
        return pd.DataFrame(
            {
                "label": self.z_scores.apply(_label, axis=1),
                "share": self.weights.mean(),
                "areas_dominated": dominant.reindex(self.weights.columns, fill_value=0),
            }
        )

    @cached_property
    def samples(self) -> pd.DataFrame:
        """Each archetype's share of all areas, in each bootstrap resample."""
        shares = bootstrap.share_draws(self.scaled, self._corner_draws)
        return pd.DataFrame(shares, columns=self.z_scores.index).rename_axis("draw")

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        """An area's weights are unique only if no archetype is a blend of the others."""
        thickness = np.linalg.svd(self.corners[1:] - self.corners[0], compute_uv=False).min()
        reason = "one archetype is a blend of the others, so choose fewer"
        return diagnostics(
            "bootstrap", draws=self.resamples, reason=None if thickness > THINNEST else reason
        )

    def transform(self, census: pd.DataFrame) -> pd.DataFrame:
        """The weights of other areas that have the same variables, in the same units."""
        from hustings.archetypes.unmixing import unmix

        scaled = self.scaled
        census = as_pandas(census)
        absent = scaled.variables.difference(census.columns)
        if len(absent):
            raise InputError(f"The census lacks {absent[0]!r}. Give every variable of the fit.")
        unused = census.select_dtypes("number").columns.difference(scaled.variables)
        census, _ = read_census(census.drop(columns=unused), "The census", screened=True)
        values = census[scaled.variables].to_numpy()
        weights = unmix((values - scaled.mean) / scaled.deviation, self.corners)
        return pd.DataFrame(weights, census.index, self.z_scores.index)

    def intervals(self, interval: float = DEFAULT_INTERVAL) -> Intervals:
        """Bootstrap intervals for the profiles, the weights and each archetype's share."""
        rng = np.random.default_rng(self.seed)
        bounds = bootstrap.bounds(self.scaled, self.corners, self._corner_draws, interval, rng)
        shares = bootstrap.tabulate(self.weights.mean().to_frame(), bounds.shares, "share")
        profiles = bootstrap.tabulate(self.profiles, self._in_units(bounds.profiles), "value")
        weights = bootstrap.tabulate(self.weights, bounds.weights, "weight")
        return Intervals(
            shares=shares.droplevel(1),
            profiles=profiles.rename_axis(["archetype", "variable"]),
            weights=weights,
        )

    def votes(
        self,
        results: pd.DataFrame,
        interval: float = DEFAULT_INTERVAL,
        areas: pd.Index | None = None,
    ) -> ArchetypeVotes:
        """How each archetype voted, given votes or shares by party in every area, or in `areas`."""
        from hustings.archetypes.unmixing import unmix

        weights = self.weights if areas is None else for_areas(self.weights, areas, "The census")
        scores = self.scaled.scores[self.census.index.get_indexer(weights.index)]
        resampled = (unmix(scores, corners) for corners in self._corner_draws)
        return fit_votes(
            weights, resampled, read_shares(results, weights.index), interval, self.seed
        )

    def splits(self, results: pd.DataFrame, previous: pd.DataFrame | None = None) -> pd.DataFrame:
        """What still divides each archetype's areas, in `results` or the swing since `previous`."""
        outcome = read_shares(results, self.census.index)
        if previous is not None:
            outcome = outcome.sub(read_shares(previous, self.census.index), fill_value=0)
        return find_splits(self.weights, self.census[self.scaled.variables], outcome, self.seed)

    def plot(self) -> "alt.LayerChart":
        """The profiles as a heatmap of standard scores."""
        from hustings.charts.archetypes import profile_heatmap

        cells = pd.DataFrame({"value": self.profiles.stack(), "z_score": self.z_scores.stack()})
        return profile_heatmap(cells.rename_axis(["archetype", "variable"]).reset_index())

    @cached_property
    def _corner_draws(self) -> Floats:
        rng = np.random.default_rng(self.seed)
        return bootstrap.profile_draws(self.scaled, self.corners, self.method, self.resamples, rng)

    def _in_units(self, corners: Floats) -> Floats:
        """Every column of the census: a constant one is the same in every profile."""
        values = np.tile(self.census.iloc[0].to_numpy(), (*corners.shape[:-1], 1))
        varying = self.census.columns.get_indexer(self.scaled.variables)
        values[..., varying] = self.scaled.in_units(corners)
        return values

    @property
    def title(self) -> str:
        areas = len(self.census)
        return f"{self.k} archetypes of {areas:,} areas ({self.method}), R² {self.r2:.2f}"

    @property
    def reading(self) -> tuple[Reading, ...]:
        return (self._reading,)

    @property
    def _remarks(self) -> tuple[str, ...]:
        notes = [f"{self.k} is the elbow of the curve. Pass k to choose."] if self.swept else []
        if len(constant := self.census.columns.difference(self.scaled.variables)):
            notes.append(f"The same in every area, so not used: {listed(constant)}.")
        if self.r2 <= 0:
            notes.append("These archetypes describe the areas no better than their average does.")
        return (*self._reading.cautions, *notes)


def _label(z_scores: pd.Series) -> str:
    striking = z_scores[z_scores.abs().nlargest(LABEL_VARIABLES).index]
    return "; ".join(f"{'high' if z > 0 else 'low'} {name}" for name, z in striking.items() if z)
