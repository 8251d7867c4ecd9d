"""Any numbers that describe areas, such as a census, as a few scores without gaps."""

import numpy as np

from hustings.core.arrays import Flags, Floats, as_shares, principal_axes
from hustings.predictor.areas import Areas

COMPONENTS = 12  # a census's other principal components predict nothing more
MOST_VARIANCE = 20  # in variables' worth, so that a long table does not drown the earlier votes
FARTHEST = 6  # standard deviations; a line is not followed further than this
RIDGE = 0.05  # about five areas' worth of the variation in a root share


class Components:
    """Principal components of the standardised covariates. A gap counts as the average."""

    def __init__(self, values: Floats) -> None:
        # A root keeps a few areas from deciding what a skewed variable, such as a religion, does.
        self._is_rooted = ~(values < 0).any(axis=0)
        rooted = np.ma.masked_invalid(self._rooted(values))
        self._mean, spread = rooted.mean(axis=0).filled(0), rooted.std(axis=0).filled(0)
        self._spread = np.where(spread > 1e-9 * np.abs(self._mean), spread, np.inf)
        scores = self._standardised(values)
        variances, axes = principal_axes(scores.T @ scores / len(scores))
        kept = np.flatnonzero(variances > 1e-9)[:COMPONENTS]
        self._axes = axes[:, kept] / np.sqrt(max(variances.sum() / MOST_VARIANCE, 1))

    def __call__(self, values: Floats) -> Floats:
        return self._standardised(values) @ self._axes

    def _rooted(self, values: Floats) -> Floats:
        return np.where(self._is_rooted, np.sqrt(np.maximum(values, 0)), values)

    def _standardised(self, values: Floats) -> Floats:
        scores = np.nan_to_num((self._rooted(values) - self._mean) / self._spread)
        return scores.clip(-FARTHEST, FARTHEST)


class Scores:
    """The components, with those of an undescribed area judged from its earlier shares."""

    def __init__(self, areas: Areas) -> None:
        self._components = Components(areas.covariates)
        known = areas.take(~is_undescribed(areas))
        design = _design(known)
        self._slopes = np.linalg.solve(
            design.T @ design + RIDGE * np.eye(design.shape[1]),
            design.T @ self._components(known.covariates),
        )

    def __call__(self, areas: Areas) -> Floats:
        judged = _design(areas) @ self._slopes
        return np.where(is_undescribed(areas)[:, None], judged, self._components(areas.covariates))


def is_undescribed(areas: Areas) -> Flags:
    return np.asarray(np.isnan(areas.covariates).all(axis=1))


def _design(areas: Areas) -> Floats:
    return np.column_stack([np.ones(len(areas.before)), np.sqrt(as_shares(areas.before))])
