"""Where each face of the simplex may really lie, which resampling the areas cannot tell.

Every resample is enclosed as tightly as the areas are, though the true corners may be far beyond
them all. What does tell is how the areas thin out towards a face. If many have none of an
archetype, they pile up on it, and it is just there. If they taper, it is somewhere farther out. So
an archetype's weight, before it is kept from going negative, is modelled as

    face + a beta or logit-normal variable + the census's noise

and the face's posterior is found on a grid, with that variable's shape summed out.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy.signal import fftconvolve
from scipy.special import betainc, logit, ndtr, softmax

from hustings.core.arrays import Floats

STEP = 0.002  # of the grid, as a weight: a fifth of a point, and the least noise that is assumed
FARTHEST, NEAREST = -0.4, 0.15  # where a face may be, as a weight
HEIGHT = 1.7  # from a face to its corner, as a weight: over 1, as the true simplex may be larger
MOST_WEIGHT = 0.7  # areas with more are near the corner, and say nothing of the far face
# Betas, then logit-normals. All are equally likely: from most areas on the face to none near it.
NEAR_SHAPES, FAR_SHAPES = np.geomspace(0.1, 10, 24), np.geomspace(0.3, 60, 24)
CENTRES, SPREADS = np.linspace(-4, 0.5, 24), np.geomspace(0.25, 4, 24)  # in log odds
OUTLIERS = 0.005  # the part of the areas that follow no such shape
# More areas would pin a face down only if the shape were exact, and the face had no tilt.
MOST_EFFECTIVE_AREAS = 250
LEAST_SIZE = 0.2  # of the fitted simplex: faces that are each drawn inwards must not cross


def face_draws(scores: Floats, profiles: Floats, rng: np.random.Generator) -> Iterator[Floats]:
    """Endless draws of the weight, by `profiles`, of an area that truly has none of each."""
    centre = profiles.mean(axis=0)
    to_weights = np.linalg.pinv(profiles - centre, rcond=1e-8)
    weights = (scores - centre) @ to_weights + 1 / len(profiles)
    # A variable's residuals lack the part of its noise that the weights absorbed.
    absorbed = np.einsum("vk,kv->v", to_weights, profiles - centre)
    variances = (scores - weights @ profiles).var(axis=0) / np.maximum(1 - absorbed, 0.05)
    noises = np.sqrt(variances @ np.square(to_weights))
    faces = np.arange(FARTHEST, NEAREST, STEP)
    posteriors = [
        _posterior(column, max(noise, STEP), len(faces)).cumsum()
        for column, noise in zip(weights.T, noises, strict=True)
    ]
    while True:
        yield np.array([np.interp(rng.uniform(), each, faces + STEP / 2) for each in posteriors])


def moved(profiles: Floats, faces: Floats) -> Floats:
    """The corners of the simplex that has its faces at these weights."""
    faces = faces * (1 - LEAST_SIZE) / max(faces.sum(), 1 - LEAST_SIZE)
    return (1 - faces.sum()) * profiles + faces @ profiles


def _posterior(weights: Floats, noise: float, faces: int) -> Floats:
    """The chance of each of the first `faces` steps from FARTHEST."""
    bottom = 2 * FARTHEST
    bins = round((MOST_WEIGHT - bottom) / STEP)
    counts = np.histogram(weights, bins, (bottom, MOST_WEIGHT))[0]
    # From the face: as far below it, and above, as any bin can be.
    below = round((FARTHEST - bottom) / STEP) + faces - 1
    blur = np.diff(ndtr((np.arange(-below, below + 2) - 0.5) * STEP / noise))
    blurred = fftconvolve(_shapes(), blur[None], axes=1)[:, : bins + faces - 1]
    chances = blurred.clip(min=0) + OUTLIERS * STEP
    within = fftconvolve(chances, np.ones((1, bins)), "valid", axes=1)
    fit = fftconvolve(np.log(chances), counts[None, ::-1], "valid", axes=1)
    fit -= counts.sum() * np.log(within)
    return softmax(fit * min(1, MOST_EFFECTIVE_AREAS / len(weights))).sum(axis=0)[::-1]


@cache
def _shapes() -> Floats:
    """Shapes x steps from the face: the chance of each."""
    edges = np.linspace(0, 1, round(HEIGHT / STEP) + 1)
    betas = betainc(NEAR_SHAPES[:, None, None], FAR_SHAPES[:, None], edges)
    logit_normals = ndtr((logit(edges) - CENTRES[:, None, None]) / SPREADS[:, None])
    return np.diff(np.vstack([*betas, *logit_normals]))
