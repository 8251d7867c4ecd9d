"""Whether a sampler's draws can be trusted."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.diagnostics import diagnostics, reason_from

# The usual thresholds for rank-normalised r-hat and bulk ESS: the latter is 100 for each chain.
MAX_R_HAT, MIN_ESS = 1.01, 400


def judge_draws(
    method: str, draws: Floats, divergences: int = 0, attempts: int = 1
) -> pd.DataFrame:
    """The diagnostics of chains x draws x anything, by the worst of its quantities."""
    from arviz_stats.base import array_stats

    chains, length = draws.shape[:2]
    series = draws.reshape(chains, length, -1)
    series = series[..., np.ptp(series, axis=(0, 1)) != 0]
    r_hat, ess = 1.0, float(chains * length)
    if series.size:
        r_hat = float(array_stats.rhat(series, chain_axis=0, draw_axis=1).max())
        ess = float(array_stats.ess(series, chain_axis=0, draw_axis=1).min())
    checks = {
        f"r-hat is {r_hat:.3f}, over {MAX_R_HAT}": r_hat <= MAX_R_HAT,
        f"ESS is {ess:.0f}, under {MIN_ESS}": ess >= MIN_ESS,
        f"{divergences} transitions diverged": divergences == 0,
    }
    return diagnostics(
        method,
        draws=chains * length,
        r_hat=r_hat,
        ess_bulk=ess,
        divergences=divergences,
        attempts=attempts,
        reason=reason_from(checks),
    )
