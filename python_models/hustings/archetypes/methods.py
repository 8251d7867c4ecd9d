"""What the two methods have in common: their limits, their curve and its elbow."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Protocol, cast

import numpy as np

from hustings.archetypes.census import Scaled
from hustings.core.arrays import Floats
from hustings.core.errors import InputError

METHODS = ("simplex", "nmf")
MAX_ARCHETYPES = 30  # more than anyone could read, and unmixing slows quickly with k
SWEEP_TO = 13  # the post's range
SWEEP_AREAS = 4_000  # a larger table's curve comes from a sample, good to about 0.01
CLEAR_FALL = 3  # how many times a later gain a small gain must be, to count as more than noise
NEGLIGIBLE_GAIN = 0.05  # a third archetype's gain, as a part of what two explain


class Method(Protocol):
    """A module that finds profiles, in standard scores."""

    def fit(self, census: Scaled, k: int, rng: np.random.Generator) -> Floats: ...

    def refits(
        self,
        census: Scaled,
        profiles: Floats,
        resamples: Iterable[Scaled],
        rng: np.random.Generator,
    ) -> Iterator[Floats]: ...

    def sweep(self, census: Scaled, largest: int) -> Iterator[float]: ...


def load(method: str) -> Method:
    """Imported when asked for: each method needs a library that is slow to load."""
    if method not in METHODS:
        raise InputError(f"method is {method!r}. Choose 'simplex' or 'nmf'.")
    return cast(Method, import_module(f"hustings.archetypes.{method}"))


def most_archetypes(census: Scaled, method: str) -> int:
    """A simplex in v dimensions has v + 1 corners; a factorisation has at most v parts."""
    areas, variables = census.scores.shape
    return min(MAX_ARCHETYPES, areas, variables + (method == "simplex"))


def sweep(census: Scaled, method: str, seed: int) -> list[float]:
    """Reconstruction R² for two archetypes, three, and so on."""
    sample = census.sample(SWEEP_AREAS, np.random.default_rng(seed))
    return list(load(method).sweep(sample, min(SWEEP_TO, most_archetypes(census, method))))


def elbow(curve: list[float], variables: int) -> int:
    """The k whose point is farthest above the chord of a curve that starts at k = 2.

    A chord can never choose its own end, so two is chosen when a third adds next to nothing. And
    a few noisy variables carry the point too far, so the last archetype is taken off while it
    explains less than one variable's worth, and not clearly more than any later one would.
    """
    best = np.maximum.accumulate(curve)  # a poor local optimum dents the curve
    gains = np.diff([0, *best, best[-1]])
    if gains[1] <= NEGLIGIBLE_GAIN * abs(gains[0]):
        return 2
    step = 1 + int((best - np.linspace(best[0], best[-1], len(best)))[1:].argmax())
    while step and gains[step] < min(1 / variables, CLEAR_FALL * gains[step + 1 :].max()):
        step -= 1
    return 2 + step
