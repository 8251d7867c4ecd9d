"""Find the national pattern of flows, each group's departure from it, and their uncertainty."""

from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.flows.hierarchical.arrow import ArrowNormal
from hustings.flows.hierarchical.density import Density
from hustings.flows.hierarchical.results import Results, affordable_areas, spread_evenly
from hustings.flows.hierarchical.settings import Settings

_SMALLEST_GROUP = 3
_MOST_GROUP_WORK = 5e6  # groups x cells squared
_MOST_ROUNDS, _STEPS_PER_ROUND = 10, 30
_ROUGH_TOLERANCES, _CLOSE_ENOUGH = (1.0, 0.2), 0.1  # posterior standard deviations


@dataclass(frozen=True)
class Pattern:
    """Log odds by origin and destination. Terms for a whole row or column mean nothing."""

    mean: Floats  # origins x destinations
    covariance: Floats  # cells x cells
    prior_mean: Floats
    prior_covariance: Floats
    group_means: Floats  # groups x origins x destinations, to add to the mean
    confounding: float  # 0 if areas differ by chance and earlier votes alone, and up to 1
    remaining_step: float  # from the estimate to the mode, in posterior standard deviations


def fit_pattern(results: Results, settings: Settings) -> Pattern:
    """The Laplace approximation to the pattern that areas show."""
    density, fitted_groups = build_density(results, settings)
    mode, normal, confounding, remaining_step = find_mode(density)
    parameters = density.prior.unpack(mode)
    shape, cells = parameters.pattern.shape, parameters.pattern.size

    group_means = np.zeros((results.groups.max() + 1, *shape))
    group_means[fitted_groups] = parameters.group_patterns
    root = normal.shared_root[:cells]
    return Pattern(
        mean=parameters.pattern,
        covariance=root @ root.T,
        prior_mean=density.prior.unpack(density.prior.centre).pattern,
        prior_covariance=density.prior.pattern_covariance,
        group_means=group_means,
        confounding=confounding,
        remaining_step=remaining_step,
    )


def build_density(results: Results, settings: Settings) -> tuple[Density, Integers]:
    """The density, and the groups with enough areas to have a pattern of their own in it.

    Evidence saturates, so an even sample stands in for a very large number of areas.
    """
    sample = results.take(spread_evenly(len(results.after), affordable_areas(results.allowed)))
    sizes = np.bincount(sample.groups)
    largest = np.argsort(-sizes, kind="stable")[: int(_MOST_GROUP_WORK / results.allowed.size**2)]
    fitted = largest[(sizes[largest] >= _SMALLEST_GROUP) & (sizes[largest] < len(sample.after))]
    place = np.full(len(sizes), len(fitted))
    place[fitted] = np.arange(len(fitted))
    by_group = sample.take(np.argsort(place[sample.groups], kind="stable"))
    return Density(by_group, np.cumsum([0, *sizes[fitted]]), settings), fitted


def find_mode(density: Density) -> tuple[Floats, ArrowNormal, float, float]:
    """The mode, the curvature there, the confounding, and the step that was left untaken."""
    mode = density.prior.centre
    normal = density.curvature(mode, near_mode=False)
    for tolerance in _ROUGH_TOLERANCES:
        mode = _climb(density, mode, normal, tolerance)
        confounding = density.settle(mode)
        normal = density.curvature(mode)

    for _ in range(_MOST_ROUNDS):
        mode = _climb(density, mode, normal, _CLOSE_ENOUGH / 4)
        normal = density.curvature(mode)
        remaining_step = float(np.abs(normal.pull_back(density(mode)[1])).max())
        if remaining_step < _CLOSE_ENOUGH:
            break
    return mode, normal, confounding, remaining_step


def _climb(density: Density, start: Floats, normal: ArrowNormal, tolerance: float) -> Floats:
    """L-BFGS, in coordinates in which the posterior is nearly a standard normal."""
    from scipy.optimize import minimize

    def cost(standard: Floats) -> tuple[float, Floats]:
        log_density, gradient = density(start + normal.colour(standard))
        return -log_density, -normal.pull_back(gradient)

    options = {"gtol": tolerance, "ftol": 0, "maxiter": _STEPS_PER_ROUND}
    found = minimize(cost, np.zeros_like(start), jac=True, method="L-BFGS-B", options=options)
    return start + normal.colour(found.x)
