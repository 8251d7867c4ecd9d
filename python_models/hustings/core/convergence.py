"""Whether a sampler's draws can be trusted."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.diagnostics import diagnostics

MAX_R_HAT = 1.01
MIN_ESS = 400


def judge_draws(
    method: str, draws: Floats, divergences: int = 0, attempts: int = 1
) -> pd.DataFrame:
    """The diagnostics of chains x draws x anything, by the worst of its quantities."""
    import arviz

    chains, length = draws.shape[:2]
    series = [s for s in np.moveaxis(draws.reshape(chains, length, -1), 2, 0) if np.ptp(s) != 0]
    r_hat = float(np.max([arviz.rhat(one) for one in series], initial=1))
    ess = float(np.min([arviz.ess(one) for one in series] or [chains * length]))
    failures = {
        f"r-hat is {r_hat:.3f}, over {MAX_R_HAT}": not r_hat <= MAX_R_HAT,
        f"ESS is {ess:.0f}, under {MIN_ESS}": not ess >= MIN_ESS,
        f"{divergences} transitions diverged": divergences > 0,
    }
    return diagnostics(
        method,
        draws=chains * length,
        r_hat=r_hat,
        ess_bulk=ess,
        divergences=divergences,
        attempts=attempts,
        reason="; ".join(text for text, failed in failures.items() if failed) or None,
    )
