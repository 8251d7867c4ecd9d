"""What is known of one seat beyond the flows: its member, and elections since the last.

Each adjustment is a change to the shares (seats x parties), which the model weights and adds.
"""

import numpy as np

from hustings.core.arrays import Floats
from hustings.seats.contest import SLIGHT_UPHEAVAL, Contest
from hustings.seats.matching import Matched
from hustings.seats.terms import Term

SIGNALS = KIND_OF_PLACE, OWN_WARDS, BY_ELECTION = "kind_of_place", "own_wards", "by_election"
_MARGINAL = 0.1  # a lead in shares
_USUAL_VOLATILITY = 0.1  # the weight of a seat's own wards is for each such part of the vote


def adjustments(flows: Matched) -> dict[Term, Floats]:
    """Each leaves every seat's and region's totals as they are."""
    contest = flows.contest
    changes = {
        name: (flows.response @ pull[..., None])[..., 0]
        for name, pull in _incumbency(contest).items()
    }
    for name, gains in _gains(flows).items():
        gains = gains * contest.standing
        changes[name] = gains - flows.shares * gains.sum(axis=1, keepdims=True)
    held = flows.holding_totals(np.stack(list(changes.values()), axis=-1))
    return dict(zip(map(Term, changes), np.moveaxis(held, -1, 0), strict=True))


def _incumbency(contest: Contest) -> dict[str, Floats]:
    """As log odds of choosing the candidate."""
    second, first = np.sort(contest.previous * contest.largest, axis=1)[:, -2:].T[..., None]
    # A narrow winner is often new, and is defended hardest. This needs no list of members.
    pulls = {"narrow_hold": contest.holder * np.exp((second - first) / _MARGINAL)}
    if contest.terms_served is not None:
        pulls["retirement"] = 1.0 * (contest.holder & (contest.terms_served == 0))
        pulls["first_term"] = 1.0 * (contest.terms_served == 1)
    return pulls


def _gains(flows: Matched) -> dict[str, Floats]:
    """The signals as points of the vote. Wards show where a swing falls, so they need one."""
    contest, slope = flows.contest, 2 * np.sqrt(flows.shares)  # of a share against its root
    # A swing smaller than the wards' has only that part of their pattern.
    reached = np.minimum(contest.volatility / max(contest.ward_volatility, SLIGHT_UPHEAVAL), 1)
    scales = {
        KIND_OF_PLACE: slope * reached,
        OWN_WARDS: slope * contest.volatility / _USUAL_VOLATILITY,
    }
    gains = {
        name: scales[name] * contest.signals[name] for name in scales if name in contest.signals
    }
    if (rise := contest.signals.get(BY_ELECTION)) is not None:
        # Only what the swing has not already given the winner, or it would count twice.
        gains[BY_ELECTION] = np.maximum(contest.previous + rise - flows.shares, 0) * (rise > 0)
    return gains
