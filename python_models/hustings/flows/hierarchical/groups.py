"""Each group's departure from the national pattern: random slopes, by empirical Bayes."""

import numpy as np

from hustings.core.arrays import Floats
from hustings.flows.hierarchical.margins import Margins
from hustings.flows.hierarchical.pattern import Pattern, national_flows
from hustings.flows.hierarchical.regression import SMALLEST_GROUP, Regression

GROUP_SD = 0.3  # of each cell's log odds: about half as far as whole elections stray


def group_departures(results: Margins, regression: Regression, pattern: Pattern) -> Floats:
    """Groups x origins x destinations: one scoring step from the national log odds."""
    mean, count = pattern.log_odds.mean, results.groups.max() + 1
    if count == 1 or regression.dof == 0 or len(mean) == 1:
        return np.zeros((count, *mean.shape))
    flows = national_flows(results, pattern)

    # In these coordinates the national slopes have independent errors of variance one.
    root = np.linalg.cholesky(regression.gram)
    whitener = np.linalg.inv(np.linalg.cholesky(regression.covariance)).T
    predictors = regression.predictors @ np.linalg.inv(root).T
    axes = regression.destination_axes @ whitener
    by_flows = flows[..., None] * (axes - (flows @ axes)[:, None])
    jacobian = np.einsum("oi,odj->odij", regression.origin_axes @ root, by_flows)
    cells, strengths, slopes = np.linalg.svd(jacobian.reshape(mean.size, -1), full_matrices=False)

    def by_group(values: Floats) -> Floats:
        sums = np.zeros((count, predictors.shape[1], values.shape[1]))
        weighted = regression.weights[:, None] * predictors
        np.add.at(sums, results.groups, weighted[:, :, None] * values[:, None])
        return sums

    scores = by_group(regression.residuals @ whitener).reshape(count, -1) @ slopes.T * strengths
    # A group's part of the information is taken where it is largest, so that no step overshoots.
    parts = np.linalg.eigvalsh(by_group(predictors))[:, -1:]
    departures = scores / (GROUP_SD**-2 + parts * strengths**2) @ cells.T / pattern.exaggeration
    departures[np.bincount(results.groups) < SMALLEST_GROUP] = 0
    return departures.reshape(count, *mean.shape)
