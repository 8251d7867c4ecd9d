"""Unmixing against general solvers called per area, and a whole fit on 200,000 areas."""

import time
from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize, nnls

from benchmarks._memory import peak_gigabytes
from hustings import fit_archetypes
from hustings.archetypes import simulate_mixtures
from hustings.archetypes.unmixing import unmix
from hustings.core.arrays import Floats

AREAS, K, VARIABLES = 200_000, 5, 33
PEER_AREAS = 2_000
SUM_WEIGHT = 1e5  # how hard NNLS is pressed to make the weights sum to one


def by_slsqp(areas: Floats, profiles: Floats) -> Floats:
    """The general constrained solver, given exact gradients."""

    def loss(weights: Floats, area: Floats) -> tuple[float, Floats]:
        residual = weights @ profiles - area
        return float(residual @ residual), 2 * profiles @ residual

    total = {"type": "eq", "fun": lambda w: w.sum() - 1, "jac": lambda w: np.ones(K)}
    settings = {"jac": True, "bounds": [(0, 1)] * K, "constraints": total, "tol": 1e-10}
    return np.array([minimize(loss, np.full(K, 1 / K), (area,), **settings).x for area in areas])


def by_nnls(areas: Floats, profiles: Floats) -> Floats:
    """The usual shortcut: the sum becomes one more, heavily weighted, variable."""
    design = np.vstack([profiles.T, np.full(K, SUM_WEIGHT)])
    targets = np.column_stack([areas, np.full(len(areas), SUM_WEIGHT)])
    return np.array([nnls(design, target)[0] for target in targets])


def per_area(
    solver: Callable[[Floats, Floats], Floats], areas: Floats, profiles: Floats
) -> tuple[float, Floats]:
    solver(areas[:10], profiles)
    started = time.process_time()
    weights = solver(areas, profiles)
    return 1e6 * (time.process_time() - started) / len(areas), weights


def main() -> None:
    truth = simulate_mixtures(AREAS, K, VARIABLES)
    for method in ("simplex", "nmf"):
        started = time.process_time()
        weights = fit_archetypes(truth.census, method=method).weights
        seconds = time.process_time() - started
        print(f"{method}: sweep and fit of {weights.shape}, {seconds:.1f} CPU s (target 30)")
    print(f"Peak memory of the whole process: {peak_gigabytes():.2f} GB (target 2)")

    areas, profiles = np.ascontiguousarray(truth.census) / 100, truth.profiles.to_numpy() / 100
    ours, weights = per_area(unmix, areas, profiles)
    print(f"Unmixing: {ours:.2f} microseconds an area")
    for name, solver in (("SLSQP", by_slsqp), ("NNLS", by_nnls)):
        theirs, others = per_area(solver, areas[:PEER_AREAS], profiles)
        gap = np.abs(others - weights[:PEER_AREAS]).max()
        print(f"  {theirs / ours:,.0f}x faster than {name} (target 20x); weights within {gap:.0e}")


if __name__ == "__main__":
    main()
