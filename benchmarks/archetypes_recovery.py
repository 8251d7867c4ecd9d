"""Recovery of simulated mixtures, and how often the 80% intervals hold the truth.

No constant or rule of the methods was chosen on these seeds.
"""

import numpy as np
import pandas as pd

from hustings import fit_archetypes
from hustings.archetypes import simulate_mixtures
from hustings.archetypes.simulate import Mixtures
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
SPREADS = [(2.0,), (1.0,), (0.5,)]
PARTIES, VOTE_NOISE = 5, 0.03


def covers(table: pd.DataFrame, name: str, truth: pd.DataFrame | pd.Series) -> float:
    known = truth.to_numpy().ravel()
    return ((table[f"{name}_lower"] <= known) & (known <= table[f"{name}_upper"])).mean()


def width(table: pd.DataFrame, name: str) -> float:
    """As a fraction. Profiles are in per cent."""
    whole = 100 if name == "value" else 1
    return (table[f"{name}_upper"] - table[f"{name}_lower"]).mean() / whole


def dirichlet(k: int, variables: int, concentration: float, noise: float, seed: int) -> Mixtures:
    return simulate_mixtures(500, k, variables, concentration=concentration, noise=noise, seed=seed)


def logit_normal(spread: float, seed: int) -> Mixtures:
    """Weights that thin out faster than a Dirichlet's. A low `spread` gives no pure areas."""
    profiles, rng = simulate_mixtures(seed=seed).profiles, np.random.default_rng(seed + 1000)
    odds = pd.DataFrame(rng.lognormal(0, spread, (500, len(profiles))), columns=profiles.index)
    weights = odds.div(odds.sum(axis=1), axis=0)
    census = weights @ profiles + rng.normal(0, 2, (500, profiles.shape[1]))
    return Mixtures(census.clip(0, 100), weights, profiles)


def trial(truth: Mixtures, seed: int) -> pd.Series:
    k = len(truth.profiles)
    fit, post = (
        fit_archetypes(truth.census, k, method, resamples=50) for method in ("simplex", "nmf")
    )
    known, intervals = truth.numbered_like(fit.profiles), fit.intervals()
    spread = truth.census.std().to_numpy()
    informed = unmix(truth.census.to_numpy() / spread, known.profiles.to_numpy() / spread)
    rng = np.random.default_rng(seed)
    votes = pd.DataFrame(rng.dirichlet(np.full(PARTIES, 4), k), known.profiles.index)
    results = (known.weights @ votes + rng.normal(0, VOTE_NOISE, (500, PARTIES))).clip(lower=0)
    results = results.div(results.sum(axis=1), axis=0)
    errors = {
        "simplex": fit.weights - known.weights,
        "nmf": post.weights - truth.numbered_like(post.profiles).weights,
        "true profiles": informed - known.weights,
    }
    bounded = {
        "weights": (intervals.weights, "weight", known.weights),
        "profiles": (intervals.profiles, "value", known.profiles),
        "shares": (intervals.shares, "share", known.weights.mean()),
        "votes": (fit.votes(results).summary, "share", votes),
    }
    return 100 * pd.Series(
        {("error", name): gap.abs().mean(axis=None) for name, gap in errors.items()}
        | {("coverage", name): covers(*each) for name, each in bounded.items()}
        | {("width", name): width(*each[:2]) for name, each in bounded.items()}
        | {("elbow", "right"): np.mean(fit_archetypes(truth.census).k == k)}
    )


def main() -> None:
    print("Errors and widths in points; coverage (target 80) and right elbows in per cent")
    for simulate, cases, names in [
        (dirichlet, CASES, ["k", "variables", "concentration", "noise"]),
        (logit_normal, SPREADS, ["logit-normal spread"]),
    ]:
        rows = [pd.DataFrame(trial(simulate(*c, s), s) for s in SEEDS).mean() for c in cases]
        table = pd.DataFrame(rows, pd.MultiIndex.from_tuples(cases, names=names))
        print(table.round(1).to_string(), "Mean", table.mean().round(1).to_string(), sep="\n")


if __name__ == "__main__":
    main()
