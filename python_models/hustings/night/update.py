"""From what was expected and what has been counted, to every other area's likely result."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.night.eve import Counted, Eve, angles
from hustings.night.likeness import Lesson, Likeness
from hustings.reading.arithmetic import robust_sd

_OWN = 0.4  # the part of an area's spread that is its own, as the prior's variances have it
# Standard deviations from the rest at which a result is queried, and at which it teaches nothing.
# One or two real results in a hundred pass the first, as do safe seats with two columns swapped.
_QUERIED, _SET_ASIDE = 5.0, 7.0
_ROUNDS = 3  # of looking for those, since a gross one hides a lesser
_TAILS = 2  # Student's degrees of freedom: a local upset says little of other areas
_SMALLEST_ANGLE = 0.03  # whoever stands wins about a vote in a thousand
_TURNOUT_SPREAD = 0.06  # of the log of an area's change in votes cast
_ODD_TURNOUT = np.log(1.8)  # a change must be this large, as well as far, to be doubted
_STANDING_SPREAD = 0.25  # of whether a party stands, as 0 or 1
_SURE = 0.1  # a straight line's chance this near to 0 or 1 is taken for certain


class Turnout(NamedTuple):
    """By area."""

    likely_voters: Floats  # the votes that it is expected to cast
    is_odd: Flags  # whether its count is far from that


class Screening(NamedTuple):
    """A first fit, in which every result counts equally but for those that are odd."""

    lessons: list[Lesson]
    is_odd: Flags  # by area: its shares or its turnout are so far from the rest as to teach nothing
    is_queried: Flags  # those, and any that are nearly as far


@dataclass(frozen=True, eq=False)
class Update:
    """Arrays are areas x parties, unless a comment says otherwise."""

    eve: Eve
    counted: Counted

    @cached_property
    def shares(self) -> Floats:
        """As counted; or else the median, allowing for the chance that a party does not stand."""
        return np.where(self.counted.is_declared[:, None], self.counted.shares, self.fitted)

    @cached_property
    def fitted(self) -> Floats:
        """The same, with the declared areas as the pattern has them."""
        return self.if_standing * self.standing

    @cached_property
    def voters(self) -> Floats:
        """By area. While any is still to come, a count that may be mistyped is not believed."""
        counted = self.counted
        if not counted.is_counts:
            return self.eve.voters
        is_believed = counted.is_declared & (counted.is_declared.all() | ~self.turnout.is_odd)
        return np.where(is_believed, counted.votes.sum(axis=1), self.turnout.likely_voters)

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self.eve)

    @cached_property
    def sizes(self) -> Floats:
        """The unit of each miss: the area's own error, as it was expected to be."""
        return _OWN * self.eve.spreads

    @cached_property
    def standing(self) -> Floats:
        """The chance that each party stands, from where the declared areas differ from the plan."""
        eve, counted = self.eve, self.counted
        planned, stood = 1.0 * (eve.expected > 0), counted.votes > 0
        chances, is_declared = planned.copy(), counted.is_declared[:, None]
        is_seen, is_open = is_declared & ~eve.is_settled, ~is_declared & ~eve.is_settled
        for party in np.flatnonzero((is_seen & (stood != planned)).any(axis=0) & is_open.any(0)):
            plan = planned[:, party]
            misses = (stood[:, party] - plan) / _STANDING_SPREAD
            weights, level = 1.0 * is_seen[:, party], np.ones(len(plan))
            lesson = self._likeness.learn(misses, weights, level, 2 * plan, 2 * (1 - plan))
            chances[:, party] += _STANDING_SPREAD * lesson.mean * is_open[:, party]
        chances = np.clip((chances - _SURE) / (1 - 2 * _SURE), 0, 1)
        chances = np.where(chances.any(axis=1, keepdims=True), chances, planned)
        return np.where(is_declared, stood, chances)

    def _among_candidates(self, strengths: Floats) -> Floats:
        total = (strengths * self.standing).sum(axis=1, keepdims=True)
        return strengths / total * (self.standing > 0)

    @cached_property
    def start(self) -> Floats:
        """What was expected, among the candidates as they now look."""
        return self._among_candidates(self.eve.strengths)

    @cached_property
    def _misses(self) -> Floats:
        return (angles(self.counted.shares) - angles(self.start)) / self.sizes

    @cached_property
    def _particulars(self) -> list[Floats]:
        """By party: how it is placed in each area, which tactical voters and campaigns heed."""
        eve, start = self.eve, np.sqrt(self.start * self.eve.largest)
        earlier, close, found = eve.previous * eve.largest, closeness(start**2), []
        for party, stands in enumerate(self.standing.T > 0):
            terms = np.array(
                [  # each in units by which a miss is about as likely to vary
                    8 * start[:, party],
                    8 * np.sqrt(eve.previous[:, party]),
                    3 * (eve.previous[:, party] == 0),
                    eve.holders == party,
                    (earlier > earlier[:, [party]]).sum(axis=1) == 1,
                    (start > start[:, [party]]).sum(axis=1) <= 1,
                    2 * close[:, party],
                ]
            )
            found.append(terms - (terms @ stands / max(stands.sum(), 1))[:, None])
        return found

    def is_seen(self, is_left_out: Flags) -> Flags:
        """A share says nothing where the party had no rival."""
        stood = self.counted.votes > 0
        return stood & ((stood.sum(axis=1) > 1) & ~is_left_out)[:, None]

    def _learn(self, weights: Floats) -> list[Lesson]:
        levels = self.eve.doubt / self.sizes
        columns = zip(self._misses.T, weights.T, levels.T, self._particulars, strict=True)
        return [self._likeness.learn(y, w, level, *terms) for y, w, level, terms in columns]

    @cached_property
    def screening(self) -> Screening:
        is_odd = self.turnout.is_odd.copy()
        for _ in range(_ROUNDS):
            lessons = self._learn(1.0 * self.is_seen(is_odd))
            surprise = np.max([lesson.surprise for lesson in lessons], axis=0)
            is_worst = surprise > surprise.max() / 2  # the rest may only look odd beside these
            if surprise.max() <= _SET_ASIDE:
                break
            is_odd |= is_worst & (surprise > _SET_ASIDE)
        return Screening(lessons, is_odd, is_odd | (is_worst & (surprise > _QUERIED)))

    @cached_property
    def lessons(self) -> list[Lesson]:
        """With each weighted as Student's errors imply: one step of reweighted least squares."""
        lessons, is_odd, _ = self.screening
        is_seen = self.is_seen(is_odd)
        squares = (self._misses - np.column_stack([x.mean for x in lessons])) ** 2 * is_seen
        seen = is_seen.sum(axis=0)
        weights = is_seen / (_TAILS + squares * (seen + 2) / (squares.sum(axis=0) + 1))
        return self._learn(weights * seen / (weights.sum(axis=0) + 1e-12))

    @cached_property
    def if_standing(self) -> Floats:
        """Each party's median share, should it stand."""
        start = angles(self.start)
        moved = start + self.sizes * np.column_stack([lesson.mean for lesson in self.lessons])
        kept = moved.clip(np.minimum(_SMALLEST_ANGLE, start), np.pi / 2)
        return self._among_candidates(np.sin(kept) ** 2)

    @cached_property
    def turnout(self) -> Turnout:
        eve, is_declared = self.eve, self.counted.is_declared
        if not (self.counted.is_counts and is_declared.any()):
            return Turnout(eve.voters, np.zeros_like(is_declared))
        growth = np.log(np.where(is_declared, self.counted.votes.sum(axis=1) / eve.voters, 1))
        usual = np.median(growth[is_declared])
        gaps = np.abs(growth - usual) * is_declared
        spread = robust_sd(growth[is_declared])
        is_odd = (gaps > max(_QUERIED * spread, _ODD_TURNOUT)) & (is_declared.sum() > 2)
        misses, weights = (growth - usual) / _TURNOUT_SPREAD, 1.0 * (is_declared & ~is_odd)
        lesson = self._likeness.learn(misses, weights, np.ones(len(growth)))
        likely = usual + _TURNOUT_SPREAD * lesson.mean
        is_odd &= np.abs(growth - likely) > _ODD_TURNOUT
        return Turnout(eve.voters * np.exp(likely), is_odd)


def closeness(shares: Floats) -> Floats:
    """1 for the leader, and about a third for a party that is ten points behind."""
    roots = np.sqrt(shares)
    return np.exp(10 * (roots - roots.max(axis=1, keepdims=True)))
