"""Recovery of simulated mixtures, and how often the 80% intervals hold the truth.

No constant or rule of the methods was chosen on these seeds.
"""

import numpy as np
import pandas as pd

from hustings import fit_archetypes
from hustings.archetypes import simulate_mixtures
from hustings.archetypes.unmixing import unmix

SEEDS = range(200, 205)
CASES = [  # k, variables, concentration, noise in points
    (3, 12, 0.3, 5),
    (4, 20, 0.3, 1),
    (4, 20, 0.5, 2),
    (4, 20, 1.0, 1),
    (4, 20, 1.0, 5),
    (5, 30, 0.5, 6),
    (4, 20, 3.0, 2),
]
PARTIES, VOTE_NOISE = 5, 0.03


def covers(table: pd.DataFrame, name: str, truth: pd.DataFrame | pd.Series) -> float:
    known = truth.to_numpy().ravel()
    return ((table[f"{name}_lower"] <= known) & (known <= table[f"{name}_upper"])).mean()


def trial(k: int, variables: int, concentration: float, noise: float, seed: int) -> pd.Series:
    truth = simulate_mixtures(
        500, k, variables, concentration=concentration, noise=noise, seed=seed
    )
    fit, post = (
        fit_archetypes(truth.census, k, method, resamples=50) for method in ("simplex", "nmf")
    )
    known, intervals = truth.numbered_like(fit.profiles), fit.intervals()
    spread = truth.census.std().to_numpy()
    informed = unmix(truth.census.to_numpy() / spread, known.profiles.to_numpy() / spread)
    rng = np.random.default_rng(seed)
    votes = pd.DataFrame(rng.dirichlet(np.full(PARTIES, 4), k), known.profiles.index)
    results = (known.weights @ votes + rng.normal(0, VOTE_NOISE, (500, PARTIES))).clip(lower=0)
    errors = {
        "simplex": fit.weights - known.weights,
        "nmf": post.weights - truth.numbered_like(post.profiles).weights,
        "true profiles": informed - known.weights,
    }
    coverage = {
        "weights": covers(intervals.weights, "weight", known.weights),
        "profiles": covers(intervals.profiles, "value", known.profiles),
        "shares": covers(intervals.shares, "share", known.weights.mean()),
        "votes": covers(fit.votes(results).summary, "share", votes),
    }
    return 100 * pd.Series(
        {("error", name): gap.abs().mean(axis=None) for name, gap in errors.items()}
        | {("coverage", name): rate for name, rate in coverage.items()}
        | {("elbow", "right"): np.mean(fit_archetypes(truth.census).k == k)}
    )


def main() -> None:
    rows = [pd.DataFrame(trial(*case, seed) for seed in SEEDS).mean() for case in CASES]
    names = ["k", "variables", "concentration", "noise"]
    table = pd.DataFrame(rows, pd.MultiIndex.from_tuples(CASES, names=names))
    print("Mean error of a weight in points; coverage (target 80) and right elbows in per cent")
    print(
        table.round(1).to_string(),
        "Mean",
        table.mean().round(1).to_string(),
        sep="\n",
    )


if __name__ == "__main__":
    main()
