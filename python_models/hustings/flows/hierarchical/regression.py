"""Goodman's ecological regression of the later shares on the earlier ones.

Its slopes and the covariance of its residuals are all that the model reads of the areas, so the
fit costs the same for any number. Areas' sizes only weight them, so shares read as counts do.
"""

from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers, group_sums
from hustings.flows.hierarchical.margins import Margins

SMALLEST_GROUP = 3  # a group's own swing uses up one area, and its own slopes need two more
_HALF_WEIGHT_VOTERS = 1000  # in an area of this size, chance is about half of the residual
_TAILS = 5  # Student's degrees of freedom, so that a freak area counts for little
_REWEIGHTINGS = 2  # steps of EM for those tails: each is another pass over every area
_AREAS_PER_ORIGIN = 15  # the usual rule for how many cases a regression needs
_FAINT_VARIATION = 0.02  # in the earlier result: about what people moving house would cause
_TYPICAL_RESIDUAL = 0.02  # stands in as one more area, for when there are too few to measure it
_TINY = 1e-6  # of a share, or of an area's weight: keeps what has no votes or no variation finite


@dataclass(frozen=True)
class Regression:
    """In the coordinates of correspondence analysis, which drop the sums to one.

    If one matrix of flows held everywhere, the slopes would estimate
    `origin_axes.T @ flows @ destination_axes`.
    """

    before: Floats  # mean shares
    after: Floats
    origin_axes: Floats  # origins x (origins - 1)
    destination_axes: Floats  # destinations x (destinations - 1)
    slopes: Floats
    gram: Floats  # X'WX
    covariance: Floats  # of the residuals
    floor: float  # the part of its diagonal that was added, not measured
    dof: float
    weights: Floats  # of every area; 0 for those left out
    predictors: Floats  # by area, with the controls removed
    residuals: Floats
    groups: Integers
    design: Floats  # the controls and the predictors, within those groups

    def unexplained(self, columns: Floats) -> Floats:
        """What the groups, the controls and the earlier shares leave of other columns."""
        centred = _within_groups(columns, self.groups, self.weights)
        return centred - self.design @ _least_squares(self.design, centred, self.weights)[0]

    @property
    def faint_variation(self) -> float:
        """The sum of squares that the earlier result would show if areas did not truly differ."""
        return self.weights.sum() * _FAINT_VARIATION**2

    def reliability(self, sum_of_squares: Floats) -> Floats:
        """The part of some variation in the earlier result that can be taken as real."""
        return sum_of_squares / (sum_of_squares + self.faint_variation)


def regress(results: Margins) -> Regression:
    """Each group's swing, who stood and the covariates are controlled for."""
    voters = results.voters
    used = _comparable(results)
    before, after = (
        (used @ votes) / (used @ voters) + _TINY for votes in (results.before, results.after)
    )
    origin_axes, destination_axes = _axes(before), _axes(after)
    predictors: Floats = results.before / voters[:, None] @ origin_axes
    responses: Floats = results.after / voters[:, None] @ destination_axes
    standing = np.hstack([results.stood_before, results.stood_after])
    controls = np.hstack([standing[:, ~standing[used].all(axis=0)], results.covariates])
    groups = _large_groups(results.groups, used)
    columns = np.hstack([controls, predictors, responses])
    first, last = controls.shape[1], controls.shape[1] + predictors.shape[1]  # of the predictors
    dof = max(used.sum() - len(np.unique(groups[used])) - last, 0)
    floor = _TYPICAL_RESIDUAL**2 / (dof + 1)

    by_size: Floats = used * size_weights(voters)
    by_size /= by_size[used].mean()
    weights = by_size
    for remaining in range(_REWEIGHTINGS, -1, -1):
        centred = _within_groups(columns, groups, weights)
        design = centred[:, :last].copy()
        if first:  # the controls are partialled out of every column
            effects = _least_squares(centred[:, :first], centred, weights)[0]
            centred -= centred[:, :first] @ effects
        predictors, responses = centred[:, first:last], centred[:, last:]
        slopes, gram = _least_squares(predictors, responses, weights)
        residuals = responses - predictors @ slopes
        covariance = (residuals.T * weights) @ residuals / (dof + 1)
        covariance += floor * np.eye(len(covariance))
        if remaining:
            distance = by_size * ((residuals @ np.linalg.inv(covariance)) * residuals).sum(axis=1)
            weights = by_size * (_TAILS + len(covariance)) / (_TAILS + distance)
    return Regression(
        before=before,
        after=after,
        origin_axes=before[:, None] * origin_axes,
        destination_axes=destination_axes,
        slopes=slopes,
        gram=gram,
        covariance=covariance,
        floor=floor,
        dof=dof,
        weights=weights,
        predictors=predictors,
        residuals=residuals,
        groups=groups,
        design=design,
    )


def size_weights(voters: Floats) -> Floats:
    """In proportion to size among small areas, and equal among large ones."""
    return voters / (voters + _HALF_WEIGHT_VOTERS)


def _comparable(results: Margins) -> Flags:
    """The areas that offered every destination, if enough did. An absence bends the line."""
    is_full = np.asarray(results.stood_after.all(axis=1))
    enough = min(len(is_full) / 2, _AREAS_PER_ORIGIN * results.before.shape[1])
    return is_full if is_full.sum() >= enough else np.ones_like(is_full)


def _axes(shares: Floats) -> Floats:
    """Contrasts that are uncorrelated and of variance one among individuals."""
    roots = np.sqrt(shares)[:, None]
    return np.linalg.qr(roots, mode="complete").Q[:, 1:] / roots


def _large_groups(groups: Integers, used: Flags) -> Integers:
    """With the small ones merged."""
    sizes = np.bincount(groups, used)
    return np.where(sizes[groups] >= SMALLEST_GROUP, groups + 1, 0)


def _within_groups(columns: Floats, groups: Integers, weights: Floats) -> Floats:
    """Less each group's weighted mean."""
    sums, totals = group_sums(weights[:, None] * columns, groups), np.bincount(groups, weights)
    return columns - (sums / np.maximum(totals, _TINY)[:, None])[groups]


def _least_squares(design: Floats, responses: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The coefficients, and X'WX."""
    weighted = design.T * weights
    gram = weighted @ design + _TINY**2 * len(design) * np.eye(len(weighted))
    return np.linalg.solve(gram, weighted @ responses), gram
