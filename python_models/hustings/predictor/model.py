"""Predict unseen areas: a trend, then what similar areas and the same group did beyond it.

Loyalty and context both predict an area, so this needs no estimate of which is which.
"""

from dataclasses import replace

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.predictor.areas import Areas, Prediction, spread_evenly
from hustings.predictor.bands import Bands
from hustings.predictor.mixed import fit_mixed, own_coefficients
from hustings.predictor.similarity import Similarity
from hustings.predictor.trend import Trend

_HALF_WEIGHT_VOTERS = 100  # in an area this small, chance is about half of the variation
_MOST_GROUPS, _MOST_AREAS = 500, 6000  # that inform what all groups share
_CHUNK = 20_000
_FREAK_RESIDUAL = 5.0  # root mean squares


class Predictor:
    """`Predictor(areas, after, ...)(other_areas, 0.8)` gives the other areas' later shares."""

    def __init__(
        self, areas: Areas, after: Floats, same_party: Flags, allowed: Flags, is_counts: bool
    ) -> None:
        self._same_party, self._is_counts = same_party, is_counts
        self._group_sizes = np.bincount(areas.groups)
        self._typical_voters = float(np.median(areas.before.sum(axis=1)))
        voters = self._voters(areas)
        weights = voters / (voters + _HALF_WEIGHT_VOTERS)
        weights /= weights.mean()
        sample = _sample(areas, after)
        areas, after = _in_shares(areas), _shares(after)

        self._trend = Trend.fit(
            areas.take(sample), after[sample], weights[sample], same_party, allowed
        )
        self._similarity = Similarity(areas.take(sample), self._trend(areas.take(sample)))
        sample = sample[np.argsort(areas.groups[sample], kind="stable")]
        self._fit_shared(areas.take(sample), after[sample], weights[sample], voters[sample])

        # The last row stays zero, for groups that the fit never saw.
        self._own = np.zeros((len(self._group_sizes) + 1, *self._own_precision.shape))
        by_group = np.argsort(areas.groups, kind="stable")
        starts = _starts(areas.groups[by_group])
        _, first_in_chunk = np.unique(starts[:-1] // _CHUNK, return_index=True)
        for rows in np.split(by_group, starts[first_in_chunk[1:]]):
            rows = rows[spread_evenly(len(rows), 2 * _CHUNK)]
            self._fit_own(areas.take(rows), after[rows], weights[rows])

    def __call__(self, areas: Areas, interval: float) -> Prediction:
        chunks = [
            self._predict(areas.take(slice(start, start + _CHUNK)), interval)
            for start in range(0, len(areas.before), _CHUNK)
        ]
        return Prediction(*np.concatenate(chunks, axis=1))

    def _fit_shared(self, areas: Areas, after: Floats, weights: Floats, voters: Floats) -> None:
        trend, starts = self._trend(areas), _starts(areas.groups)
        shared, own = self._similarity.features(areas, trend)
        residuals = (after - trend) / _spread(trend)
        counted = _contested(areas)
        squares = (residuals**2 * counted).sum(axis=0) / np.maximum(counted.sum(axis=0), 1)
        self._limit = _FREAK_RESIDUAL * np.sqrt(squares)
        tamed = np.clip(residuals, -self._limit, self._limit)
        roots = np.sqrt(weights)[:, None] * counted
        fits = [
            fit_mixed(shared * root[:, None], own * root[:, None], response * root, starts)
            for response, root in zip(tamed.T, roots.T, strict=True)
        ]
        self._shared = np.column_stack([fit.shared for fit in fits])
        self._own_precision = np.array([fit.own_precision for fit in fits])

        left_out = np.column_stack([fit.left_out for fit in fits]) / np.sqrt(weights)[:, None]
        errors = (left_out + residuals - tamed) * _spread(trend)
        # The trend saw these areas, so their errors are too small by its share of the freedom.
        inflation = 1 / np.sqrt(max(1 - self._trend.fitted_fraction, 0.01))
        errors *= inflation
        neighbours = np.repeat(np.diff(starts), np.diff(starts)) - 1
        baselines, signs = self._difficulty(areas, after - errors, voters, neighbours)
        self._bands = Bands(errors, baselines, signs, counted)

        # Likewise, the shared coefficients have seen every group.
        groups = len(starts) - 1
        errors = (residuals - shared @ self._shared) * _spread(trend) * inflation
        errors *= np.sqrt((groups + 1) / max(groups - 1, 1))
        baselines, signs = self._difficulty(areas, trend, voters, 0 * neighbours)
        self._stranger_bands = Bands(errors, baselines, signs, counted)

    def _fit_own(self, areas: Areas, after: Floats, weights: Floats) -> None:
        trend, starts = self._trend(areas), _starts(areas.groups)
        shared, own = self._similarity.features(areas, trend)
        residuals = np.clip((after - trend) / _spread(trend), -self._limit, self._limit)
        residuals -= shared @ self._shared
        roots = np.sqrt(weights)[:, None] * areas.stood_after
        for destination, (root, precision) in enumerate(
            zip(roots.T, self._own_precision, strict=True)
        ):
            self._own[areas.groups[starts[:-1]], destination] = own_coefficients(
                own * root[:, None], residuals[:, destination] * root, starts, precision
            )

    def _predict(self, areas: Areas, interval: float) -> Floats:
        """The mean, lower and upper shares, stacked."""
        voters, areas = self._voters(areas), _in_shares(areas)
        trend = self._trend(areas)
        shared, own = self._similarity.features(areas, trend)
        departure = shared @ self._shared + np.einsum("af,adf->ad", own, self._own[areas.groups])
        mean = np.maximum(trend + _spread(trend) * departure, trend / 10) * areas.stood_after

        neighbours = np.append(self._group_sizes, 0)[areas.groups]
        difficulty = self._difficulty(areas, mean, voters, neighbours)
        below, above = np.where(
            neighbours[:, None] > 0,
            self._bands.margins(*difficulty, interval),
            self._stranger_bands.margins(*difficulty, interval),
        )

        # Shares must sum to one, and the least certain ones give way most.
        doubt = self._bands.scales(*difficulty) ** 2 * areas.stood_after
        mean += _shares(doubt) * (1 - mean.sum(axis=1, keepdims=True))
        mean = _shares(np.maximum(mean, trend / 10))
        contested = _contested(areas)
        return np.clip([mean, mean - below * contested, mean + above * contested], 0, 1)

    def _difficulty(
        self, areas: Areas, expected: Floats, voters: Floats, neighbours: Integers
    ) -> tuple[Floats, Floats]:
        """The errors' expected scale, and signs by which `Bands` may learn to adjust it."""
        level, slopes = 1 / self._own_precision[:, 0], 1 / self._own_precision[:, -1]
        known = neighbours[:, None]
        unknown = level / (1 + level * known) + slopes / np.sqrt(1 + slopes * known)
        spread = _spread(np.clip(expected, 0.005, 0.995))
        is_new = ~areas.stood_before @ self._same_party
        size = np.log(voters / self._typical_voters)[:, None] if self._is_counts else 0
        signs = np.broadcast_arrays(np.log(spread), np.log(spread) ** 2, is_new, size)
        return spread * np.sqrt(1 + unknown), np.stack(signs, axis=2)

    def _voters(self, areas: Areas) -> Floats:
        totals = areas.before.sum(axis=1)
        if not self._is_counts:
            return np.ones_like(totals)
        return np.full_like(totals, self._typical_voters) if np.allclose(totals, 1) else totals


def _sample(areas: Areas, after: Floats) -> Integers:
    """Areas of whole groups where possible, in an order that does not depend on the user's."""
    keys = [np.sqrt(after), np.sqrt(areas.before), after]
    order = np.lexsort([key.sum(axis=1).astype(np.float32) for key in keys])
    groups = areas.groups[order]
    by_appearance = groups[np.sort(np.unique(groups, return_index=True)[1])]
    order = order[np.isin(groups, by_appearance[spread_evenly(len(by_appearance), _MOST_GROUPS)])]
    return order[spread_evenly(len(order), _MOST_AREAS)]


def _starts(sorted_groups: Integers) -> Integers:
    return np.flatnonzero(np.diff(sorted_groups, prepend=-1, append=-1))


def _contested(areas: Areas) -> Flags:
    """The later shares that are in doubt: those of options that stood, and had a rival."""
    return areas.stood_after & (areas.stood_after.sum(axis=1, keepdims=True) > 1)


def _spread(shares: Floats) -> Floats:
    return np.sqrt(np.abs(shares * (1 - shares))) + 1e-9


def _shares(votes: Floats) -> Floats:
    return votes / votes.sum(axis=1, keepdims=True)


def _in_shares(areas: Areas) -> Areas:
    return replace(areas, before=_shares(areas.before))
