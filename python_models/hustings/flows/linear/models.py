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
    `Hidden` describes the data, which gives the areas either one by one or as an expansion.
    """
    data, flows, noise = _one_matrix()
    results, slope, curvature = pt.matrix("results"), pt.vector("slope"), pt.matrix("curvature")
    swaps, ones = pt.matrix("swaps"), pt.vector("ones")
    count, scale = pt.scalars("absent_areas", "hidden_scale")
    substitution = pm.Dirichlet("substitution", ones, default_transform=None)

    shift = substitution @ swaps @ flows
    precision = (shift**2).sum() / noise**2 + 1 / scale**2
    direction = pt.concatenate([shift, -(flows @ shift)]) / (noise**2 * pt.sqrt(precision))
    scores = results @ direction
    exact = (scores**2 / 2 + pm.logcdf(pm.Normal.dist(), scores)).sum()
    expanded = direction @ (slope + curvature @ direction / 2)
    pm.Potential("hidden_support", exact + expanded - count * pt.log(precision) / 2)
    return [*data, results, slope, curvature, swaps, ones, count, scale]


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
