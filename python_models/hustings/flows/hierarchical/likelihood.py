"""The likelihood of each area's later result, given how its voters move.

Voters who choose independently give the later votes a covariance V, which depends on individual
behaviour alone: the more loyal they are, the smaller it is. An unexplained pull on each
destination, of variance S, adds V S V. Tails are Student's, so a freak area counts for little.
"""

from functools import cached_property

import numpy as np

from hustings.core.arrays import Floats
from hustings.flows.hierarchical.parameters import Parameters
from hustings.flows.hierarchical.results import Results
from hustings.flows.hierarchical.transitions import Transitions

_TAILS = 10.0  # degrees of freedom
_ROUNDING_VARIANCE = 0.2  # votes are whole numbers, so no result is certain to less than this,
_FINEST_SHARE = 5e-4  # nor to less than this part of an area's voters
_LARGEST_LOG_EFFECT, _LARGEST_LOG_DISPERSION = 2, 15  # keep a wild trial step finite


class Likelihood:
    """Its value and gradients at one point.

    In large areas the noise is not that of individuals, and its shape would mislead. There V
    stays at `reference`, and says nothing about the flows. `freedom` is the part of each area
    that is left to measure noise once its group's own pull is fitted.
    """

    def __init__(
        self,
        results: Results,
        transitions: Transitions,
        parameters: Parameters,
        reference: Floats,
        freedom: Floats,
    ) -> None:
        self.transitions, self._results, self._freedom = transitions, results, freedom
        self._effects = np.exp(2 * np.minimum(parameters.log_area_effects, _LARGEST_LOG_EFFECT))
        self._dispersion = np.exp(np.minimum(parameters.log_dispersion, _LARGEST_LOG_DISPERSION))
        self._sampling = reference + results.smallness * (transitions.covariance - reference)
        self._noise = self._dispersion * self._sampling
        self._noise += (self._sampling * self._effects) @ self._sampling

        # Residuals sum to zero, so variance along the total only keeps the matrix invertible.
        voters = results.voters[:, None, None]
        floor = (_ROUNDING_VARIANCE + (_FINEST_SHARE * voters) ** 2) * np.eye(len(self._effects))
        self._whitener = _inverse_of_lower(np.linalg.cholesky(self._noise + voters + floor))
        self._whitened = np.einsum("ade,ae->ad", self._whitener, results.after - transitions.after)
        self._distance = np.einsum("ad,ad->a", self._whitened, self._whitened)
        self._tails = _TAILS + results.stood_after.sum(axis=1) - 1

    @property
    def log_density(self) -> float:
        sharpness = self._freedom @ np.log(np.einsum("add->ad", self._whitener))
        return sharpness.sum() - self._tails @ np.log1p(self._distance / _TAILS) / 2

    @property
    def by_log_odds(self) -> Floats:
        """The gradient: areas x origins x destinations."""
        return self.transitions.chain(self._by_mean[:, None] + self._by_flow_through_noise)

    @property
    def by_log_odds_through_noise(self) -> Floats:
        """The part of that gradient which comes from the covariance."""
        return self.transitions.chain(self._by_flow_through_noise)

    @property
    def by_noise_parameters(self) -> Floats:
        """Each area's gradient by the log area effects, then the log dispersion."""
        by_effects = 2 * self._effects * np.einsum("ade,ade->ae", self._sampling, self._product)
        return np.column_stack([by_effects, self._dispersion * np.einsum("add->a", self._product)])

    @property
    def information_roots(self) -> Floats:
        """For each area, R such that R R' is the Fisher information about its mean."""
        return self._whitener.mT * np.sqrt(self._tails / (self._tails + 2))[:, None, None]

    @property
    def unexplained(self) -> float:
        """The typical share by which an area departs from the model, beyond sampling noise."""
        voters = self._results.voters
        excess = np.einsum("add->ad", self._noise - self._sampling).mean(axis=1)
        return float(np.sqrt(max(np.average(excess / voters**2, weights=voters), 0)))

    @cached_property
    def _scaled(self) -> Floats:
        return np.einsum("ade,ad->ae", self._whitener, self._whitened)

    @cached_property
    def _by_mean(self) -> Floats:
        return self._scaled * (self._tails / (_TAILS + self._distance))[:, None]

    @cached_property
    def _by_noise(self) -> Floats:
        precision = self._whitener.mT @ (self._whitener * self._freedom[:, None, None])
        return (self._by_mean[:, :, None] * self._scaled[:, None] - precision) / 2

    @cached_property
    def _product(self) -> Floats:
        return self._by_noise @ self._sampling

    @cached_property
    def _by_flow_through_noise(self) -> Floats:
        through_effects = self._product * self._effects
        by_sampling = self._dispersion * self._by_noise + through_effects + through_effects.mT
        by_sampling *= self._results.smallness
        diagonal = np.einsum("add->ad", by_sampling)
        return diagonal[:, None] - 2 * self.transitions.shares @ by_sampling


def _inverse_of_lower(lower: Floats) -> Floats:
    """Forward substitution across all areas at once, which beats a LAPACK call for each."""
    by_area_last = np.ascontiguousarray(np.moveaxis(lower, 0, -1))
    inverse = np.zeros_like(by_area_last)
    for row, entries in enumerate(by_area_last):
        inverse[row, :row] = -np.einsum("ka,kca->ca", entries[:row], inverse[:row, :row])
        inverse[row, row] = 1
        inverse[row] /= entries[row]
    return np.ascontiguousarray(np.moveaxis(inverse, -1, 0))
