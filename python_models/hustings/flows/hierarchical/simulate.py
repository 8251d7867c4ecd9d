"""Simulated areas whose every table is known, for the tests and the benchmarks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.flows.simulate import move_voters

_LOYALTY = 0.6  # the rest choose afresh, so among four options about 70% stay
_AREAS_PER_GROUP = 20  # about a council's wards


@dataclass(frozen=True)
class SimulatedAreas:
    before: pd.DataFrame
    after: pd.DataFrame
    groups: pd.Series
    tables: Floats  # areas x origins x destinations, in voters

    @property
    def shares(self) -> Floats:
        """The true national flows, as shares of each origin's voters."""
        return as_shares(self.tables.sum(axis=0))


def simulate_areas(
    areas: int,
    options: str = "ABCD",
    seed: int = 0,
    *,
    voters: int = 1000,
    area_effect: float = 0.0,
    group_effect: float = 0.0,
    context: float = 0.0,
    pull: Floats | float = 1.0,
    switching: Floats | float = 0.0,
) -> SimulatedAreas:
    """Individuals who move by one matrix, swayed by their area. Each letter names an option.

    The effects are standard deviations of log odds. `context` adds that multiple of an option's
    earlier share to its log odds, which causes ecological bias. `pull` (areas x options)
    multiplies the odds, and 0 means that the option did not stand later. `switching` (areas x
    origins x destinations) is added to the log odds.
    """
    random, count = np.random.default_rng(seed), len(options)
    flows = _LOYALTY * np.eye(count) + (1 - _LOYALTY) * random.dirichlet(np.full(count, 2), count)
    sizes = np.ceil(voters * random.lognormal(sigma=0.4, size=areas)).astype(int)
    earlier = random.dirichlet(np.full(count, 3), areas)
    groups = np.arange(areas) // _AREAS_PER_GROUP
    log_pull = context * earlier + random.normal(0, area_effect, earlier.shape)
    log_pull += random.normal(0, group_effect, (groups[-1] + 1, count))[groups]
    electors = random.multinomial(sizes, earlier).astype(float)
    tables = move_voters(electors, flows * np.exp(switching), pull * np.exp(log_pull), random)
    before, after = (pd.DataFrame(tables.sum(axis=axis), columns=list(options)) for axis in (2, 1))
    return SimulatedAreas(
        before, after.where(np.ones(after.shape) * pull > 0), pd.Series(groups), tables
    )
