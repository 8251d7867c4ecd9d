"""How areas are alike, and so what the declared ones say of the rest.

This is the area predictor's kernel and mixed model, started from a prior, so that it has an answer
from few areas or none.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.night.eve import Eve
from hustings.predictor import Areas
from hustings.predictor.covariates import Scores
from hustings.predictor.kernel import KernelFeatures
from hustings.predictor.mixed import FIXED, INTERCEPTS, REGIONS, SLOPES, MixedFit, Prior, fit_mixed
from hustings.seats.simulation import OwnErrors

LEVEL, LINEAR, CENSUS, PARTICULAR = range(4, 8)
# Where each part of a miss starts, against the variance that is an area's own. Trebling any one
# moves the error by 3% at most, since the night soon corrects them.
_PARTS = {
    FIXED: 1.5,
    INTERCEPTS: 0.35,
    SLOPES: 0.15,
    REGIONS: 0.35,
    LEVEL: 1.0,
    LINEAR: 1.0,
    CENSUS: 1.0,
    PARTICULAR: 0.1,
}
_VARIANCES = np.array([_PARTS[part] for part in sorted(_PARTS)])
_COUNCILS = 0.7  # in place of INTERCEPTS, since a council has its own campaign and record
_REGIONS_OF_A_COUNTRY = 20  # more are taken to be as small as councils
NOISE_ROWS = 4  # so few that a country with larger errors soon shows it
_GROUP_TERMS = 4  # a group's intercept, and its slopes on the smoothest components
_MOST_REGIONS = 100  # beside councils; each is a column, so more would be slow
_TAILS = 5  # Student's degrees of freedom, before any group has shown how large shared errors are


class Likeness:
    """By earlier and expected shares, candidates, covariates, region and council."""

    def __init__(self, eve: Eve) -> None:
        self.groups = eve.groups
        has_both = eve.councils is not None and 0 < eve.regions.max() < _MOST_REGIONS
        self._regions = eve.regions.max() + 1 if has_both else 0
        self._variances = _VARIANCES.copy()
        if eve.councils is not None or eve.regions.max() >= _REGIONS_OF_A_COUNTRY:
            self._variances[INTERCEPTS] = _COUNCILS
        covariates = eve.previous[:, :0] if eve.covariates is None else eve.covariates
        stood, stands = eve.previous > 0, eve.expected > 0
        areas = Areas(eve.previous, stood, stands, self.groups, covariates, eve.regions)
        areas = replace(areas, covariates=Scores(areas)(areas))
        kernel = KernelFeatures(areas, eve.expected)
        x, z = kernel(areas, eve.expected)
        census = areas.covariates / np.sqrt(areas.covariates.var(axis=0).sum() + 1e-12)
        marks = np.equal.outer(eve.regions, np.arange(self._regions))
        self.x, self.z = np.hstack([x[:, 1:], census, marks]), z[:, :_GROUP_TERMS]
        self._blocks = [*np.where(kernel.is_linear[1:], LINEAR, FIXED), *[CENSUS] * census.shape[1]]

    def learn(
        self, misses: Floats, weights: Floats, level: Floats, *particular: Floats
    ) -> "Lesson":
        """Each argument is by area. A miss is in units of the area's own error, as is `level`.

        That is the standard deviation of the miss that all share. An area of no weight is unseen.
        """
        terms = np.column_stack([level, *particular])
        rows = np.flatnonzero(weights)
        rows = rows[np.argsort(self.groups[rows], kind="stable")]
        seen, starts = np.unique(self.groups[rows], return_index=True)
        # The last group is empty, and stands for all that have not declared.
        numbers = np.full(self.groups.max() + 1, len(seen))
        numbers[seen] = np.arange(len(seen))
        blocks = np.array([LEVEL, *[PARTICULAR] * len(particular), *self._blocks])
        roots = np.sqrt(weights[rows])
        fit = fit_mixed(
            np.hstack([terms[rows], self.x[rows]]) * roots[:, None],
            self.z[rows] * roots[:, None],
            misses[rows] * roots,
            np.append(starts, [len(rows)] * 2),
            self._regions,
            Prior(self._variances, blocks, NOISE_ROWS),
        )
        return Lesson(self, terms, rows, numbers[self.groups], fit)


@dataclass(frozen=True, eq=False)
class Lesson:
    """What the seen areas say of one quantity in every area."""

    _likeness: Likeness
    _terms: Floats
    _seen: Integers
    _groups: Integers  # as the fit numbers them
    _fit: MixedFit

    @property
    def noise(self) -> float:
        """The standard deviation of an area's own error, where 1 is what was expected."""
        return self._fit.noise**0.5

    @cached_property
    def mean(self) -> Floats:
        first, rest = np.split(self._fit.fixed, [self._terms.shape[1]])
        by_group = np.vecdot(self._likeness.z, self._fit.effects[self._groups])
        return self._terms @ first + self._likeness.x @ rest + by_group

    @property
    def surprise(self) -> Floats:
        """Each seen area's miss in standard deviations, by the fit that the others give."""
        fit, degrees = self._fit, len(self._seen) + NOISE_ROWS
        squares = fit.loo_residuals**2 * (1 - fit.leverage)
        noise = np.maximum(fit.noise * degrees - squares, NOISE_ROWS) / (degrees - 1)
        surprise = np.zeros(len(self._terms))
        surprise[self._seen] = np.sqrt(squares / noise)
        return surprise

    def shared_errors(
        self, rows: Integers, simulations: int, generator: np.random.Generator
    ) -> Callable[[slice], Floats]:
        """Draws of the error of `mean`, for any slice of these rows, in units of `noise`."""
        fit, groups, z = self._fit, self._groups[rows], self._likeness.z[rows]
        x = np.hstack([self._terms[rows], self._likeness.x[rows]])
        for term, gain in zip(z.T, fit.gain.swapaxes(0, 1), strict=True):
            x -= term[:, None] * gain[groups]
        loadings = x @ np.linalg.cholesky(fit.fixed_covariance)
        by_group = z[:, None] @ np.linalg.cholesky(fit.effect_covariances)[groups]
        factors = generator.standard_normal((loadings.shape[1], simulations), np.float32)
        effects = OwnErrors.drawn(
            (self._likeness.groups.max() + 1, z.shape[1]), simulations, generator
        )
        places = effects.places[self._likeness.groups[rows]]
        degrees = _TAILS + len(fit.effects)
        scale = np.sqrt(degrees / generator.chisquare(degrees, simulations))
        loadings, by_group, scale = (a.astype(np.float32) for a in (loadings, by_group, scale))
        return lambda some: (
            scale * (loadings[some] @ factors + (by_group[some] @ effects.runs[places[some]])[:, 0])
        )
