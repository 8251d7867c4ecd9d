"""Predict unseen areas: a trend, then what similar areas and the same group did beyond it.

Loyalty and context both predict an area, so this needs no estimate of which is which.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.flows.hierarchical.bands import Bands
from hustings.flows.hierarchical.mixed import fit_mixed, own_coefficients
from hustings.flows.hierarchical.results import (
    NOMINAL_VOTERS,
    area_weights,
    order_areas,
    spread_evenly,
)
from hustings.flows.hierarchical.similarity import Similarity
from hustings.flows.hierarchical.trend import Trend
from hustings.flows.posterior import Prediction
from hustings.flows.problem import Areas, Problem

_MOST_GROUPS, _MOST_AREAS = 500, 6000  # that inform what all groups share
_CHUNK = 20_000
_FREAK_RESIDUAL = 5.0  # root mean squares


class Predictor:
    """`Predictor(problem)(areas, 0.8)` gives later shares. It is fitted on first use."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    @cached_property
    def _model(self) -> "_Model":
        return _Model(self._problem)

    def __call__(self, areas: Areas, interval: float) -> Prediction:
        chunks = [
            self._model.predict(areas.take(slice(start, start + _CHUNK)), interval)
            for start in range(0, len(areas.before), _CHUNK)
        ]
        return Prediction(*np.concatenate(chunks, axis=1))


class _Model:
    def __init__(self, problem: Problem) -> None:
        self._same_party, self._is_counts = problem.same_party, problem.is_counts
        self._group_sizes = np.bincount(problem.areas.groups)
        self._typical_voters = float(np.median(problem.areas.before.sum(axis=1)))
        voters = self._voters(problem.areas)
        weights = area_weights(voters) * len(voters)
        areas, after = _in_shares(problem.areas), _shares(problem.after)

        sample = _sample(problem)
        self._trend = Trend.fit(areas.take(sample), after[sample], weights[sample], problem)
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

    def predict(self, areas: Areas, interval: float) -> Floats:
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
            return np.full_like(totals, NOMINAL_VOTERS)
        return np.full_like(totals, self._typical_voters) if np.allclose(totals, 1) else totals


def _sample(problem: Problem) -> Integers:
    """Areas of whole groups where possible, in an order that does not depend on the user's."""
    order = order_areas(problem.areas.before, problem.after)
    groups = problem.areas.groups[order]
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
