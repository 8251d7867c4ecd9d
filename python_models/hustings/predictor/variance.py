"""Which areas a prediction's error is shared with: all of them, its region, its group, or none.

Variances are relative to the mixed model's noise. Their size is `intervals.py`'s job.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.predictor.areas import Areas
from hustings.predictor.mixed import FIXED, INTERCEPTS, REGIONS, SLOPES, MixedFit

# The trend was fitted first, so the residuals hide how far a straight line could be out. This is
# added to the prior variance of the linear terms.
TREND_VARIANCE = 10.0
GROUP_VARIANCE, PRIOR_GROUPS = 1.0, 2  # its prior, as English councils have it, and its weight
OWN_SLOPES = 0.5  # the part of what a group's slopes do that differs between its areas
MOST_LEVERAGE = 0.7  # a group that all but decides its own prediction says little of its error
TAILS = 5  # Student's degrees of freedom, of an area's own error
PRIOR_AREAS = 10  # how many areas it takes for the destinations' own correlations to count for half


@dataclass(frozen=True)
class ErrorParts:
    """The variances of some areas' errors, each areas x destinations."""

    loadings: Floats  # destinations x areas x factors: errors of the fixed effects, felt everywhere
    region: Floats
    group: Floats
    own: Floats

    @property
    def variance(self) -> Floats:
        return np.vecdot(self.loadings, self.loadings).T + self.region + self.group + self.own


class VarianceComponents:
    """`fits` has a model for each destination. `is_linear` marks the first columns of their X.

    `residuals` are from X b, and zero unless `observed`; a group's run from one of `starts`.
    """

    def __init__(
        self,
        fits: Sequence[MixedFit],
        is_linear: Flags,
        group_x: Floats,
        residuals: Floats,
        observed: Flags,
        starts: Integers,
    ) -> None:
        self._variances = np.array([fit.variances for fit in fits]).T
        self._regions = len(fits[0].fixed) - len(is_linear)
        roots = np.array([_covariance_root(fit, is_linear) for fit in fits])

        # The destinations' errors are correlated as their held-out residuals are.
        errors = np.column_stack([fit.loo_residuals for fit in fits])
        noise = (errors**2).sum(axis=0) / np.maximum(observed.sum(axis=0), 1) + 1e-12
        errors, residuals = errors / np.sqrt(noise), residuals / np.sqrt(noise)
        # The prior is of equal shares that sum to about one.
        products = errors.T @ errors + PRIOR_AREAS * (np.eye(len(fits)) - 0.99 / len(fits))
        spread = np.sqrt(np.diag(products))
        self._correlation_root = np.linalg.cholesky(products / np.outer(spread, spread))

        # A group's variance is the mean product of two of its residuals, had it been left out.
        sizes, sums, squares = (
            np.add.reduceat(values, starts[:-1])
            for values in (1.0 * observed, residuals, residuals**2)
        )
        assumed = self._variances[INTERCEPTS] + (1 - OWN_SLOPES) * self._variances[SLOPES]
        precision, whitened = sizes / (1 + assumed * sizes), group_x @ roots
        leverage = np.minimum(np.vecdot(whitened, whitened).T * precision, MOST_LEVERAGE)
        products = (sums**2 - squares) / np.maximum(sizes * (sizes - 1), 1) / (1 - leverage) ** 2
        weights = np.maximum(sizes - 1, 0) / (sizes + 1) * (1 - leverage)
        measured = np.maximum((weights * products).sum(axis=0), 0)
        self._group = (measured + PRIOR_GROUPS * GROUP_VARIANCE) / (weights.sum(0) + PRIOR_GROUPS)
        self._degrees = len(sizes) - 1 + TAILS

        # Where groups differ more than the mixed model assumed, they said less of b than it thinks.
        influence = (
            whitened * (precision * np.sqrt(np.maximum(self._group - assumed, 0))).T[..., None]
        )
        self._roots = roots @ np.linalg.cholesky(np.eye(roots.shape[1]) + influence.mT @ influence)

    def parts(self, areas: Areas, x: Floats, group_x: Floats, neighbours: Integers) -> ErrorParts:
        """`neighbours` areas were seen in the same group, and `group_x` is their mean `x`.

        They soon settle its level, and any error of the fixed effects there; its slopes, slowly.
        """
        seen, slopes = neighbours[:, None], self._variances[SLOPES]
        group = self._group / (1 + self._group * seen)
        # Single precision is twice as quick, and fine enough for a variance.
        x, group_x, settled, roots = (
            each.astype(np.float32) for each in (x, group_x, (seen * group).T, self._roots)
        )
        return ErrorParts(
            loadings=(x - settled[..., None] * group_x) @ roots,
            region=(areas.regions[:, None] >= self._regions) * self._variances[REGIONS],
            group=group,
            own=1 + OWN_SLOPES * slopes / np.sqrt(1 + slopes * seen),
        )

    def draws(
        self, areas: Areas, parts: ErrorParts, count: int, random: np.random.Generator
    ) -> Floats:
        """Draws x areas x destinations: errors, each scaled to a variance of about one."""

        def normals(rows: int) -> Floats:
            standard = random.standard_normal((count * rows, len(self._roots)))
            return (standard @ self._correlation_root.T).reshape(count, rows, -1)

        errors = (parts.loadings @ normals(self._roots.shape[1]).T).T
        for labels, variance in ((areas.regions, parts.region), (areas.groups, parts.group)):
            found, numbers = np.unique(labels, return_inverse=True)
            errors += normals(len(found))[:, numbers] * np.sqrt(variance)
        # Few groups leave the size of all that in doubt too.
        errors *= np.sqrt(self._degrees / random.chisquare(self._degrees, (count, 1, 1)))
        tails = (TAILS - 2) / random.chisquare(TAILS, (count, len(parts.own), 1))
        errors += normals(len(parts.own)) * np.sqrt(parts.own * tails)
        return errors / np.sqrt(parts.variance)


def _covariance_root(fit: MixedFit, is_linear: Flags) -> Floats:
    """Of the fixed effects' posterior."""
    prior = np.full(len(fit.fixed), fit.variances[REGIONS])
    prior[: len(is_linear)] = fit.variances[FIXED] + TREND_VARIANCE * is_linear
    return np.linalg.inv(np.linalg.cholesky(fit.information + np.diag(1 / prior))).T
