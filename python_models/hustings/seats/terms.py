"""What makes a voter of one party likelier to choose another, in one seat.

The log odds of each flow are a weighted sum of these terms. Each is an array of seats x origins x
destinations, in which an axis that the term ignores has length one.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hustings.core.arrays import Floats
from hustings.seats.contest import Contest
from hustings.seats.swings import uniform_swing

_CLOSE_RACE = 0.15  # a gap in shares
GROUP_TERMS = ("group_lean", "group_lean_in_rise", "group_rise")


class Term(NamedTuple):
    name: str
    party: str = ""
    voter_group: str = ""


def political_terms(contest: Contest) -> dict[Term, Floats]:
    """Terms that need no census, and name no party."""
    before, after = contest.previous_totals, contest.target
    # The part of a party's vote that its last result can account for: little, if it has surged.
    established = np.minimum((before + 0.002) / (after + 0.002), 1)[contest.region]
    log_strength = np.log(contest.strength + 0.01)
    pulls = {
        "strength": established * log_strength,
        "saturation": established * contest.strength,
        "surge_strength": (1 - established) * log_strength,
        "surge_saturation": (1 - established) * contest.strength,
        "returning": established * contest.strength * (contest.previous == 0),
        "entry": 1.0 * (contest.previous == 0),
        "in_contention": in_contention(contest, uniform_swing(contest)),
    }
    # A strong independent keeps voters, but draws none from a rise in the others' national vote.
    pulls = {name: pull * ~contest.pooled for name, pull in pulls.items()}
    stays = np.eye(len(contest.parties))[None]
    terms = {
        "loyalty": stays,
        "loyalty_by_size": stays * before[contest.region][:, None, :],
        "loyalty_by_strength": stays * pulls["strength"][:, None, :],
        "pooled_loyalty": stays * (contest.pooled * log_strength)[:, None, :],
        "same_bloc": contest.allies[None],
        **{name: pull[:, None, :] for name, pull in pulls.items()},
    }
    return {Term(name): values for name, values in terms.items()}


def group_terms(contest: Contest, members: Floats) -> dict[Term, Floats]:
    """Terms for voters made up as `members` (seats x groups). Each is linear in them."""
    if not members.size:
        return {}
    rise = np.maximum(contest.growth, 0) * ~contest.pooled
    lean = members @ contest.group_lean
    pulls = {Term("group_lean"): lean, Term("group_lean_in_rise"): lean * rise}
    for party, only in zip(contest.parties, np.eye(len(contest.parties)), strict=True):
        for group, pull in zip(contest.groups, members.T[..., None] * (only * rise), strict=True):
            pulls[Term("group_rise", str(party), str(group))] = pull
    return {term: pull[:, None, :] for term, pull in pulls.items()}


def seat_terms(contest: Contest) -> dict[Term, Floats]:
    return political_terms(contest) | group_terms(contest, contest.centred_groups)


def odds(terms: Mapping[Term, Floats], coefficients: Mapping[Term, float]) -> Floats:
    """A term with no coefficient counts for nothing."""
    known = [term for term in terms if term in coefficients]
    # Terms that ignore the origin come first, so that few of the sums are over whole tables.
    known.sort(key=lambda term: terms[term].shape[1])
    return np.exp(sum((coefficients[term] * terms[term] for term in known), np.zeros((1, 1, 1))))


def in_contention(contest: Contest, shares: Floats) -> Floats:
    """Near 1 for a party that these shares leave level with its best rival."""
    expected = shares * contest.largest
    second, first = np.sort(expected, axis=1)[:, -2:].T[..., None]
    gap = expected - np.where(expected == first, second, first)
    return np.exp(-((gap / _CLOSE_RACE) ** 2) / 2)
