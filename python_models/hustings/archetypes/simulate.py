"""Areas that really are mixtures, to test recovery on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.archetypes.similarity import pair_off


@dataclass(frozen=True)
class Mixtures:
    """A simulated census in per cent, with the truth behind it."""

    census: pd.DataFrame  # areas x variables
    weights: pd.DataFrame  # areas x archetypes
    profiles: pd.DataFrame  # archetypes x variables

    def numbered_like(self, fitted: pd.DataFrame) -> "Mixtures":
        """The same truth, with each archetype given the number of the nearest fitted profile."""
        order = pair_off(fitted.to_numpy(), self.profiles.to_numpy())
        weights = self.weights.iloc[:, order].set_axis(fitted.index, axis=1)
        return Mixtures(self.census, weights, self.profiles.iloc[order].set_axis(fitted.index))


def simulate_mixtures(
    areas: int = 500,
    k: int = 4,
    variables: int = 20,
    *,
    concentration: float = 0.5,
    noise: float = 2.0,
    seed: int = 0,
) -> Mixtures:
    """Dirichlet weights (a low `concentration` gives purer areas), plus `noise` in points."""
    rng = np.random.default_rng(seed)
    archetypes = pd.RangeIndex(1, k + 1, name="archetype")
    names = [f"variable_{number}" for number in range(1, variables + 1)]
    profiles = pd.DataFrame(rng.uniform(5, 80, (k, variables)), archetypes, names)
    weights = pd.DataFrame(rng.dirichlet(np.full(k, concentration), areas), columns=archetypes)
    census = (weights @ profiles + rng.normal(0, noise, (areas, variables))).clip(0, 100)
    return Mixtures(census, weights, profiles)
