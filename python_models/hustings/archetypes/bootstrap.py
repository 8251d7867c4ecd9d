"""How much the profiles and weights owe to the particular areas, and to the noise in each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.archetypes import methods
from hustings.archetypes.census import Scaled
from hustings.archetypes.similarity import pair_off
from hustings.core.arrays import Floats
from hustings.core.intervals import tails

RESAMPLE_AREAS = 4_000  # beyond this, doubt about the method dwarfs doubt about the sample
CHUNK_AREAS = 5_000  # bounds the memory that the weights' draws take


@dataclass(frozen=True)
class Intervals:
    """Long tables, each with an estimate and its `_lower` and `_upper` bounds."""

    shares: pd.DataFrame  # by archetype: share
    profiles: pd.DataFrame  # by archetype and variable: value
    weights: pd.DataFrame  # by area and archetype: weight

    def _repr_html_(self) -> str:
        return self.shares.to_html(float_format="{:.1%}".format, border=0)


@dataclass(frozen=True)
class Bounds:
    """Lower bounds, then upper, along the first axis."""

    shares: Floats  # 2 x archetypes
    profiles: Floats  # 2 x archetypes x variables, as standard scores
    weights: Floats  # 2 x areas x archetypes


def profile_draws(
    census: Scaled, profiles: Floats, method: str, resamples: int, rng: np.random.Generator
) -> Floats:
    """The profiles refitted to areas drawn with replacement: resamples x archetypes x variables."""
    areas = len(census.scores)
    size = min(areas, RESAMPLE_AREAS)
    samples = (census.rows(rng.integers(areas, size=size)) for _ in range(resamples))
    refits = methods.load(method).refits(census, profiles, samples, rng)
    return np.array([refitted[pair_off(profiles, refitted)] for refitted in refits])


def share_draws(census: Scaled, draws: Floats) -> Floats:
    """The areas are all there are, so a share is uncertain only because the profiles are."""
    from hustings.archetypes.unmixing import unmix

    return np.array([unmix(census.scores, draw).mean(axis=0) for draw in draws])


def bounds(
    census: Scaled, profiles: Floats, draws: Floats, interval: float, rng: np.random.Generator
) -> Bounds:
    """The quantiles of the profiles' draws, and of what follows from them."""
    quantiles = tails(interval)
    chunks = np.split(census.scores, range(CHUNK_AREAS, len(census.scores), CHUNK_AREAS))
    weights = [_weight_bounds(scores, profiles, draws, quantiles, rng) for scores in chunks]
    return Bounds(
        np.quantile(share_draws(census, draws), quantiles, axis=0),
        np.quantile(draws, quantiles, axis=0),
        np.hstack(weights),
    )


def tabulate(estimates: pd.DataFrame, bounds: Floats, name: str) -> pd.DataFrame:
    """A row per cell. An interval is widened, if need be, to hold its estimate."""
    values, (lower, upper) = estimates.to_numpy().ravel(), bounds.reshape(2, -1)
    columns = {
        name: values,
        f"{name}_lower": np.minimum(lower, values),
        f"{name}_upper": np.maximum(upper, values),
    }
    return pd.DataFrame(columns, estimates.stack().index)


def _weight_bounds(
    scores: Floats,
    profiles: Floats,
    draws: Floats,
    quantiles: tuple[float, float],
    rng: np.random.Generator,
) -> Floats:
    """Quantiles of some areas' weights, over the profiles' draws and each area's own noise.

    That noise is the area's residuals with their signs drawn afresh, so an area that the
    archetypes describe badly gets wide intervals.
    """
    from hustings.archetypes.unmixing import unmix

    k, variables = profiles.shape
    weights = unmix(scores, profiles)
    inflation = np.sqrt(variables / max(variables - k + 1, 1))  # the weights absorbed the rest
    noise = inflation * (scores - weights @ profiles)
    redrawn = []
    for draw in draws:
        signs = 2 * rng.integers(2, size=scores.shape, dtype=np.int8) - 1
        redrawn.append(unmix(scores + signs * noise, draw, weights))
    return np.quantile(redrawn, quantiles, axis=0)
