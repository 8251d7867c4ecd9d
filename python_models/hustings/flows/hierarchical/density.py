"""The model under one hypothesis, stated in PyMC. A test holds `laplace.py` to it.

To change the model, change it here first. Nothing imports this module when fitting.
"""

import numpy as np
import pymc as pm
import pytensor.tensor as pt

from hustings.core.arrays import Flags
from hustings.flows.hierarchical import laplace, likelihood
from hustings.flows.hierarchical.hypotheses import Hypothesis
from hustings.flows.hierarchical.regression import Regression


def build_model(regression: Regression, allowed: Flags, hypothesis: Hypothesis) -> pm.Model:
    """`log_odds` is what is sought: the individuals', origins x destinations."""
    prior, bias, shape = hypothesis.prior, hypothesis.bias, allowed.shape
    rows, columns = regression.origin_axes, regression.destination_axes
    pulls = likelihood.pull_covariance(regression, bias)

    # The slopes err by sampling, by the earlier result's own noise, and by contextual effects.
    inverse = np.linalg.inv(regression.gram)
    by_row = inverse + regression.faint_variation * inverse @ inverse
    by_row *= 1 + regression.dof / bias.slope_areas
    reference = laplace.reference_flows(regression, allowed, hypothesis)
    context = likelihood.context_covariance(reference, regression, bias)
    slope_covariance = np.kron(by_row, regression.covariance)
    slope_covariance += np.kron(np.eye(len(by_row)), context)

    with pm.Model() as model:
        standard = pm.Normal("standard_log_odds", shape=prior.mean.size)
        departure = pt.dot(np.linalg.cholesky(prior.covariance), standard).reshape(shape)
        log_odds = pm.Deterministic("log_odds", prior.mean + departure)

        # Aggregation bias: areas show an exaggerated and blurred form of the individuals' table.
        discrepancy = pm.Normal("discrepancy", shape=shape) * hypothesis.discrepancy.reshape(shape)
        level = pm.Normal("level", np.log(regression.after), laplace.LEVEL_SD)
        ecological = bias.exaggeration * log_odds + hypothesis.offset + discrepancy + level
        odds = pt.exp(ecological) * allowed
        flows = odds / odds.sum(axis=1, keepdims=True)

        # Goodman's regression estimates those flows.
        after = pt.dot(regression.before, flows)
        pm.Normal("log_mean", pt.log(after), likelihood.MEAN_SD, observed=np.log(regression.after))
        slopes = rows.T @ flows @ columns + likelihood.contextual_slopes(
            reference, regression, bias
        )
        pm.MvNormal("slopes", slopes.ravel(), slope_covariance, observed=regression.slopes.ravel())

        # Its residuals are multinomial noise and each area's own pull. Both shrink with loyalty.
        variances = pt.exp(
            pm.Normal("log_variances", laplace.log_variances(hypothesis), laplace.LOG_VARIANCE_SD)
        )
        multinomial = pt.diag(after) - flows.T @ (regression.before[:, None] * flows)
        multinomial = columns.T @ multinomial @ columns
        expected = variances[0] * multinomial + variances[1] * multinomial @ pulls @ multinomial
        expected += regression.floor * np.eye(len(pulls))
        # A Wishart likelihood, written out because its degrees of freedom may be under its size.
        misfit = pt.log(pt.linalg.det(expected)) + pt.trace(
            pt.linalg.solve(expected, regression.covariance)
        )
        pm.Potential("residuals", -likelihood.covariance_dof(regression, bias) / 2 * misfit)
    return model
