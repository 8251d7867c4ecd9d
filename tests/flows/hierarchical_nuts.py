"""The hierarchical model's density, sampled exactly, beside its Laplace approximation."""

import numpy as np
from nutpie import sample
from nutpie.compiled_pyfunc import from_pyfunc

from hustings.core.raking import rake
from hustings.flows.hierarchical import Settings
from hustings.flows.hierarchical.pattern import build_density, find_mode
from hustings.flows.hierarchical.results import arrange


def laplace_and_nuts(problem, draws):
    """Each method's draws of the national table, before the correction that both would get."""
    results, _ = arrange(problem)
    density, _ = build_density(results, Settings())
    mode, normal, *_ = find_mode(density)

    def log_density(standard):
        value, gradient = density(mode + normal.colour(standard))
        return value, normal.pull_back(gradient)

    def tables(standard_draws):
        vectors = (mode + normal.colour(standard) for standard in standard_draws)
        odds = np.exp([density.prior.unpack(vector).pattern for vector in vectors])
        return rake(odds, results.before.sum(axis=0), results.after.sum(axis=0))

    model = from_pyfunc(
        len(mode),
        lambda: log_density,
        lambda *_: lambda standard: {"standard": standard.copy()},
        [np.dtype(float)],
        [mode.shape],
        ["standard"],
        make_initial_point_fn=lambda _: np.zeros_like(mode),
    )
    trace = sample(model, chains=1, tune=150, draws=draws, seed=0, progress_bar=False)
    approximate = np.random.default_rng(0).normal(size=(2000, len(mode)))
    return tables(approximate), tables(trace.posterior["standard"].to_numpy()[0])
