"""How often the baseline and latent intervals hold the truth, in simulations from each model."""

from dataclasses import replace

import numpy as np
from scipy.stats import beta

from hustings.core.cache import run_all
from hustings.core.intervals import summarise
from hustings.flows import FlowPrior
from hustings.flows.framing import frame_problem
from hustings.flows.linear.fit import fit_linear
from hustings.flows.simulate import simulate_linear
from tests.flows.reference import OPTIONS

SIMULATIONS, WARDS, DRAWS = 200, 257, 1000


def simulate_and_fit(is_latent: bool, seed: int) -> tuple[float, float]:
    """The coverage and mean width of the 80% intervals, with every parameter from its prior."""
    prior, new_party = FlowPrior(), "Ref" if is_latent else None
    noise = abs(np.random.default_rng([1, seed]).normal(0, prior.noise))
    truth = simulate_linear(WARDS, OPTIONS, seed, noise, new_party)
    _, problem = frame_problem(
        truth.before, truth.after, groups=None, non_voter="DNV", new_party=new_party
    )
    # `fit_flows` would refuse a negative share, which these models can give.
    problem = replace(problem, after=truth.unbounded_after)
    shares = fit_linear(problem, prior, seed, DRAWS, is_latent, is_exact=True).shares
    _, lower, upper = summarise(np.concatenate(shares), "share").values()
    true = truth.flows.to_numpy().ravel()
    return np.mean((lower <= true) & (true <= upper)), np.mean(upper - lower)


def main() -> None:
    rows = FlowPrior().concentrations(OPTIONS, OPTIONS, "DNV")
    low, high = beta(rows, rows.sum(axis=1, keepdims=True) - rows).interval(0.8)
    for model in ("baseline", "latent"):
        jobs = [(model == "latent", seed) for seed in range(SIMULATIONS)]
        coverage, width = np.mean(run_all(simulate_and_fit, jobs), axis=0)
        print(
            f"{model}: {coverage:.1%} of true cells inside (target 76% to 84%); mean width "
            f"{width:.3f}, against the prior's {np.mean(high - low):.3f}"
        )


if __name__ == "__main__":
    main()
