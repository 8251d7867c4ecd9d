"""From a PyMC model to a compiled log density and gradient."""

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import pymc as pm
import pytensor
import pytensor.tensor as pt
from numba import NumbaPerformanceWarning

from hustings.core.cache import kept_for_user

# About PyTensor's generated code, raised at the first call; a user can do nothing with it.
warnings.filterwarnings("ignore", "(?s).*faster on contiguous arrays", NumbaPerformanceWarning)

# Builds the model on symbolic data. Returns that data, in the order in which it will be passed.
ModelBuilder = Callable[[], list[pt.TensorVariable]]


@cache
def compile_density(build: ModelBuilder) -> Callable[..., Any]:
    """A function of the flattened parameters and then the data: (log density, gradient).

    The first compile on a machine takes about 20 seconds. PyTensor keeps the machine code on disk,
    and the graph, which takes a second or two to build, is kept here.
    """
    # Numba does it all, so the C back end, which warns that it has no BLAS, is switched off.
    with warnings.catch_warnings(action="ignore"), pytensor.config.change_flags(cxx=""):
        return kept_for_user(_compile, build).vm.jit_fn


def _compile(build: ModelBuilder) -> Any:
    with pm.Model(check_bounds=False) as model:
        data = build()
    flat = pt.vector("parameters")
    pieces, start = {}, 0
    for variable in model.free_RVs:
        # A Dirichlet has the shape of its concentrations; the other parameters are scalars.
        shape = variable.owner.inputs[2].shape if variable.ndim else ()
        size = pt.prod(shape) if variable.ndim else 1
        piece = flat[start : start + size].reshape(shape) if variable.ndim else flat[start]
        pieces[model.rvs_to_values[variable]] = variable.type.filter_variable(piece)
        start = start + size
    density = pytensor.graph_replace(model.logp(jacobian=False), pieces)
    density = pm.pytensorf.rewrite_pregrad(density)
    return pm.compile([flat, *data], [density, pt.grad(density, flat)], mode="NUMBA")
