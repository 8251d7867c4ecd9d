"""The baseline and latent models in PyMC, on data of any size.

Parameters keep their natural bounds, because `hustings.core.sampling` does the transforming.
"""

import pymc as pm
import pytensor.tensor as pt
from pytensor.tensor import TensorVariable


def baseline() -> list[TensorVariable]:
    data, _, _ = _one_matrix()
    return data


def latent() -> list[TensorVariable]:
    """Where the new party was absent, its hidden share `h` moves the result by `h * shift`.

    Each `h` is half-normal and enters linearly, so it is integrated out here and drawn afterwards.
    """
    data, flows, noise = _one_matrix()
    before, after = pt.matrix("absent_before"), pt.matrix("absent_after")
    # Rows are the substitutes: +1 for the new party, -1 for the option chosen instead.
    swaps, ones, scale = pt.matrix("swaps"), pt.vector("ones"), pt.scalar("hidden_scale")
    substitution = pm.Dirichlet("substitution", ones, default_transform=None)

    shift = substitution @ swaps @ flows
    precision = (shift**2).sum() / noise**2 + 1 / scale**2
    score = (after @ shift - before @ (flows @ shift)) / (noise**2 * pt.sqrt(precision))
    evidence = score**2 / 2 + pm.logcdf(pm.Normal.dist(), score) - pt.log(precision) / 2
    pm.Potential("hidden_support", evidence.sum())
    return [*data, before, after, swaps, ones, scale]


def _one_matrix() -> tuple[list[TensorVariable], TensorVariable, TensorVariable]:
    """`after ~ Normal(before @ flows, noise)`, through sums that do not grow with the areas."""
    concentrations = pt.matrix("concentrations")
    before_before, before_after = pt.matrix("before_before"), pt.matrix("before_after")
    after_after, cells, scale = pt.scalars("after_after", "cells", "noise_scale")
    flows = pm.Dirichlet("flows", concentrations, default_transform=None)
    noise = pm.HalfNormal("noise", scale, default_transform=None)

    squared_error = after_after + (flows * (before_before @ flows - 2 * before_after)).sum()
    pm.Potential("after", -cells * pt.log(noise) - squared_error / (2 * noise**2))
    return [concentrations, before_before, before_after, after_after, cells, scale], flows, noise
