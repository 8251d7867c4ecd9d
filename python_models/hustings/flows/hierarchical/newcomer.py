"""The earlier support of a party in the areas where it did not yet stand."""

import numpy as np

from hustings.core.arrays import Floats, Integers, as_shares
from hustings.flows.hierarchical.margins import Margins, Order
from hustings.flows.hierarchical.tables import draw_tables
from hustings.flows.problem import Problem

# Draws are fewer where draws x areas would take over 40 MB.
_MOST_DRAWS, _FEWEST_DRAWS, _MOST_VALUES = 200, 10, 5_000_000
_FEWEST_AREAS = 3  # two for a line, and one for the scatter about it


def infer_newcomer(
    problem: Problem,
    results: Margins,
    order: Order,
    by_area: Floats,
    errors: Floats,
    random: np.random.Generator,
) -> tuple[Floats | None, Floats | None]:
    """A `Posterior`'s hidden support and substitution, if the problem has a party to need them."""
    origin = _position(problem.origins, order.origins, problem.new_party)
    destination = _position(problem.destinations, order.destinations, problem.new_party)
    if origin is None or destination is None or results.stood_before[:, origin].all():
        return None, None
    support = _hidden_support(results, origin, destination, random)
    if support is None:
        return None, None
    # What its supporters did instead is read from where its gains arose.
    where_absent = by_area[~results.stood_before[:, origin]].sum(axis=0)
    gains = draw_tables(where_absent, errors[: len(support)])[:, :, destination].copy()
    gains[:, origin] = 0
    substitution = np.zeros((len(support), len(problem.origins)))
    substitution[:, order.origins] = as_shares(gains)
    return support, substitution


def _hidden_support(
    results: Margins, origin: int, destination: int, random: np.random.Generator
) -> Floats | None:
    """Draws x areas of the share that it would have won, or None if that cannot be known.

    Where the party stood twice, its earlier share is regressed on its later one. Parties stand
    first where they are strong, and conditioning on the later share allows for that.
    """
    earlier = results.before[:, origin] / results.voters
    later = results.after[:, destination] / results.voters
    twice, entered = (earlier > 0) & (later > 0), ~results.stood_before[:, origin] & (later > 0)
    if twice.sum() < _FEWEST_AREAS:
        return None
    centre = np.log(later[twice]).mean()
    design = np.column_stack([np.ones(len(later)), np.log(np.where(later > 0, later, 1)) - centre])
    log_ratios = np.log(earlier[twice] / later[twice])
    # The slope has a standard normal prior, in units of the noise; the intercept has none.
    covariance = np.linalg.inv(design[twice].T @ design[twice] + np.diag([0, 1]))
    mean = covariance @ design[twice].T @ log_ratios
    noise = np.std(log_ratios - design[twice] @ mean, ddof=2)

    count = int(np.clip(_MOST_VALUES / len(later), _FEWEST_DRAWS, _MOST_DRAWS))
    coefficients = mean + noise * random.multivariate_normal(np.zeros(2), covariance, count)
    log_ratio = coefficients @ design.T + noise * random.standard_normal((count, len(later)))
    return entered * np.minimum(later * np.exp(log_ratio), 1)


def _position(names: tuple[str, ...], order: Integers, party: str | None) -> int | None:
    """Where a party is among the options that won votes, if it is."""
    ordered = [names[index] for index in order]
    return ordered.index(party) if party in ordered else None
