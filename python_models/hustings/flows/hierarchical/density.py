"""The posterior density of the pattern of flows that areas show.

A voter of origin o in area a picks destination d with log odds

    pattern[o, d] + group[o, d] + context * (make_up[a] @ pattern)[d] + features[a] @ slopes[:, d]

The later votes then have a mean, and a covariance V that depends on individual behaviour alone.
An unexplained pull on each destination, of variance S, adds V S V. The likelihood is Student's t.
"""

from typing import NamedTuple

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.flows.hierarchical.arrow import ArrowNormal, group_products
from hustings.flows.hierarchical.context import features, make_up
from hustings.flows.hierarchical.prior import prior_pattern
from hustings.flows.hierarchical.results import Results
from hustings.flows.hierarchical.settings import Settings
from hustings.flows.hierarchical.transitions import Transitions, barriers

GROUP_CELL_SPREAD = 0.3
_GROUP_PULL_SPREAD = 0.5
_LEVEL_SPREAD = 3.0  # a destination's overall pull is left to the data
_AREA_EFFECT_SPREADS = 1.0, 0.3  # of its logarithm: common to all destinations, and each one's own
_UNKNOWN_DISPERSION_SPREAD = 3.0
_ROUNDING_VARIANCE = 0.2  # votes are whole numbers, so no outcome is certain to less than this
_FINEST_SHARE = 5e-4  # nor to less than this part of an area's voters


class Parameters(NamedTuple):
    """Views of the parameter vector. All but the last are shared by every area."""

    pattern: Floats  # origins x destinations
    slopes: Floats  # features x destinations
    context: Floats  # one number
    log_area_effects: Floats  # destinations
    log_dispersion: Floats  # one number: how far noise exceeds that of independent voters
    group_patterns: Floats  # groups x origins x destinations


class _Likelihood(NamedTuple):
    transitions: Transitions
    precision: Floats  # areas x destinations x destinations
    log_density: float
    by_log_odds: Floats  # the gradient, by area
    by_log_odds_through_noise: Floats  # the part of it that comes from the covariance
    by_noise: Floats  # by area, for the area effects and the dispersion
    overdispersion: Floats  # areas x destinations: variance beyond that of independent voters


