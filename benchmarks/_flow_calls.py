"""Calls of `fit_flows` that the released code can make too. Each job is a call's keywords."""

import time
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from hustings import fit_flows


def voter_draws(jobs: Sequence[dict[str, Any]], cells: Sequence[pd.DataFrame]) -> list[np.ndarray]:
    """For each job: draws x the rows x the columns of its table in `cells`."""
    found = []
    for job, table in zip(jobs, cells, strict=True):
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            draws = fit_flows(**job).draws
        rows, columns = (pd.Index(draws[side].unique()) for side in ("origin", "destination"))
        voters = draws["voters"].to_numpy().reshape(-1, len(rows), len(columns))
        found.append(
            voters[:, rows.get_indexer(table.index)][..., columns.get_indexer(table.columns)]
        )
    return found


def seconds_each(jobs: Sequence[dict[str, Any]], repeats: int) -> float:
    """CPU time for a fit and its intervals, without imports: the best of some passes."""
    passes = []
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for _ in range(repeats):
            started = time.process_time()
            for job in jobs:
                fit_flows(**job).matrix  # noqa: B018
            passes.append((time.process_time() - started) / len(jobs))
    return min(passes)
