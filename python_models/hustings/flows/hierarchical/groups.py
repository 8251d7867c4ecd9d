"""Each group's departure from the national pattern: random slopes, by empirical Bayes."""

import numpy as np

from hustings.core.arrays import Floats, group_sums
from hustings.flows.hierarchical.margins import Margins
from hustings.flows.hierarchical.pattern import Pattern, national_flows
from hustings.flows.hierarchical.regression import SMALLEST_GROUP, Regression
from hustings.flows.hierarchical.tables import softmax_jacobian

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
    by_flows = softmax_jacobian(flows, axes)
    jacobian = np.einsum("oi,odj->odij", regression.origin_axes @ root, by_flows)
    cells, singular_values, slopes = np.linalg.svd(
        jacobian.reshape(mean.size, -1), full_matrices=False
    )

    def by_group(values: Floats) -> Floats:
        weighted = regression.weights[:, None] * predictors
        return group_sums(weighted[:, :, None] * values[:, None], results.groups)

    scores = by_group(regression.residuals @ whitener).reshape(count, -1)
    scores = scores @ slopes.T * singular_values
    # A group's part of the information is taken where it is largest, so that no step overshoots.
    parts = np.linalg.eigvalsh(by_group(predictors))[:, -1:]
    precision = GROUP_SD**-2 + parts * singular_values**2
    departures = scores / precision @ cells.T / pattern.exaggeration
    departures[np.bincount(results.groups) < SMALLEST_GROUP] = 0
    return departures.reshape(count, *mean.shape)
