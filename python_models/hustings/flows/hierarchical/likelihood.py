"""The likelihood of the regression, given the log odds that areas show. See `density.py`."""

from functools import cache

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from hustings.core.arrays import Flags, Floats, Integers, as_shares
from hustings.flows.hierarchical.constants import Bias
from hustings.flows.hierarchical.regression import Regression
from hustings.flows.hierarchical.tables import softmax_jacobian

MEAN_SD = 0.05  # of the log of a destination's mean share: loose, since raking then matches it
_FINEST_SLOPE = 0.005  # no slope is trusted to under half a point, even from data without noise
_TYPICAL_SHARE = 0.25  # of the destination for which the spreads of pulls are stated


def sampling_covariance(flows: Floats, regression: Regression) -> Floats:
    """Of the later result, per voter, if voters choose independently (Brown and Payne).

    It is also how that result responds to a pull on the destinations that everyone feels.
    """
    moved = regression.before[:, None] * flows
    covariance = np.diag(moved.sum(axis=0)) - flows.T @ moved
    return regression.destination_axes.T @ covariance @ regression.destination_axes


def pull_covariance(regression: Regression, bias: Bias) -> Floats:
    """Of independent pulls on the destinations, up to a factor."""
    axes, shares = regression.destination_axes, regression.after
    return (axes.T * shares * (shares / _TYPICAL_SHARE) ** bias.pull_power) @ axes


def contextual_slopes(flows: Floats, regression: Regression, bias: Bias) -> Floats:
    """What context adds to the slopes: everyone is pulled the way that their neighbours lean."""
    leanings = regression.origin_axes.T @ flows @ regression.destination_axes
    return bias.context * leanings @ sampling_covariance(flows, regression)


def context_covariance(flows: Floats, regression: Regression, bias: Bias) -> Floats:
    """Of what context adds to each row of the slopes."""
    response = bias.context_sd * sampling_covariance(flows, regression)
    floor = _FINEST_SLOPE**2 * np.eye(len(response))
    return response @ pull_covariance(regression, bias) @ response + floor


def covariance_dof(regression: Regression, bias: Bias) -> float:
    """The residuals say nothing of the flows unless the earlier results differ."""
    reliability = float(regression.reliability(np.trace(regression.gram)))
    return reliability**2 * regression.dof / (1 + regression.dof / bias.covariance_areas)


class Likelihood:
    """What is fixed under one hypothesis. Context acts through the `reference` flows."""

    def __init__(
        self, regression: Regression, allowed: Flags, bias: Bias, reference: Floats
    ) -> None:
        self.regression, self.allowed = regression, allowed
        self.pulls, self.dof = pull_covariance(regression, bias), covariance_dof(regression, bias)

        # The slopes' covariance is a sum of two Kronecker products, which one rotation of the rows
        # and one of the columns make diagonal.
        information, rows = np.linalg.eigh(regression.gram)
        whitener, log_det = _whiten(regression.covariance)
        context = context_covariance(reference, regression, bias)
        context, columns = np.linalg.eigh(whitener.T @ context @ whitener)
        columns, information = whitener @ columns, np.maximum(information, 1e-12)
        sampling = (1 + regression.dof / bias.slope_areas) / information
        sampling /= regression.reliability(information)
        self.origin_axes = regression.origin_axes @ rows
        self.destination_axes = regression.destination_axes @ columns
        self.slopes = (
            rows.T @ (regression.slopes - contextual_slopes(reference, regression, bias)) @ columns
        )
        self.slope_sd = np.sqrt(np.add.outer(sampling, np.maximum(context, 0)))

        # The terms that differ between hypotheses; the Wishart's is by Stirling's formula.
        size = len(whitener)
        wishart = self.dof * (log_det + size) / 2 + size * (size + 1) / 4 * np.log1p(self.dof)
        self.log_normaliser = wishart - np.log(self.slope_sd).sum()


class Evaluation:
    """At one point: the log odds, then the logs of the sampling and the area variance."""

    def __init__(self, likelihood: Likelihood, point: Floats) -> None:
        self._likelihood, regression = likelihood, likelihood.regression
        log_odds = point[:-2].reshape(likelihood.allowed.shape)
        odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True)) * likelihood.allowed
        self._flows = flows = as_shares(odds)
        self._after = regression.before @ flows + 1e-12
        fitted = likelihood.origin_axes.T @ flows @ likelihood.destination_axes
        of_slopes = (likelihood.slopes - fitted) / likelihood.slope_sd
        self._errors = np.append(of_slopes, np.log(regression.after / self._after) / MEAN_SD)

        sampling, self._variances = sampling_covariance(flows, regression), np.exp(point[-2:])
        self._response = likelihood.pulls @ sampling
        self._parts = self._variances[:, None, None] * [sampling, sampling @ self._response]
        floor = regression.floor * np.eye(len(sampling))
        self._whitener, log_det = _whiten(self._parts.sum(axis=0) + floor)
        self._observed = self._whitener.T @ regression.covariance @ self._whitener
        misfit = likelihood.dof * (log_det + self._observed.trace())
        self.log_likelihood = -(self._errors @ self._errors + misfit) / 2

    def score_and_information(self) -> tuple[Floats, Floats]:
        """The gradient and Fisher's information, from the Jacobian of the standardised data."""
        likelihood, regression, flows = self._likelihood, self._likelihood.regression, self._flows
        moved = (regression.before[:, None] * flows)[..., None]

        def departures(axes: Floats) -> Floats:
            """Origins x destinations x axes: from the mean of that origin's voters."""
            return axes - (flows @ axes)[:, None]

        by_flows = softmax_jacobian(flows, likelihood.destination_axes)
        by_origin = likelihood.origin_axes[..., None] / likelihood.slope_sd
        of_slopes = by_origin[:, None] * by_flows[:, :, None]
        of_mean = moved * departures(np.diag(1 / (MEAN_SD * self._after)))

        # The residuals' covariance is symmetric, so only its upper triangle is data.
        rows, columns = _upper_triangle(len(self._observed))
        scale = np.sqrt(likelihood.dof / (1 + (rows == columns)))
        contrasts, (sampling, area) = departures(regression.destination_axes), self._variances
        left = contrasts @ self._whitener
        right = sampling / 2 * left + contrasts @ (area * self._response @ self._whitener)
        products = left.take(rows, axis=2) * right.take(columns, axis=2)
        products += right.take(rows, axis=2) * left.take(columns, axis=2)
        of_covariance = moved * scale * (products - flows[:, None] @ products)
        by_variances = self._whitener.T @ self._parts @ self._whitener

        jacobian = np.zeros((flows.size + 2, len(self._errors) + len(rows)))
        parts = [part.reshape(flows.size, -1) for part in (of_slopes, of_mean, of_covariance)]
        np.concatenate(parts, axis=1, out=jacobian[:-2])
        jacobian[-2:, len(self._errors) :] = scale * by_variances[:, rows, columns]
        covariance_errors = scale * (self._observed[rows, columns] - (rows == columns))
        return jacobian @ np.append(self._errors, covariance_errors), jacobian @ jacobian.T


def _whiten(covariance: Floats) -> tuple[Floats, float]:
    """W such that W' covariance W is the identity, and the covariance's log determinant."""
    root = dpotrf(covariance, lower=True)[0]
    return dtrtri(root, lower=True)[0].T, 2 * np.log(root.diagonal()).sum()


@cache
def _upper_triangle(size: int) -> tuple[Integers, Integers]:
    rows, columns = np.triu_indices(size)
    return rows, columns
