"""Predicts unseen areas: a trend, then what similar areas and the same group did beyond it.

Loyalty and context both predict an area, so this needs no estimate of which is which.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers, as_shares
from hustings.predictor.areas import Areas, Prediction, spread_evenly
from hustings.predictor.covariates import Scores
from hustings.predictor.intervals import ErrorModel
from hustings.predictor.kernel import KernelFeatures
from hustings.predictor.mixed import fit_mixed, group_effects
from hustings.predictor.trend import Trend
from hustings.predictor.variance import ErrorParts, VarianceComponents

HALF_WEIGHT_VOTERS = 100  # in an area this small, chance is about half of the variation
# What all groups have in common is learned from a sample this large, so that time is bounded.
MOST_GROUPS, MOST_AREAS = 500, 6000
CHUNK = 5_000  # areas at a time, which bounds memory
OUTLIER = 5.0  # root mean squares; a residual is winsorised there, so a freak moves no neighbour
LEAST_OF_TREND = 0.1  # the residuals' model is linear, and could take a share below zero
SMALLEST_SHARE = 0.005  # even a share expected at zero is in as much doubt as this one


class Predictor:
    """`Predictor(areas, after, ...)(other_areas, 0.8)` gives the other areas' later shares.

    `after` is areas x destinations. `same_party` and `allowed` are origins x destinations: which
    cells are one party's, and which may hold votes. Unless `is_counts`, areas count equally.
    """

    def __init__(
        self, areas: Areas, after: Floats, same_party: Flags, allowed: Flags, is_counts: bool
    ) -> None:
        self._same_party, self._is_counts = same_party, is_counts
        # The last group is empty, and stands for those that the fit never saw.
        self._group_sizes = np.append(np.bincount(areas.groups), 0)
        self._regions = areas.regions.max() + 1
        self._median_voters = float(np.median(areas.before.sum(axis=1)))
        voters, sample = self._voters(areas), _sample(areas, after)
        weights = voters / (voters + HALF_WEIGHT_VOTERS)
        weights /= weights.mean()
        self._scores = Scores(areas.take(sample))
        areas, after = self._prepared(areas), as_shares(after)

        sampled = areas.take(sample)
        self._trend = Trend.fit(sampled, after[sample], weights[sample], same_party, allowed)
        self._features = KernelFeatures(sampled, self._trend(sampled))
        sample = sample[np.argsort(sampled.groups, kind="stable")]
        self._fit_residuals(areas.take(sample), after[sample], weights[sample], voters[sample])

        self._effects = np.zeros((len(self._group_sizes), *self._group_precision.shape))
        self._group_x = np.zeros((len(self._group_sizes), len(self._fixed)))
        for rows in _whole_groups(areas.groups):
            self._fit_groups(areas.take(rows), after[rows], weights[rows])

    def __call__(self, areas: Areas, interval: float) -> Prediction:
        chunks = [
            self._predict(areas.take(slice(start, start + CHUNK)), interval)
            for start in range(0, len(areas.before), CHUNK)
        ]
        return Prediction(*np.concatenate(chunks, axis=1))

    def draws(self, areas: Areas, count: int, seed: int) -> Floats:
        """Draws x areas x destinations: the later shares of all these areas at once.

        So totals may be taken of each draw. Its mean is the prediction, but for chance.
        """
        mean, parts, terms = self._forecast(areas)
        errors = self._variances.draws(areas, parts, count, np.random.default_rng(seed))
        return _perturbed(mean, self._errors.spreads(*terms), errors)

    def _fit_residuals(self, areas: Areas, after: Floats, weights: Floats, voters: Floats) -> None:
        """A mixed model of each destination's Pearson residuals, and the errors that it leaves."""
        trend, starts = self._trend(areas), _starts(areas.groups)
        x, z = self._designs(areas, trend)
        scale, contested = _binomial_sd(trend), _contested(areas)
        residuals = (after - trend) / scale
        squares = (residuals**2 * contested).sum(axis=0) / np.maximum(contested.sum(axis=0), 1)
        self._limit = OUTLIER * np.sqrt(squares)
        winsorised = np.clip(residuals, -self._limit, self._limit)
        roots = np.sqrt(weights)[:, None]
        fits = [
            fit_mixed(x * root[:, None], z * root[:, None], y * root, starts, self._regions)
            for y, root in zip(winsorised.T, (roots * contested).T, strict=True)
        ]
        self._fixed = np.column_stack([fit.fixed for fit in fits])
        self._group_precision = np.array([fit.group_precision for fit in fits])
        group_x, sizes = _group_means(x, starts), np.diff(starts)
        unexplained = (winsorised - x @ self._fixed) * roots * contested
        is_linear = self._features.is_linear
        self._variances = VarianceComponents(
            fits, is_linear, group_x, unexplained, contested, starts
        )

        # The trend saw these areas. A residual over one less its leverage is a held-out error.
        inflation = 1 / max(1 - self._trend.mean_leverage, 0.01)
        left_out = np.column_stack([fit.loo_residuals for fit in fits]) / roots
        errors = (left_out + residuals - winsorised) * scale * inflation
        parts = self._variances.parts(
            areas, x, group_x.repeat(sizes, axis=0), sizes.repeat(sizes) - 1
        )
        terms = self._error_terms(areas, after - errors, voters, parts.variance)
        self._errors = ErrorModel(errors, *terms, contested)

    def _fit_groups(self, areas: Areas, after: Floats, weights: Floats) -> None:
        """Some whole groups' own effects, given what all groups have in common."""
        trend, starts = self._trend(areas), _starts(areas.groups)
        x, z = self._designs(areas, trend)
        groups = areas.groups[starts[:-1]]
        self._group_x[groups] = _group_means(x, starts)
        residuals = np.clip((after - trend) / _binomial_sd(trend), -self._limit, self._limit)
        residuals -= x @ self._fixed
        roots = np.sqrt(weights)[:, None] * areas.stood_after
        for option, (root, y) in enumerate(zip(roots.T, residuals.T, strict=True)):
            self._effects[groups, option] = group_effects(
                z * root[:, None], y * root, starts, self._group_precision[option]
            )

    def _forecast(self, areas: Areas) -> tuple[Floats, ErrorParts, tuple[Floats, Floats]]:
        """The mean shares, the parts of their error, and the terms of its size."""
        voters, areas = self._voters(areas), self._prepared(areas)
        trend = self._trend(areas)
        x, z = self._designs(areas, trend)
        groups = np.minimum(areas.groups, len(self._group_sizes) - 1)
        residuals = x @ self._fixed + np.einsum("af,adf->ad", z, self._effects[groups])
        floor = LEAST_OF_TREND * trend
        mean = np.maximum(trend + _binomial_sd(trend) * residuals, floor) * areas.stood_after

        parts = self._variances.parts(areas, x, self._group_x[groups], self._group_sizes[groups])
        terms = self._error_terms(areas, mean, voters, parts.variance)

        # Shares must sum to one, and the least certain ones give way most.
        variances = self._errors.scales(*terms) ** 2 * areas.stood_after
        mean += as_shares(variances) * (1 - mean.sum(axis=1, keepdims=True))
        return as_shares(np.maximum(mean, floor)), parts, terms

    def _predict(self, areas: Areas, interval: float) -> Floats:
        """The mean, lower and upper shares, stacked."""
        mean, _, terms = self._forecast(areas)
        below, above = self._errors.margins(*terms, interval) * _contested(areas)
        return np.clip([mean, mean - below, mean + above], 0, 1)

    def _error_terms(
        self, areas: Areas, expected: Floats, voters: Floats, variance: Floats
    ) -> tuple[Floats, Floats]:
        """An `ErrorModel`'s offsets, which are the mixed model's own spreads, and its features."""
        scale = _binomial_sd(np.clip(expected, SMALLEST_SHARE, 1 - SMALLEST_SHARE))
        is_new_here = ~areas.stood_before @ self._same_party
        size = np.log(voters / self._median_voters)[:, None] if self._is_counts else 0
        features = np.broadcast_arrays(np.log(scale), np.log(scale) ** 2, is_new_here, size)
        return scale * np.sqrt(variance), np.stack(features, axis=2)

    def _prepared(self, areas: Areas) -> Areas:
        return replace(areas, before=as_shares(areas.before), covariates=self._scores(areas))

    def _designs(self, areas: Areas, trend: Floats) -> tuple[Floats, Floats]:
        x, z = self._features(areas, trend)
        return np.hstack([x, np.equal.outer(areas.regions, np.arange(self._regions))]), z

    def _voters(self, areas: Areas) -> Floats:
        """Areas that are given as shares are taken to be of the usual size."""
        totals = areas.before.sum(axis=1)
        is_sized = self._is_counts and not np.allclose(totals, 1)
        return totals if is_sized else np.full_like(totals, self._median_voters)


