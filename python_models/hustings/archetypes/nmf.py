"""The post's archetypes: non-negative matrix factorisation of the census over its deviations.

The scale of each profile is whatever the factorisation happens to leave, and the weights that
are then unmixed depend on it. `simplex` has no such freedom.
"""

import warnings
from collections.abc import Iterable, Iterator

import numpy as np
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from hustings.archetypes.census import Scaled
from hustings.core.arrays import Floats

MAX_STEPS = 1_000  # the British census needs up to 600; the default 200 moves the elbow
FIT_AREAS = 20_000  # profiles come from a sample of a larger table; every area is still unmixed


def fit(census: Scaled, k: int, rng: np.random.Generator) -> Floats:
    """The k profiles, as standard scores."""
    return _factorise(census.sample(FIT_AREAS, rng), k)[1]


def refits(
    census: Scaled, profiles: Floats, resamples: Iterable[Scaled], rng: np.random.Generator
) -> Iterator[Floats]:
    """The whole recipe again on other areas, so that its arbitrary scale shows in intervals."""
    return (_factorise(sample, len(profiles))[1] for sample in resamples)


def sweep(census: Scaled, largest: int) -> Iterator[float]:
    """The factorisation's own R², before weights must sum to one, for 2 to `largest`."""
    return (_factorise(census, k)[0] for k in range(2, largest + 1))


def _factorise(census: Scaled, k: int) -> tuple[float, Floats]:
    zero = census.limits[0]
    uncentred = np.maximum(census.scores - zero, 0)
    model = NMF(k, init="nndsvda", max_iter=MAX_STEPS, random_state=0)
    with warnings.catch_warnings():
        # With more parts than the data holds, the scale drifts for ever while the fit stays put.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(uncentred)
    total = uncentred.var(axis=0).sum() * len(uncentred)
    return 1 - model.reconstruction_err_**2 / total, model.components_ + zero
