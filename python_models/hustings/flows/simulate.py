"""Simulated flows with a known answer, for the sample, the tests and the benchmarks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.flows.prior import FlowPrior


@dataclass(frozen=True)
class Simulation:
    before: pd.DataFrame
    after: pd.DataFrame
    flows: pd.DataFrame  # the true shares, origins by destinations
    unbounded_after: Floats  # exactly as the model says: it may be negative, or not sum to one


def simulate_linear(
    areas: int,
    options: Sequence[str],
    seed: int,
    noise: float = 0.01,
    new_party: str | None = None,
) -> Simulation:
    """Shares from the baseline model or, with a new party, the latent one.

    The matrix is drawn from the prior. The last option is not voting.
    """
    random, prior = np.random.default_rng(seed), FlowPrior()
    rows = prior.concentrations(options, options, options[-1])
    flows = np.array([random.dirichlet(row) for row in rows])
    before = intended = random.dirichlet(np.full(len(options), 3), areas)
    if new_party:
        new = options.index(new_party)
        is_absent = random.random(areas) < 0.7
        before[is_absent, new] = 0
        before /= before.sum(axis=1, keepdims=True)
        move = np.insert(-random.dirichlet(np.ones(len(options) - 1)), new, 1)
        hidden = np.abs(random.normal(0, prior.hidden_support, areas)) * is_absent
        intended = before + np.outer(hidden, move)
    unbounded = random.normal(intended @ flows, noise)
    after = np.maximum(unbounded, 0)
    return Simulation(
        pd.DataFrame(before, columns=options),
        pd.DataFrame(as_shares(after), columns=options),
        pd.DataFrame(flows, options, options),
        unbounded,
    )


def move_voters(voters: Floats, flows: Floats, pull: Floats, random: np.random.Generator) -> Floats:
    """Each area's table of people. `pull` multiplies a destination's odds there; 0 is absent."""
    odds = flows * pull[:, None, :]
    return random.multinomial(voters.astype(int), as_shares(odds)).astype(float)
