"""The log odds to expect among individuals, before the regression is read.

`own` is origins x destinations, and marks loyalty: a party's own name, successor or candidate.
"""

from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.flows.hierarchical.constants import PlainPrior, SurveyPrior
from hustings.flows.hierarchical.geography import Geography
from hustings.flows.hierarchical.options import Options

# The units in which constants are stated: a party's share of the vote, and a cell's of everyone.
_TYPICAL_PARTY, _TYPICAL_CELL = 0.2, 0.02
# Surveys say little of anything smaller, so the trends with size stop about here.
_SMALLEST_PARTY, _SMALLEST_CELL = 0.002, 1e-4
_UNSEEN_SD = 1.0  # of the log odds that geography would have explained, where there is none


@dataclass(frozen=True)
class Normal:
    """Log odds by origin and destination. Terms for a whole row or column mean nothing."""

    mean: Floats  # origins x destinations
    covariance: Floats  # cells x cells


def survey_mean(
    origins: Options, destinations: Options, own: Flags, learned: SurveyPrior
) -> Floats:
    """A log-linear model: quasi-independence, with a linear-by-linear association of positions."""
    earlier, later = earlier_size(origins, destinations), _log_size(destinations.vote_shares)
    of_party = learned.loyalty + learned.size * (earlier + later) / 2
    of_party += learned.change * np.abs(later - earlier)
    of_party += [learned.family_loyalty.get(family, 0) for family in destinations.families]
    of_rest = np.where(destinations.is_non_voter, learned.non_voters, learned.others)

    loyalty = np.where(destinations.is_party, of_party, of_rest)
    return np.where(own, loyalty, affinity(origins, destinations, learned))


def affinity(origins: Options, destinations: Options, learned: SurveyPrior) -> Floats:
    """Between different parties, from their positions; 0 where either has none."""
    rows, columns = (np.nan_to_num(_scores(side, learned)) for side in (origins, destinations))
    same_family = np.equal.outer(origins.families, destinations.families)
    same_family &= destinations.families != ""
    in_blocs = np.outer(origins.blocs != "", destinations.blocs != "")
    same_bloc = np.where(np.equal.outer(origins.blocs, destinations.blocs), 1, -1) * in_blocs
    return (
        np.outer(rows, columns) + learned.same_family * same_family + learned.same_bloc * same_bloc
    )


def survey_covariance(
    origins: Options, destinations: Options, own: Flags, learned: SurveyPrior
) -> Floats:
    placed = [
        ~np.isnan(_scores(side, learned)) | (side.blocs != "") for side in (origins, destinations)
    ]
    unplaced = np.outer(origins.is_party, destinations.is_party) & ~np.outer(*placed)
    scale = cell_scale(origins, destinations)
    pair = np.sqrt(
        (learned.pair_sd * scale) ** 2 + learned.unplaced_sd**2 * (unplaced & ~own).ravel()
    )
    # Cells x cells: the flow from A to B, with that from B to A.
    is_reverse = (own[:, None, None, :] & own.T[None, :, :, None]).reshape(own.size, own.size)
    covariance = (is_reverse | np.eye(own.size, dtype=bool)) * np.outer(pair, pair)
    covariance += np.diag((learned.cell_sd * scale) ** 2)
    return covariance + learned.loyalty_sd**2 * np.outer(own, own)


def plain_prior(
    origins: Options,
    destinations: Options,
    own: Flags,
    geography: Geography,
    learned: PlainPrior,
) -> Normal:
    weights = np.where(origins.is_party, learned.correlation, learned.pooled_correlation)
    mean = learned.loyalty * own + weights[:, None] * geography.correlation
    unseen = _UNSEEN_SD * (1 - geography.reliability)
    covariance = np.diag((learned.cell_sd * cell_scale(origins, destinations)) ** 2 + unseen**2)
    return Normal(mean, covariance + learned.loyalty_sd**2 * np.outer(own, own))


def earlier_size(origins: Options, destinations: Options) -> Floats:
    """Origins x destinations: each origin's log size, had it stood as widely as the destination.

    To stand more widely is not to grow.
    """
    return _log_size(np.outer(origins.vote_shares / origins.contested, destinations.contested))


def cell_scale(origins: Options, destinations: Options) -> Floats:
    """Small cells' log odds stray further: twice as far for a cell 256 times smaller."""
    sizes = np.outer(origins.shares, destinations.shares).ravel()
    return (_TYPICAL_CELL / (sizes + _SMALLEST_CELL)) ** (1 / 8)


def _log_size(shares: Floats) -> Floats:
    return np.log((shares + _SMALLEST_PARTY) / _TYPICAL_PARTY)


def _scores(options: Options, learned: SurveyPrior) -> Floats:
    by_family = np.array([learned.families.get(family, np.nan) for family in options.families])
    return np.where(np.isnan(by_family), options.scores, by_family)
