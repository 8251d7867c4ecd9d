"""The posterior density of the pattern of flows that areas show.

A voter of origin o in area a, of group g, picks destination d with log odds

    pattern[o, d] + group_patterns[g, o, d]
        + context * (make_up[a] @ pattern)[d] + (features[a] @ slopes)[d]
"""

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.flows.hierarchical.arrow import ArrowNormal, group_products
from hustings.flows.hierarchical.context import features, make_up
from hustings.flows.hierarchical.likelihood import Likelihood
from hustings.flows.hierarchical.parameters import Parameters, Prior
from hustings.flows.hierarchical.results import Results
from hustings.flows.hierarchical.settings import Settings
from hustings.flows.hierarchical.transitions import Transitions, barriers

_MOST_EFFECTIVE_AREAS = 1000
_FAINT_VARIATION = 0.015  # in root shares: about what people moving house would cause
_NEGLIGIBLE_SHARE = 0.004


class Density:
    """`results` lists its areas by group. Those from `starts[-1]` on are in no fitted group."""

    def __init__(self, results: Results, starts: Integers, settings: Settings) -> None:
        self._results, self._starts, self._group_sizes = results, starts, np.diff(starts)
        self._make_up, self._context = make_up(results), settings.context
        slope_spread = results.by_area_size(settings.slope_spread, settings.large_slope_spread)
        self._features = features(results, self._make_up, slope_spread)
        self._barriers = barriers(results.stood_after, results.allowed)
        self._power = _weight_of_evidence(results)
        # A group's own pull uses up one of its areas, as in restricted maximum likelihood.
        self._freedom = np.ones(len(results.after))
        self._freedom[: starts[-1]] -= np.repeat(1 / self._group_sizes, self._group_sizes)

        self.prior = Prior(results, self._features.shape[1], len(starts) - 1, self._power, settings)
        self._reference = self._transitions(self.prior.unpack(self.prior.centre)).covariance

    def __call__(self, vector: Floats) -> tuple[float, Floats]:
        """The log density, up to a constant, and its gradient."""
        parameters = self.prior.unpack(vector)
        likelihood = self._likelihood(parameters)
        by_cell = likelihood.by_log_odds
        by_pull = np.einsum("aod->ad", by_cell)
        by_make_up = self._make_up.T @ by_pull
        parts = [
            by_cell.sum(axis=0) + parameters.context * by_make_up,
            self._features.T @ by_pull,
            np.sum(by_make_up * parameters.pattern),
            likelihood.by_noise_parameters.sum(axis=0),
            np.add.reduceat(by_cell[: self._starts[-1]], self._starts[:-1]),
        ]
        log_prior, gradient = self.prior(vector)
        gradient += self._power * np.concatenate([np.ravel(part) for part in parts])
        return log_prior + self._power * likelihood.log_density, gradient

    def settle(self, rough: Floats) -> float:
        """Fix what a rough fit is needed for, and return the confounding, from 0 to 1.

        Areas that differ in no unexplained way are unlikely to differ in one that mimics loyalty.
        """
        likelihood = self._likelihood(self.prior.unpack(rough))
        confounding = 1 - 1 / (1 + (likelihood.unexplained / _NEGLIGIBLE_SHARE) ** 4)
        self.prior.unpack(self.prior.centre).context[:] = confounding * self._context
        self._reference = likelihood.transitions.covariance
        return confounding

    def curvature(self, vector: Floats, *, near_mode: bool = True) -> ArrowNormal:
        """The normal approximation at a point, from the prior and the Fisher information."""
        parameters = self.prior.unpack(vector)
        likelihood = self._likelihood(parameters)
        transitions, roots = likelihood.transitions, likelihood.information_roots
        by_cell = transitions.by_cell()
        by_pull = [
            by_cell + parameters.context * transitions.by_slope(self._make_up),
            transitions.by_slope(self._features),
            (self._make_up @ parameters.pattern)[:, None] @ transitions.covariance,
        ]
        by_mean = np.concatenate(by_pull, axis=1)
        areas, of_mean, destinations = by_mean.shape
        cells, shared = parameters.pattern.size, self.prior.shared_count

        # Each area has a row for each destination's mean, and one for its covariance.
        rows, own_rows = (np.zeros((areas, destinations + 1, size)) for size in (shared, cells))
        rows[:, :-1, :of_mean] = (by_mean @ roots).mT
        own_rows[:, :-1] = (by_cell @ roots).mT
        precision = self.prior.shared_precision(vector)
        if near_mode:  # only there do the covariance's scores estimate its information
            own_rows[:, -1] = likelihood.by_log_odds_through_noise.reshape(areas, cells)
            rows[:, -1, :cells] = own_rows[:, -1]
            rows[:, -1, of_mean:] = likelihood.by_noise_parameters
        else:
            precision[of_mean:, of_mean:] += self._power * areas * np.eye(shared - of_mean)

        stacked, own_stacked = rows.reshape(-1, shared), own_rows.reshape(-1, cells)
        starts = self._starts * (destinations + 1)
        own = group_products(own_stacked, own_stacked, starts)
        return ArrowNormal(
            self._power * (stacked.T @ stacked) + precision,
            self._power * own + self.prior.group_precision,
            self._power * group_products(own_stacked, stacked, starts),
        )

    def _transitions(self, parameters: Parameters) -> Transitions:
        pull = parameters.context * self._make_up @ parameters.pattern
        pull += self._features @ parameters.slopes
        log_odds = self._barriers + parameters.pattern + pull[:, None]
        log_odds[: self._starts[-1]] += parameters.group_patterns.repeat(self._group_sizes, axis=0)
        return Transitions(self._results.before, log_odds)

    def _likelihood(self, parameters: Parameters) -> Likelihood:
        transitions = self._transitions(parameters)
        return Likelihood(self._results, transitions, parameters, self._reference, self._freedom)


def _weight_of_evidence(results: Results) -> float:
    """The power to which the likelihood is raised, because the model is never exactly right.

    Evidence must not grow without limit with the number of areas, nor rest on faint differences
    between their earlier results.
    """
    variation = np.sqrt(results.before / results.voters[:, None]).var(axis=0).mean()
    clarity = max(variation / (variation + _FAINT_VARIATION**2), 1e-4)
    return clarity / (1 + len(results.after) / _MOST_EFFECTIVE_AREAS)
