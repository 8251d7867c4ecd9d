"""A linear mixed model, y = X b + Z u + e, in time linear in the number of groups.

Each group has its own u: an intercept, then slopes. The last columns of X may mark regions. These,
the rest of b, the intercepts and the slopes have normal priors, whose four variances are found by
empirical Bayes (MacKay's fixed-point updates). So data with no group effects soon switch them off.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from hustings.core.arrays import Floats, Integers

UPDATES = 3  # twice as many predict no better
FIXED, INTERCEPTS, SLOPES, REGIONS = range(4)  # each one's place among the variances
# Where the variances start, relative to the noise. They are shrunk back to these by a few degrees
# of freedom, so that one or two groups cannot decide them.
PRIOR_VARIANCES = np.array([0.5, 0.1, 1.0, 0.1])
PRIOR_DEGREES = 4.0


@dataclass(frozen=True)
class Prior:
    """What is believed before any row is seen."""

    variances: Floats  # as PRIOR_VARIANCES, and then any that `blocks` adds
    blocks: Integers | int = FIXED  # the variance of each column of X that is not a region
    noise_rows: float = 0  # the noise is expected to be one, as if this many rows had shown it


VAGUE = Prior(PRIOR_VARIANCES)


@dataclass(frozen=True)
class MixedFit:
    fixed: Floats  # b
    information: Floats  # what the data say of b, given that groups differ; relative to the noise
    variances: Floats  # as PRIOR_VARIANCES
    group_precision: Floats  # of the prior on each element of u, relative to the noise
    loo_residuals: Floats  # each row's residual, had it been left out
    leverage: Floats  # of each row
    noise: float  # its variance, to which the two covariances are relative
    fixed_covariance: Floats  # of b
    effects: Floats  # groups x elements of u
    effect_covariances: Floats  # given b
    gain: Floats  # groups x elements of u x elements of b: how far u gives way to b


def fit_mixed(
    x: Floats, z: Floats, y: Floats, starts: Integers, regions: int = 0, prior: Prior = VAGUE
) -> MixedFit:
    """Rows have equal noise, and each group's run from one of `starts` to the next.

    A row of zeros is no observation.
    """
    width = x.shape[1]
    products = _group_products(z, np.column_stack([x, z, y]), starts)
    zx, zz, zy = products[..., :width], products[..., width:-1], products[..., -1:]
    xx, xy = x.T @ x, y @ x
    group = np.repeat(np.arange(len(products)), np.diff(starts))
    group_block = np.where(np.arange(z.shape[1]) == 0, INTERCEPTS, SLOPES)
    fixed_block = np.append(
        np.broadcast_to(prior.blocks, width - regions), [REGIONS] * regions
    ).astype(int)
    block = np.append(fixed_block, np.tile(group_block, len(products)))
    observations = max(np.count_nonzero(z[:, 0]) + prior.noise_rows, 1)
    blocks = len(prior.variances)

    variances = prior.variances
    for _ in range(UPDATES):
        precision = 1 / variances
        # Henderson's equations, with each group's block eliminated (a Schur complement).
        u_covariance = np.linalg.inv(zz + np.diag(precision[group_block]))  # given b
        gain = u_covariance @ zx
        information = xx - zx.reshape(-1, width).T @ gain.reshape(-1, width)
        b_covariance = np.linalg.inv(information + np.diag(precision[fixed_block]))
        b = b_covariance @ (xy - zy.ravel() @ gain.reshape(-1, width))
        u = (u_covariance @ zy)[..., 0] - gain @ b
        residuals = y - x @ b - np.vecdot(z, u[group])

        # MacKay's update: each block's sum of squares, over its effective number of parameters.
        u_variance = np.diagonal(u_covariance, axis1=1, axis2=2)
        carried = (gain.reshape(-1, width) @ b_covariance).reshape(gain.shape)
        u_variance = u_variance + np.vecdot(carried, gain)
        resolved = 1 - precision[block] * np.append(np.diag(b_covariance), u_variance)
        degrees = np.bincount(block, resolved, blocks)
        noise = (residuals @ y + prior.noise_rows + 1e-12) / observations
        squares = np.bincount(block, np.append(b, u) ** 2, blocks) / noise
        variances = (squares + PRIOR_DEGREES * prior.variances) / (degrees + PRIOR_DEGREES)

    leverage = np.empty(len(y))
    for number, (start, end) in enumerate(pairwise(starts)):
        own = z[start:end]
        net = x[start:end] - own @ gain[number]
        leverage[start:end] = np.vecdot(net @ b_covariance, net)
        leverage[start:end] += np.vecdot(own @ u_covariance[number], own)
    return MixedFit(
        fixed=b,
        information=information,
        variances=1 / precision,
        group_precision=precision[group_block],
        loo_residuals=residuals / (1 - leverage),
        leverage=leverage,
        noise=float(noise),
        fixed_covariance=b_covariance,
        effects=u,
        effect_covariances=u_covariance,
        gain=gain,
    )


def group_effects(z: Floats, residuals: Floats, starts: Integers, precision: Floats) -> Floats:
    """Each group's u (its best linear unbiased prediction), given the residuals from X b."""
    products = _group_products(z, np.column_stack([z, residuals]), starts)
    return np.linalg.solve(products[..., :-1] + np.diag(precision), products[..., -1:])[..., 0]


def _group_products(left: Floats, right: Floats, starts: Integers) -> Floats:
    return np.array([left[start:end].T @ right[start:end] for start, end in pairwise(starts)])
