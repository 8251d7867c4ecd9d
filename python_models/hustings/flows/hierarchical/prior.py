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
_FAINT_VARIATION = 0.005  # in root shares
# Shares of all voters. The log odds of smaller cells stray further, down to a limit.
TYPICAL_CELL, SMALLEST_CELL = 0.02, 1e-4


def prior_pattern(results: Results, settings: Settings) -> tuple[Floats, Floats]:
    """The mean (origins x destinations) and covariance (cells x cells) of the log odds.

    Options that are strong in the same places tend to share voters. Their correlation is one
    measure of that, and the correlation left once each side is whitened is a more direct one.
    """
    weights = area_weights(results.voters)
    before = _standardised(results.before, results.stood_before, weights)
    after = _standardised(results.after, results.stood_after, weights)
    affinity = before.T @ after
    direct_affinity = _whitened(before).T @ _whitened(after)
    own = _own_party(direct_affinity, results.same_party)

    # Where geography says little, lean on the names and widen the prior.
    areas = len(weights) - 1
    varies = np.outer((before**2).sum(axis=0), (after**2).sum(axis=0))
    trust = varies * areas / (areas + _HALF_TRUST_AREAS)
    geography = settings.affinity * affinity + settings.direct_affinity * direct_affinity
    typical = _TYPICAL_AFFINITY * (settings.affinity + settings.direct_affinity) * own
    log_odds = settings.loyalty * own + trust * geography + (1 - trust) * typical
    doubt = (1 - trust).ravel()
    shared_loyalty = doubt * own.ravel()
    sizes = (
        np.outer(results.before.sum(axis=0), results.after.sum(axis=0)) / results.voters.sum() ** 2
    )
    spreads = settings.cell_spread * (TYPICAL_CELL / (sizes.ravel() + SMALLEST_CELL)) ** (1 / 8)
    covariance = np.diag(spreads**2 + doubt**2) + np.outer(shared_loyalty, shared_loyalty)
    return _at_average_result(log_odds, results), covariance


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
