"""Which kind of problem two tables pose, and what follows from that."""

from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Flags
from hustings.core.labels import listed
from hustings.flows.hierarchical.margins import Margins

ROUNDING = 2e-3  # of an area's voters: what per cents to one decimal can be out by
_MOST_FINALISTS = 3  # usually two, but some systems let a third stand again
_MOST_GROUPS = 3  # ballots seldom offer so few options, and groups are seldom more
_STEADY_FINALISTS = 0.95  # of voters live where no finalist fell; a real swing costs someone votes

_MEANINGS = {
    "over_time": "two elections some time apart",
    "same_day": "two ballots that the same people cast together",
    "runoff": "a second round",
    "groups": "kinds of people, and what they chose",
}


@dataclass(frozen=True)
class KindOfProblem:
    kinds: tuple[str, ...]  # the likeliest first, then any that the tables do not rule out
    allowed: Flags  # origins x destinations
    notes: tuple[str, ...]


def settle_kind(results: Margins, given: str | None) -> KindOfProblem:
    """As given, or else inferred. In a run-off, cells that the finalists cannot use are closed."""
    kinds, evidence = _infer(results) if given is None else ((given,), "")
    notes = []
    if given is None:
        doubt = "".join(f" The intervals allow for {_MEANINGS[kind]}." for kind in kinds[1:])
        notes.append(
            f"Read as {_MEANINGS[kinds[0]]} (kind {kinds[0]}), since {evidence}.{doubt} "
            "Give kind if that is wrong."
        )
    allowed, finalists = results.allowed, np.asarray(results.same_party.any(axis=1))
    if kinds[0] == "runoff" and finalists.any():
        # With non-voters in the first round, the second is on another day, and some stay away.
        keep_all = not _fell(results).any() and not results.origins.is_non_voter.any()
        keep_all &= bool(allowed[results.same_party].all())
        if keep_all:
            allowed = allowed & (results.same_party | ~finalists[:, None])
        names = listed(results.origins.names[finalists])
        notes.append(
            f"The finalists ({names}) keep {'all' if keep_all else 'most'} of their voters."
        )
    return KindOfProblem(kinds, allowed, tuple(notes))


def is_turnout(results: Margins) -> bool:
    """The later table says only who voted."""
    return len(results.destinations.names) == 2 and bool(results.destinations.is_non_voter.any())


def _infer(results: Margins) -> tuple[tuple[str, ...], str]:
    origins, destinations = results.origins, results.destinations
    has_non_voters = origins.is_non_voter.any()
    if _looks_like_runoff(results):
        return ("runoff",), "some options dropped out and the rest held their votes"
    if is_turnout(results) and not has_non_voters:
        return ("groups",), "only the later table counts non-voters"
    if has_non_voters and destinations.is_non_voter.any():
        return ("over_time",), "both tables count non-voters"
    if results.same_party.any():
        return ("over_time", "same_day"), "the tables name the same parties"
    if len(origins.names) <= _MOST_GROUPS:
        return ("groups", "same_day"), "the tables name different options, and the first has few"
    return ("same_day", "groups"), "the tables name different options"


def _looks_like_runoff(results: Margins) -> bool:
    finalists = results.same_party.any(axis=0)
    return bool(
        2 <= finalists.sum() <= _MOST_FINALISTS
        and not results.same_name[~results.origins.is_non_voter].any(axis=1).all()
        and results.destinations.vote_shares[finalists].sum() > 0.5
        and np.average(~_fell(results), weights=results.voters) >= _STEADY_FINALISTS
    )


def _fell(results: Margins) -> Flags:
    """The areas where a party lost votes."""
    origins, destinations = np.nonzero(results.same_party)
    loss = results.before[:, origins] - results.after[:, destinations]
    return loss.max(axis=1) > ROUNDING * results.voters
