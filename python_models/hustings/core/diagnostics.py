"""The one shape in which every fit says whether it can be trusted."""

import math
from collections.abc import Mapping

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


def reason_from(checks: Mapping[str, bool]) -> str | None:
    """The faults whose checks did not hold. State what must hold, so that NaN fails it."""
    return "; ".join(fault for fault, holds in checks.items() if not holds) or None


def failure(table: pd.DataFrame) -> str | None:
    """Why these diagnostics withhold their fit, or None if they pass."""
    return None if table["passed"].all() else "; ".join(table["reason"].dropna())