def _perturbed(shares: Floats, spreads: Floats, errors: Floats) -> Floats:
    """Shares with standardised errors added to their roots, which keeps them positive."""
    variances = np.minimum(spreads**2 / (4 * shares + 1e-12), shares / 2)
    draws = (np.sqrt(shares - variances) + np.sqrt(variances) * errors) ** 2
    return as_shares(draws)


def _sample(areas: Areas, after: Floats) -> Integers:
    """Areas of whole groups where possible, in an order that does not depend on the user's."""
    # Single precision hides the rounding that the order of summing leaves.
    keys = [np.sqrt(after), np.sqrt(areas.before), after]
    order = np.lexsort([key.sum(axis=1).astype(np.float32) for key in keys])
    groups = areas.groups[order]
    by_appearance = groups[np.sort(np.unique(groups, return_index=True)[1])]
    order = order[np.isin(groups, by_appearance[spread_evenly(len(by_appearance), MOST_GROUPS)])]
    return order[spread_evenly(len(order), MOST_AREAS)]


def _whole_groups(groups: Integers) -> Iterator[Integers]:
    """The rows, sorted by group, in chunks that split no group. A very large one is thinned."""
    by_group = np.argsort(groups, kind="stable")
    starts = _starts(groups[by_group])
    _, first_in_chunk = np.unique(starts[:-1] // CHUNK, return_index=True)
    for rows in np.split(by_group, starts[first_in_chunk[1:]]):
        yield rows[spread_evenly(len(rows), MOST_AREAS)]


def _starts(sorted_groups: Integers) -> Integers:
    """Each group's first row, and last the number of rows."""
    return np.flatnonzero(np.diff(sorted_groups, prepend=-1, append=-1))


def _group_means(values: Floats, starts: Integers) -> Floats:
    return np.add.reduceat(values, starts[:-1]) / np.diff(starts)[:, None]


def _contested(areas: Areas) -> Flags:
    """The later shares that are in doubt: those of options that stood, and had a rival."""
    return areas.stood_after & (areas.stood_after.sum(axis=1, keepdims=True) > 1)


def _binomial_sd(shares: Floats) -> Floats:
    return np.sqrt(np.abs(shares * (1 - shares))) + 1e-9
