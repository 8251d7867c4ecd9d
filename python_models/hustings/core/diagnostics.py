"""The one shape in which every fit says whether it can be trusted."""

import math

import pandas as pd


def diagnostics(
    method: str,
    *,
    draws: int = 0,
    r_hat: float = math.nan,
    ess_bulk: float = math.nan,
    divergences: int = 0,
    attempts: int = 1,
    reason: str | None = None,
) -> pd.DataFrame:
    """One row for one fit. `method` is how it was computed; a `reason` means that it failed."""
    return pd.DataFrame(
        {
            "method": [method],
            "draws": draws,
            "r_hat": r_hat,
            "ess_bulk": ess_bulk,
            "divergences": divergences,
            "attempts": attempts,
            "passed": reason is None,
            "reason": pd.array([reason], dtype="str"),
        }
    )
