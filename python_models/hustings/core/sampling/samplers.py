"""NUTS, tried harder until it converges, and the Laplace approximation."""

import numpy as np
import nutpie
import pandas as pd
from nutpie.compiled_pyfunc import from_pyfunc

from hustings.core.arrays import Floats
from hustings.core.convergence import judge_draws
from hustings.core.diagnostics import diagnostics, failure, reason_from
from hustings.core.sampling.target import Target

CHAINS = 4  # as the thresholds in `convergence` suppose
MAX_DEPTH = 7  # a good fit needs 3 or 4; this bounds the time that a hopeless one takes
# Tuning steps, target acceptance rate and the multiple of the draws asked for.
ATTEMPTS = [(200, 0.8, 1), (500, 0.93, 2), (1500, 0.99, 4)]


def sample_nuts(target: Target, draws: int, seed: int) -> tuple[list[Floats], pd.DataFrame]:
    """Each parameter as chains x draws x its shape, and the last attempt's diagnostics."""
    model = from_pyfunc(
        target.size,
        lambda: target.log_density,
        lambda *_: lambda point: {"point": point},
        [np.dtype(float)],
        [(target.size,)],
        ["point"],
        make_initial_point_fn=lambda chain: np.random.default_rng(chain).normal(size=target.size),
    )
    for attempt, (tune, acceptance, multiple) in enumerate(ATTEMPTS, start=1):
        trace = nutpie.sample(
            model,
            draws=draws * multiple,
            tune=tune,
            chains=CHAINS,
            cores=1,  # the density holds the GIL; independent fits are what run in parallel
            seed=int(np.random.default_rng([seed, attempt]).integers(2**63)),
            target_accept=acceptance,
            low_rank_modified_mass_matrix=attempt > 1,
            maxdepth=MAX_DEPTH,
            save_warmup=False,
            progress_bar=False,
        )
        values = target.values(trace["posterior"]["point"].to_numpy())
        divergences = int(trace["sample_stats"]["diverging"].sum())
        verdict = judge_draws("nuts", values, divergences, attempt)
        if not failure(verdict):
            break
    return target.split(values), verdict


def sample_laplace(target: Target, draws: int, seed: int) -> tuple[list[Floats], pd.DataFrame]:
    """As `sample_nuts`, from the normal approximation, as one chain of mirrored pairs."""
    half = np.random.default_rng(seed).normal(size=(1, draws // 2, target.size))
    values = target.values(np.concatenate([half, -half], axis=1))
    # In these coordinates the slope at zero is the distance to the mode, in standard deviations.
    is_at_mode = np.abs(target.log_density(np.zeros(target.size))[1]).max() < 1
    reason = reason_from({"the search did not reach the mode": is_at_mode})
    return target.split(values), diagnostics("laplace", draws=values.shape[1], reason=reason)
