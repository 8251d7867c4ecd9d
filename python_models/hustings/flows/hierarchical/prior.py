"""The pattern to expect before the likelihood is read: loyalty, and affinity between options."""

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.core.raking import rake
from hustings.flows.hierarchical.results import Results, area_weights
from hustings.flows.hierarchical.settings import Settings

_WHITENING_RIDGE = 0.05
_WEAKEST_MATCH = 0.2  # of direct affinity, for two options to be read as one party
_HALF_TRUST_AREAS = 4
_TYPICAL_AFFINITY = 0.7  # of a party with itself
_FAINT_VARIATION = 0.005  # between areas' shares
_UNSEEN_SPREAD = 1.5
_FREAK_MISS = 10  # times the median squared miss
# Shares of all voters. The log odds of smaller cells stray further, down to a limit.
TYPICAL_CELL, SMALLEST_CELL = 0.02, 1e-4


def prior_pattern(results: Results, settings: Settings) -> tuple[Floats, Floats]:
    """The mean (origins x destinations) and covariance (cells x cells) of the log odds.

    Options that are strong in the same places tend to share voters. Their correlation is one
    measure of that, and the correlation left once each side is whitened is a more direct one.
    """
    weights = area_weights(results.voters)
    weights = _without_freaks(weights, *_both_sides(results, weights))
    before, after = _both_sides(results, weights)
    affinity = before.T @ after
    direct_affinity = _whitened(before).T @ _whitened(after)
    own = _own_party(direct_affinity, results.same_party)

    # Where geography says little, lean on the names.
    areas = len(weights) - 1
    varies = np.outer((before**2).sum(axis=0), (after**2).sum(axis=0))
    trust = varies * areas / (areas + _HALF_TRUST_AREAS)
    geography = settings.affinity * affinity + settings.direct_affinity * direct_affinity
    typical = _TYPICAL_AFFINITY * (settings.affinity + settings.direct_affinity) * own
    log_odds = settings.loyalty * own + trust * geography + (1 - trust) * typical
    shared_loyalty = ((1 - trust) * own).ravel()
    sizes = np.outer(results.before.sum(axis=0), results.after.sum(axis=0))
    sizes /= results.voters.sum() ** 2
    spreads = settings.cell_spread * (TYPICAL_CELL / (sizes.ravel() + SMALLEST_CELL)) ** (1 / 8)
    covariance = np.diag(spreads**2) + np.outer(shared_loyalty, shared_loyalty)
    covariance += _UNSEEN_SPREAD**2 * np.kron(
        _unseen_contrasts(results, weights), np.eye(own.shape[1])
    )
    return _at_average_result(log_odds, results), covariance


def _both_sides(results: Results, weights: Floats) -> tuple[Floats, Floats]:
    return (
        _standardised(results.before, results.stood_before, weights),
        _standardised(results.after, results.stood_after, weights),
    )


def _without_freaks(weights: Floats, before: Floats, after: Floats) -> Floats:
    """Lower the weight of areas whose later result is far from what the earlier one suggests."""
    directions = _whitened(before)
    misses = ((after - directions @ (directions.T @ after)) ** 2).sum(axis=1)
    limit = _FREAK_MISS * np.median(misses) + 1e-12
    weights = weights / np.maximum(misses / limit, 1) ** 2
    return weights / weights.sum()


def _unseen_contrasts(results: Results, weights: Floats) -> Floats:
    """Origins x origins: projects on the differences between origins that no areas display."""
    shares = results.before / results.voters[:, None]
    departures = shares - weights @ shares
    variation = (departures.T * weights) @ departures / _FAINT_VARIATION**2
    return np.linalg.inv(variation + np.eye(len(variation)))


def _standardised(votes: Floats, stood: Flags, weights: Floats) -> Floats:
    """Root shares, centred where the option stood, with columns of length 1 (0 if constant)."""
    roots = np.sqrt(votes / votes.sum(axis=1, keepdims=True))
    present = weights[:, None] * stood
    centre = (present * roots).sum(axis=0) / np.maximum(present.sum(axis=0), 1e-12)
    deviations = np.sqrt(present) * (roots - centre)
    return deviations / np.sqrt((deviations**2).sum(axis=0) + _FAINT_VARIATION**2)


def _whitened(columns: Floats) -> Floats:
    variances, axes = np.linalg.eigh(columns.T @ columns)
    return columns @ (axes / np.sqrt(variances + _WHITENING_RIDGE)) @ axes.T


def _own_party(direct_affinity: Floats, same_party: Flags) -> Floats:
    """1 where two options share a name or, failing that, are each other's best match."""
    from scipy.optimize import linear_sum_assignment

    unnamed = np.outer(~same_party.any(axis=1), ~same_party.any(axis=0))
    margin = np.maximum(direct_affinity - _WEAKEST_MATCH, 0) * unnamed
    matches = linear_sum_assignment(margin, maximize=True)
    own = same_party.astype(float)
    own[matches] += margin[matches] > 0
    return own


def _at_average_result(log_odds: Floats, results: Results) -> Floats:
    """Log shares of each row that have these odds ratios and give the average later result."""
    offered = np.maximum(results.voters @ results.stood_after, 1e-12)
    later = results.after.sum(axis=0) / offered + 1e-6
    earlier = results.before.sum(axis=0) / results.voters.sum() + 1e-6
    table = rake(np.exp(log_odds), earlier, later * earlier.sum() / later.sum(), tolerance=1e-6)
    return np.log(table / earlier[:, None])