class Density:
    """`results` lists its areas by group. Those from `starts[-1]` on are in no fitted group."""

    def __init__(self, results: Results, starts: Integers, settings: Settings) -> None:
        self.results, self.starts, self.settings = results, starts, settings
        self.make_up = make_up(results)
        self.features = features(results, self.make_up, settings.slope_spread)
        self.barriers = barriers(results.stood_after, results.allowed)
        self.choices = results.stood_after.sum(axis=1) - 1
        # The model is never exactly right, so evidence must not grow without limit.
        self.power = 1 / (1 + len(results.after) / settings.saturation)
        # A group's own pull uses up one of its areas, as in restricted maximum likelihood.
        self.group_sizes = np.diff(starts)
        self.freedom = np.ones(len(results.after))
        self.freedom[: starts[-1]] -= np.repeat(1 / self.group_sizes, self.group_sizes)
        self._set_prior()

    def _set_prior(self) -> None:
        settings = self.settings
        pattern, self.pattern_covariance = prior_pattern(self.results, settings)
        origins, destinations = pattern.shape
        centre = Parameters(
            pattern,
            np.zeros((self.features.shape[1], destinations)),
            np.array([settings.context]),
            np.full(destinations, np.log(settings.area_effect)),
            np.zeros(1),
            np.zeros((len(self.group_sizes), origins, destinations)),
        )
        self._shapes = [part.shape for part in centre]
        ends = np.cumsum([part.size for part in centre])
        self._parts = [slice(end - part.size, end) for end, part in zip(ends, centre, strict=True)]
        self._shared = ends[-2]
        self.centre = np.concatenate([part.ravel() for part in centre])

        same_destination = np.kron(np.ones((origins, origins)), np.eye(destinations))
        common, own = _AREA_EFFECT_SPREADS
        covariances = [
            self.pattern_covariance + _LEVEL_SPREAD**2 * same_destination,
            np.eye(centre.slopes.size),
            np.array([[settings.context_spread**2]]),
            common**2 + own**2 * np.eye(destinations),
        ]
        self._prior_precision = np.zeros((self._shared, self._shared))
        for part, covariance in zip(self._parts, covariances, strict=False):
            self._prior_precision[part, part] = np.linalg.inv(covariance)
        self._group_precision = self.power * np.linalg.inv(
            GROUP_CELL_SPREAD**2 * np.eye(pattern.size) + _GROUP_PULL_SPREAD**2 * same_destination
        )
        self._dispersion_spread = (
            settings.dispersion_spread if self.results.is_counts else _UNKNOWN_DISPERSION_SPREAD
        )

    def unpack(self, vector: Floats) -> Parameters:
        parts = zip(self._parts, self._shapes, strict=True)
        return Parameters(*(vector[part].reshape(shape) for part, shape in parts))

    def __call__(self, vector: Floats) -> tuple[float, Floats]:
        """The log density, up to a constant, and its gradient."""
        parameters = self.unpack(vector)
        likelihood = self._likelihood(parameters)
        by_cell = likelihood.by_log_odds
        by_pull = np.einsum("aod->ad", by_cell)
        by_make_up = self.make_up.T @ by_pull
        parts = [
            by_cell.sum(axis=0) + parameters.context * by_make_up,
            self.features.T @ by_pull,
            np.sum(by_make_up * parameters.pattern),
            likelihood.by_noise.sum(axis=0),
            np.add.reduceat(by_cell[: self.starts[-1]], self.starts[:-1]),
        ]
        gradient = self.power * np.concatenate([np.ravel(part) for part in parts])

        offset = vector - self.centre
        shared, groups = offset[: self._shared], offset[self._shared :]
        groups = groups.reshape(-1, parameters.pattern.size) @ self._group_precision
        restoring = np.concatenate([self._prior_precision @ shared, groups.ravel()])
        gradient -= restoring
        # A Cauchy prior: counts that are far too smooth or too rough discredit the dispersion,
        # not the pattern.
        log_dispersion = parameters.log_dispersion[0]
        gradient[self._shared - 1] -= log_dispersion * self._dispersion_precision(log_dispersion)
        log_prior = -offset @ restoring / 2 - np.log(self._dispersion_spread**2 + log_dispersion**2)
        return self.power * likelihood.log_density + log_prior, gradient

    def _dispersion_precision(self, log_dispersion: float) -> float:
        return 2 / (self._dispersion_spread**2 + log_dispersion**2)

    def _likelihood(self, parameters: Parameters) -> _Likelihood:
        pull = parameters.context * self.make_up @ parameters.pattern
        pull += self.features @ parameters.slopes
        log_odds = self.barriers + parameters.pattern + pull[:, None]
        log_odds[: self.starts[-1]] += parameters.group_patterns.repeat(self.group_sizes, axis=0)
        transitions = Transitions(self.results.before, log_odds)

        effects = np.exp(2 * np.minimum(parameters.log_area_effects, 2))
        dispersion = np.exp(np.minimum(parameters.log_dispersion, 15))
        sampling = transitions.covariance
        noise = dispersion * sampling + (sampling * effects) @ sampling
        overdispersion = np.einsum("add->ad", noise) - np.einsum("add->ad", sampling)
        # Residuals sum to zero, so variance along the total only keeps the matrix invertible.
        voters = self.results.voters[:, None, None]
        noise += voters + (_ROUNDING_VARIANCE + (_FINEST_SHARE * voters) ** 2) * np.eye(
            len(effects)
        )
        precision = np.linalg.inv(noise)
        residuals = self.results.after - transitions.after
        scaled = np.einsum("ade,ae->ad", precision, residuals)
        tails = self.settings.tail_weight
        distance = np.abs(np.einsum("ad,ad->a", scaled, residuals))
        log_density = -self.freedom @ np.linalg.slogdet(noise)[1] / 2
        log_density -= (tails + self.choices) @ np.log1p(distance / tails) / 2

        by_mean = scaled * ((tails + self.choices) / (tails + distance))[:, None]
        by_noise = by_mean[:, :, None] * scaled[:, None] - self.freedom[:, None, None] * precision
        product = by_noise @ sampling / 2
        by_sampling = dispersion * by_noise / 2 + product * effects + (product * effects).mT
        through_noise = transitions.chain(
            np.einsum("add->ad", by_sampling)[:, None] - 2 * transitions.shares @ by_sampling
        )
        by_effects = 2 * effects * np.einsum("ade,ade->ae", sampling, product)
        return _Likelihood(
            transitions,
            precision,
            log_density,
            transitions.chain(np.broadcast_to(by_mean[:, None], log_odds.shape)) + through_noise,
            through_noise,
            np.column_stack([by_effects, dispersion * np.einsum("add->a", product)]),
            overdispersion,
        )

    def unexplained(self, vector: Floats) -> float:
        """The typical share by which an area departs from the model, beyond sampling noise."""
        variances = self._likelihood(self.unpack(vector)).overdispersion
        shares = variances.mean(axis=1) / self.results.voters**2
        return float(np.sqrt(max(np.average(shares, weights=self.results.voters), 0)))

    def curvature(self, vector: Floats, *, of_noise: bool = True) -> ArrowNormal:
        """The normal approximation at a point, from the prior and the Fisher information.

        The covariance's information is estimated from its scores, which holds only near the mode.
        """
        parameters = self.unpack(vector)
        likelihood = self._likelihood(parameters)
        transitions, cells = likelihood.transitions, parameters.pattern.size
        areas, destinations = self.results.after.shape
        by_cell = transitions.by_cell()
        by_mean = np.concatenate(
            [
                by_cell + parameters.context * transitions.by_slope(self.make_up),
                transitions.by_slope(self.features),
                (self.make_up @ parameters.pattern)[:, None] @ transitions.covariance,
            ],
            axis=1,
        )
        variances, axes = np.linalg.eigh((likelihood.precision + likelihood.precision.mT) / 2)
        tails = self.settings.tail_weight + self.choices
        efficiency = self.power * tails / (tails + 2)
        roots = axes * np.sqrt(np.maximum(variances, 0) * efficiency[:, None])[:, None]

        # One row for each destination's mean, and a last row for the covariance's score.
        scores = np.zeros((areas, destinations + 1, self._shared))
        scores[:, :-1, : by_mean.shape[1]] = (by_mean @ roots).mT
        own_scores = np.zeros((areas, destinations + 1, cells))
        own_scores[:, :-1] = (by_cell @ roots).mT
        prior_precision = self._prior_precision.copy()
        prior_precision[-1, -1] = self._dispersion_precision(parameters.log_dispersion[0])
        if of_noise:
            through_noise = likelihood.by_log_odds_through_noise.reshape(areas, cells)
            scores[:, -1, :cells] = own_scores[:, -1] = np.sqrt(self.power) * through_noise
            scores[:, -1, by_mean.shape[1] :] = np.sqrt(self.power) * likelihood.by_noise
        else:
            noise = np.arange(by_mean.shape[1], self._shared)
            prior_precision[noise, noise] += self.power * areas

        rows, own_rows = scores.reshape(-1, self._shared), own_scores.reshape(-1, cells)
        starts = self.starts * (destinations + 1)
        return ArrowNormal(
            rows.T @ rows + prior_precision,
            group_products(own_rows, own_rows, starts) + self._group_precision,
            group_products(own_rows, rows, starts),
        )
