"""What is known of an area that may sway everyone in it, whatever their earlier vote."""

import numpy as np

from hustings.core.arrays import Floats
from hustings.flows.hierarchical.results import Results, area_weights

_TYPICAL_SHARE = 0.25
_STANDING_SPREAD = 0.4  # prior spreads of the pull on a destination, in log odds
_COVARIATE_SPREAD = 0.3


def make_up(results: Results) -> Floats:
    """How each area's underlying earlier vote departs from the average: areas x origins.

    Part of a small area's departure is the chance of who turned up. That part moves the later
    result through individuals only, so it is filtered out of the context.
    """
    voters, weights = results.voters, area_weights(results.voters)
    shares = results.before / voters[:, None]
    average = weights @ shares
    roots = np.sqrt(average) + 1e-6
    departures = (shares - average) / roots  # sampling noise now has variance 1 / voters
    observed, axes = np.linalg.eigh((departures.T * weights) @ departures)
    underlying = np.maximum(observed - weights @ (1 / voters), observed / 20) + 1e-12
    reliability = underlying / (underlying + 1 / voters[:, None])
    filtered = (departures @ axes * reliability) @ axes.T

    # Staying on the root scale lets a small party's stronghold count as much as a large one's.
    context = _centred(filtered, voters) * np.sqrt(_TYPICAL_SHARE)
    return context - np.outer(context.sum(axis=1), average)


def features(results: Results, context: Floats, slope_spread: float) -> Floats:
    """Areas x features, each scaled so that its slopes have a standard normal prior."""
    standing = np.hstack([results.stood_before, results.stood_after])
    standing = standing[:, ~standing.all(axis=0)]
    columns = [
        slope_spread * context,
        _STANDING_SPREAD * standing,
        _COVARIATE_SPREAD * results.covariates,
    ]
    return _centred(np.hstack(columns), results.voters)


def _centred(columns: Floats, voters: Floats) -> Floats:
    return columns - voters @ columns / voters.sum()
