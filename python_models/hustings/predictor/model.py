"""Predicts unseen areas: a trend, then what similar areas and the same group did beyond it.

Loyalty and context both predict an area, so this needs no estimate of which is which.
"""

from dataclasses import replace

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.predictor.areas import Areas, Prediction, spread_evenly
from hustings.predictor.intervals import ErrorModel
from hustings.predictor.kernel import KernelFeatures
from hustings.predictor.mixed import fit_mixed, group_effects
from hustings.predictor.trend import Trend

HALF_WEIGHT_VOTERS = 100  # in an area this small, chance is about half of the variation
# What all groups have in common is learned from a sample this large, so that time is bounded.
MOST_GROUPS, MOST_AREAS = 500, 6000
CHUNK = 20_000  # areas at a time, which bounds memory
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
        self._group_sizes = np.bincount(areas.groups)
        self._median_voters = float(np.median(areas.before.sum(axis=1)))
        voters, sample = self._voters(areas), _sample(areas, after)
        weights = voters / (voters + HALF_WEIGHT_VOTERS)
        weights /= weights.mean()
        areas, after = replace(areas, before=_shares(areas.before)), _shares(after)

        sampled = areas.take(sample)
        self._trend = Trend.fit(sampled, after[sample], weights[sample], same_party, allowed)
        self._features = KernelFeatures(sampled, self._trend(sampled))
        sample = sample[np.argsort(sampled.groups, kind="stable")]
        self._fit_residuals(areas.take(sample), after[sample], weights[sample], voters[sample])

        # The last row stays zero, for groups that the fit never saw.
        self._effects = np.zeros((len(self._group_sizes) + 1, *self._group_precision.shape))
        by_group = np.argsort(areas.groups, kind="stable")
        starts = _starts(areas.groups[by_group])
        _, first_in_chunk = np.unique(starts[:-1] // CHUNK, return_index=True)
        for rows in np.split(by_group, starts[first_in_chunk[1:]]):
            rows = rows[spread_evenly(len(rows), 2 * CHUNK)]
            self._fit_groups(areas.take(rows), after[rows], weights[rows])

    def __call__(self, areas: Areas, interval: float) -> Prediction:
        chunks = [
            self._predict(areas.take(slice(start, start + CHUNK)), interval)
            for start in range(0, len(areas.before), CHUNK)
        ]
        return Prediction(*np.concatenate(chunks, axis=1))

    def _fit_residuals(self, areas: Areas, after: Floats, weights: Floats, voters: Floats) -> None:
        """A mixed model of each destination's Pearson residuals, and the errors that it leaves."""
        trend, starts = self._trend(areas), _starts(areas.groups)
        x, z = self._features(areas, trend)
        scale, contested = _binomial_sd(trend), _contested(areas)
        residuals = (after - trend) / scale
        squares = (residuals**2 * contested).sum(axis=0) / np.maximum(contested.sum(axis=0), 1)
        self._limit = OUTLIER * np.sqrt(squares)
        winsorised = np.clip(residuals, -self._limit, self._limit)
        roots = np.sqrt(weights)[:, None]
        fits = [
            fit_mixed(x * root[:, None], z * root[:, None], y * root, starts)
            for y, root in zip(winsorised.T, (roots * contested).T, strict=True)
        ]
        self._fixed = np.column_stack([fit.fixed for fit in fits])
        self._group_precision = np.array([fit.group_precision for fit in fits])

        # The trend saw these areas. A residual over one less its leverage is a held-out error.
        inflation = 1 / max(1 - self._trend.mean_leverage, 0.01)
        left_out = np.column_stack([fit.loo_residuals for fit in fits]) / roots
        errors = (left_out + residuals - winsorised) * scale * inflation
        neighbours = np.repeat(np.diff(starts), np.diff(starts)) - 1
        terms = self._error_terms(areas, after - errors, voters, neighbours)
        self._known_group = ErrorModel(errors, *terms, contested)

        # A new group has no effects of its own, and played no part in the mean of the groups.
        groups = len(starts) - 1
        errors = (residuals - x @ self._fixed) * scale * inflation
        errors *= np.sqrt((groups + 1) / max(groups - 1, 1))
        terms = self._error_terms(areas, trend, voters, np.zeros_like(neighbours))
        self._new_group = ErrorModel(errors, *terms, contested)

    def _fit_groups(self, areas: Areas, after: Floats, weights: Floats) -> None:
        trend, starts = self._trend(areas), _starts(areas.groups)
        x, z = self._features(areas, trend)
        residuals = np.clip((after - trend) / _binomial_sd(trend), -self._limit, self._limit)
        residuals -= x @ self._fixed
        roots = np.sqrt(weights)[:, None] * areas.stood_after
        for option, (root, y) in enumerate(zip(roots.T, residuals.T, strict=True)):
            self._effects[areas.groups[starts[:-1]], option] = group_effects(
                z * root[:, None], y * root, starts, self._group_precision[option]
            )

    def _predict(self, areas: Areas, interval: float) -> Floats:
        """The mean, lower and upper shares, stacked."""
        voters, areas = self._voters(areas), replace(areas, before=_shares(areas.before))
        trend = self._trend(areas)
        x, z = self._features(areas, trend)
        residuals = x @ self._fixed + np.einsum("af,adf->ad", z, self._effects[areas.groups])
        floor = LEAST_OF_TREND * trend
        mean = np.maximum(trend + _binomial_sd(trend) * residuals, floor) * areas.stood_after

        neighbours = np.append(self._group_sizes, 0)[areas.groups]
        terms = self._error_terms(areas, mean, voters, neighbours)
        below, above = np.where(
            neighbours[:, None] > 0,
            self._known_group.margins(*terms, interval),
            self._new_group.margins(*terms, interval),
        )

        # Shares must sum to one, and the least certain ones give way most.
        variances = self._known_group.scales(*terms) ** 2 * areas.stood_after
        mean += _shares(variances) * (1 - mean.sum(axis=1, keepdims=True))
        mean = _shares(np.maximum(mean, floor))
        contested = _contested(areas)
        return np.clip([mean, mean - below * contested, mean + above * contested], 0, 1)

    def _error_terms(
        self, areas: Areas, expected: Floats, voters: Floats, neighbours: Integers
    ) -> tuple[Floats, Floats]:
        """The offsets and features of an `ErrorModel`.

        The offset is the mixed model's own standard deviation: the noise, and what `neighbours`
        areas of the same group leave unknown of its intercept and, more slowly, of its slopes.
        """
        intercept, slopes = 1 / self._group_precision[:, 0], 1 / self._group_precision[:, -1]
        seen = neighbours[:, None]
        unknown = intercept / (1 + intercept * seen) + slopes / np.sqrt(1 + slopes * seen)
        scale = _binomial_sd(np.clip(expected, SMALLEST_SHARE, 1 - SMALLEST_SHARE))
        is_new_here = ~areas.stood_before @ self._same_party
        size = np.log(voters / self._median_voters)[:, None] if self._is_counts else 0
        features = np.broadcast_arrays(np.log(scale), np.log(scale) ** 2, is_new_here, size)
        return scale * np.sqrt(1 + unknown), np.stack(features, axis=2)

    def _voters(self, areas: Areas) -> Floats:
        """Areas that are given as shares are taken to be of the usual size."""
        totals = areas.before.sum(axis=1)
        is_sized = self._is_counts and not np.allclose(totals, 1)
        return totals if is_sized else np.full_like(totals, self._median_voters)


def _sample(areas: Areas, after: Floats) -> Integers:
    """Areas of whole groups where possible, in an order that does not depend on the user's."""
    # Single precision hides the rounding that the order of summing leaves.
    keys = [np.sqrt(after), np.sqrt(areas.before), after]
    order = np.lexsort([key.sum(axis=1).astype(np.float32) for key in keys])
    groups = areas.groups[order]
    by_appearance = groups[np.sort(np.unique(groups, return_index=True)[1])]
    order = order[np.isin(groups, by_appearance[spread_evenly(len(by_appearance), MOST_GROUPS)])]
    return order[spread_evenly(len(order), MOST_AREAS)]


def _starts(sorted_groups: Integers) -> Integers:
    return np.flatnonzero(np.diff(sorted_groups, prepend=-1, append=-1))


def _contested(areas: Areas) -> Flags:
    """The later shares that are in doubt: those of options that stood, and had a rival."""
    return areas.stood_after & (areas.stood_after.sum(axis=1, keepdims=True) > 1)


def _binomial_sd(shares: Floats) -> Floats:
    return np.sqrt(np.abs(shares * (1 - shares))) + 1e-9


def _shares(votes: Floats) -> Floats:
    return votes / votes.sum(axis=1, keepdims=True)
