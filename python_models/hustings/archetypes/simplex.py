"""Archetypes as the corners of a small simplex that holds the areas.

Any simplex that encloses the areas fits them equally well, so the loss is

    variables * log(mean squared error) + SHRINKAGE * log det(spread of profiles + softening)

The first term makes the penalty fade with the noise, so clean mixtures are recovered exactly.
The weights are solved exactly at each step, which leaves L-BFGS-B only the profiles to find.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.optimize import Bounds, minimize

from hustings.archetypes.census import Scaled
from hustings.archetypes.unmixing import unmix
from hustings.core.arrays import Floats

# Weights spread evenly over the simplex would give 1. Solving for them instead of integrating
# them out already pulls the corners in, and half recovered simulated mixtures best.
SHRINKAGE = 0.5
# Real weights need not thin out as `faces` supposes. So one resample in this many does without it,
# and varies the shrinkage instead, by this much (a log-normal's deviation).
SHRINKAGE_PERIOD, SHRINKAGE_SD = 3, 1.4
NOISE_FLOOR = 1e-4  # in variances; keeps the loss finite on exact mixtures
STARTS = 8  # the loss has local minima; the real seats' shares then hardly move with the seed
SEARCH_AREAS = 4_000  # the starts are compared on a sample, and only the best sees every area
# The gain per step at which a descent stops: for starts and the curve, resamples, and the fit.
ROUGH, FAIR, FINE = 1e-4, 1e-6, 1e-8
MAX_STEPS = 500  # only to bound the time
PROJECTIONS = 1_000  # alternations between the bounds and the identities; each is microseconds


class Loss:
    """The loss of k profiles and its gradient. It keeps the last weights, to start the next."""

    def __init__(self, census: Scaled, k: int, shrinkage: float) -> None:
        self.census, self.k, self.shrinkage = census, k, shrinkage
        scores = census.scores
        self.total = np.einsum("av,av->", scores, scores)
        # What no k profiles can explain. A simplex thinner than that earns no further reward,
        # or flattening one archetype onto the others would always pay.
        variances = np.linalg.eigvalsh(np.cov(scores.T, bias=True))[::-1]
        self.softening = (variances[k - 1 :].sum() + NOISE_FLOOR * scores.shape[1]) * np.eye(k)
        self.weights: Floats | None = None

    def __call__(self, flat: Floats) -> tuple[float, Floats]:
        scores, profiles = self.census.scores, flat.reshape(self.k, -1)
        self.weights = weights = unmix(scores, profiles, self.weights)
        observed, fitted = weights.T @ scores, weights.T @ weights @ profiles
        error = self.total + np.vdot(profiles, fitted - 2 * observed) + NOISE_FLOOR * scores.size
        corners = profiles - profiles.mean(axis=0)
        spread = corners @ corners.T + self.softening
        variables = scores.shape[1]
        loss = (
            variables * np.log(error / self.total) + self.shrinkage * np.linalg.slogdet(spread)[1]
        )
        slope = variables * (fitted - observed) / error
        slope += self.shrinkage * np.linalg.solve(spread, corners)
        return loss, 2 * slope.ravel()


def descend(
    census: Scaled, start: Floats, tolerance: float, shrinkage: float = SHRINKAGE
) -> tuple[float, Floats]:
    """The nearest minimum to some profiles, within each variable's limits."""
    k, variables = start.shape
    floor, ceiling = census.limits
    found = minimize(
        Loss(census, k, shrinkage),
        start.ravel(),
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(np.tile(floor, k), np.tile(ceiling, k)),
        options={"ftol": tolerance / variables, "maxiter": MAX_STEPS},
    )
    return found.fun, found.x.reshape(k, variables)


def fit(census: Scaled, k: int, rng: np.random.Generator) -> Floats:
    """The best k profiles of several starts, as standard scores."""
    sample = census.sample(SEARCH_AREAS, rng)
    starts = [_random_start(sample.scores, k, rng) for _ in range(STARTS)]
    _, best = min((descend(sample, start, ROUGH) for start in starts), key=lambda end: end[0])
    return _obeying_sums(census, descend(census, best, FINE)[1])


def refits(
    census: Scaled, profiles: Floats, resamples: Iterable[Scaled], rng: np.random.Generator
) -> Iterator[Floats]:
    """The same archetypes on other areas, with their faces where they may really lie."""
    from hustings.archetypes.faces import face_draws, moved

    found = face_draws(census.sample(SEARCH_AREAS, rng).scores, profiles, rng)
    for number, sample in enumerate(resamples):
        if number % SHRINKAGE_PERIOD == 0:
            shrinkage = SHRINKAGE * rng.lognormal(sigma=SHRINKAGE_SD)
            yield _obeying_sums(census, descend(sample, profiles, FAIR, shrinkage)[1])
        else:
            corners = moved(descend(sample, profiles, FAIR)[1], next(found))
            yield _obeying_sums(census, np.clip(corners, *census.limits))


def _obeying_sums(census: Scaled, profiles: Floats) -> Floats:
    """Make the profiles obey every sum that the areas all obey.

    A bound that holds one part at zero can leave its fellow parts adding to 102%.
    """
    variances, directions = np.linalg.eigh(np.cov(census.scores.T))
    identities, centre = directions[:, variances < NOISE_FLOOR], census.scores.mean(axis=0)
    for _ in range(PROJECTIONS):
        breach = (profiles - centre) @ identities
        if np.square(breach).sum() < NOISE_FLOOR**2:
            break
        profiles = np.clip(profiles - breach @ identities.T, *census.limits)
    return profiles


def sweep(census: Scaled, largest: int) -> Iterator[float]:
    """R² for 2 to `largest` archetypes. Each fit grows from the last, so no seed enters."""
    scores = census.scores
    profiles = scores.mean(axis=0, keepdims=True)
    residuals = centred = scores - profiles
    for _ in range(2, largest + 1):
        direction = np.linalg.eigh(residuals.T @ residuals)[1][:, -1]
        worst = np.abs(residuals @ direction).argmax()
        _, profiles = descend(census, np.vstack([profiles, scores[worst]]), ROUGH)
        residuals = scores - unmix(scores, profiles) @ profiles
        yield 1 - np.square(residuals).sum() / np.square(centred).sum()


def _random_start(scores: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k areas, each drawn by its squared distance from the mixtures of those before it."""
    chosen = scores[[rng.integers(len(scores))]]
    while len(chosen) < k:
        distance = np.square(scores - unmix(scores, chosen) @ chosen).sum(axis=1) + NOISE_FLOOR
        chosen = np.vstack([chosen, rng.choice(scores, p=distance / distance.sum())])
    return chosen
