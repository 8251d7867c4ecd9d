"""The part of a swing's shape that belongs to one parliament, and that its local elections show.

Each transfer moves votes within a seat, in proportion to how far a party is falling. A rate
learned from a small swing in wards therefore scales to a large swing in seats.
"""

import numpy as np

from hustings.core.arrays import Floats, as_shares
from hustings.seats.contest import Contest
from hustings.seats.matching import Matched
from hustings.seats.swings import proportional_swing, uniform_swing

TRANSFERS = (
    "holder_resists",
    "challenger_gains",
    "allies_squeezed",
    "proportional_loss",
    "even_swing",
)
_CHALLENGER_DOUBT = 0.03  # parties within about this share of each other split the role


def transfers(flows: Matched) -> dict[str, Floats]:
    """Changes to the shares (seats x parties) that leave every region's totals as they are."""
    contest = flows.contest
    vote = as_shares(contest.strength * contest.standing)
    holder = contest.holder & contest.standing
    fall = np.maximum(-(contest.swing * contest.holder).sum(axis=1, keepdims=True), 0)
    rivals = contest.standing & ~contest.holder
    opponent = _best_placed(contest, vote, rivals * (1 - contest.holder @ contest.allies))
    anyone = np.ones_like(contest.allies)
    changes = {
        "holder_resists": fall * _moved(vote, holder * 1.0, anyone),
        "challenger_gains": fall * _moved(vote, _best_placed(contest, vote, rivals * 1.0), anyone),
        "allies_squeezed": fall * _moved(vote * rivals * (1 - opponent), opponent, contest.allies),
        "proportional_loss": proportional_swing(contest) - uniform_swing(contest),
        "even_swing": uniform_swing(contest) - flows.shares,
    }
    held = flows.holding_totals(np.stack(list(changes.values()), axis=-1))
    return dict(zip(changes, np.moveaxis(held, -1, 0), strict=True))


def _best_placed(contest: Contest, vote: Floats, eligible: Floats) -> Floats:
    return as_shares(np.exp(vote * contest.largest / _CHALLENGER_DOUBT) * eligible)


def _moved(voters: Floats, towards: Floats, allowed: Floats) -> Floats:
    """The net change if all `voters` went `towards` parties, along the `allowed` routes."""
    return (voters @ allowed) * towards - voters * (towards @ allowed.T)
