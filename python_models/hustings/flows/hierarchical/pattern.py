"""The national pattern of flows: an average of the hypotheses, weighted by their evidence."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.core.raking import rake
from hustings.flows.hierarchical.hypotheses import CONSTANCY, Hypothesis
from hustings.flows.hierarchical.laplace import NEGLIGIBLE, find_modes
from hustings.flows.hierarchical.margins import Margins
from hustings.flows.hierarchical.prior import Normal
from hustings.flows.hierarchical.regression import Regression


@dataclass(frozen=True)
class Pattern:
    log_odds: Normal  # among individuals
    constancy: float  # the probability that one matrix holds everywhere
    exaggeration: float
    remaining_step: float  # from the estimate to the mode, in posterior standard deviations


def fit_pattern(regression: Regression, allowed: Flags, hypotheses: list[Hypothesis]) -> Pattern:
    modes = find_modes(regression, allowed, hypotheses)
    best = max(mode.log_evidence for mode in modes)
    modes = [mode for mode in modes if mode.log_evidence >= best - NEGLIGIBLE]
    weights = softmax([mode.log_evidence for mode in modes])

    means = np.array([mode.individuals.mean.ravel() for mode in modes])
    mean = weights @ means
    covariance = ((means - mean).T * weights) @ (means - mean)
    for weight, mode in zip(weights, modes, strict=True):
        covariance += weight * mode.individuals.covariance
    return Pattern(
        Normal(mean.reshape(allowed.shape), covariance),
        constancy=weights @ [mode.hypothesis.bias is CONSTANCY for mode in modes],
        exaggeration=weights @ [mode.hypothesis.bias.exaggeration for mode in modes],
        remaining_step=max(mode.remaining for mode in modes),
    )


def national_flows(results: Margins, pattern: Pattern) -> Floats:
    """The pattern as each origin's shares, in one table with the national totals."""
    odds = np.exp(pattern.log_odds.mean) * results.allowed
    table = rake(odds, results.origins.shares, results.destinations.shares, tolerance=1e-4)
    return as_shares(table)
