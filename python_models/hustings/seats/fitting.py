"""Fits the shape of the swing to past results, by robust penalised least squares."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Floats
from hustings.seats.evidence import Outcome
from hustings.seats.matching import Matched, match
from hustings.seats.model import LocalShape, SwingModel
from hustings.seats.terms import Term, seat_terms
from hustings.seats.transfers import transfers

# Penalties on a coefficient's squared distance from the prior, where one election's squared
# errors sum to about 1. Seats do not count as independent: it is elections that differ.
_PENALTY = 0.02
_GROUP_PENALTIES = {"group_lean": 0.05, "group_lean_in_rise": 0.05, "group_rise": 0.005}
_PENALTY_PER_PRIOR_ELECTION = 0.05
_TRANSFER_PENALTY = 0.002
_AREAS_FOR_HALF_WEIGHT = 50
_MAX_STEPS = 12
_SETTLED = 0.02


@dataclass(frozen=True)
class _Design:
    """One election's terms, stacked once for all the steps of a fit."""

    terms: list[Term]  # the pulls, then the pairs
    pulls: Floats  # seats x destinations x terms that ignore the origin
    pairs: Floats  # seats x origins x destinations x the other terms

    @classmethod
    def of(cls, outcome: Outcome, without: Collection[str]) -> "_Design":
        terms = {t: v for t, v in seat_terms(outcome.contest).items() if t.name not in without}
        pulls = {term: values[:, 0] for term, values in terms.items() if values.shape[1] == 1}
        pairs = {term: values for term, values in terms.items() if term not in pulls}
        stacks = (np.stack(np.broadcast_arrays(*each.values()), -1) for each in (pulls, pairs))
        return cls([*pulls, *pairs], *stacks)

    def odds(self, coefficients: Floats) -> Floats:
        of_pulls, of_pairs = np.split(coefficients, [self.pulls.shape[-1]])
        pulls = np.tensordot(self.pulls, of_pulls, 1)
        return np.exp(pulls[:, None] + np.tensordot(self.pairs, of_pairs, 1))

    def slopes(self, flows: Matched) -> Floats:
        """How shares move with each coefficient (seats x parties x terms), the totals held."""
        means = (flows.rates[:, :, None] @ self.pairs)[:, :, 0]
        chosen = (flows.voters.mT[:, :, None] @ self.pairs.swapaxes(1, 2))[:, :, 0]
        slopes = [flows.response @ self.pulls, chosen - flows.voters.mT @ means]
        return flows.holding_totals(np.concatenate(slopes, axis=-1))


def fit_coefficients(
    outcomes: Sequence[Outcome], prior: SwingModel, without: Collection[str] = ()
) -> dict[Term, float]:
    """Gauss-Newton steps from the prior. Terms named in `without` are left out."""
    start = {term: value for term, value in prior.coefficients.items() if term.name not in without}
    designs = [_Design.of(outcome, without) for outcome in outcomes]
    names = list(dict.fromkeys(term for design in designs for term in design.terms))
    if not names:
        return start
    position = {term: index for index, term in enumerate(names)}
    centre = np.array([start.get(term, 0.0) for term in names])
    penalty = np.array([_penalty(term, prior) for term in names])
    values = centre.copy()
    latest: dict[int, Matched] = {}
    for _ in range(_MAX_STEPS):
        curvature, gradient = np.diag(penalty), penalty * (centre - values)
        for index, (outcome, design) in enumerate(zip(outcomes, designs, strict=True)):
            contest, rows = outcome.contest, [position[term] for term in design.terms]
            odds = design.odds(values[rows])
            flows = latest[index] = match(contest, contest.previous, odds, latest.get(index))
            slopes = design.slopes(flows)
            own_curvature, own_gradient = _normal_equations(outcome, flows.shares, slopes)
            curvature[np.ix_(rows, rows)] += own_curvature
            gradient[rows] += own_gradient
        step = np.linalg.solve(curvature, gradient)
        values += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < _SETTLED:
            break
    return start | dict(zip(names, values.tolist(), strict=True))


def fit_local_shape(
    outcome: Outcome, model: SwingModel, without: Collection[str] = ()
) -> LocalShape:
    """Rates of transfer that explain what the model's flows miss in a local election."""
    contest, flows = outcome.contest, model.flows(outcome.contest)
    changes = {name: change for name, change in transfers(flows).items() if name not in without}
    slopes = np.stack(list(changes.values()), axis=-1)
    rates, penalty = np.zeros(len(changes)), _TRANSFER_PENALTY * np.eye(len(changes))
    for _ in range(3):
        curvature, gradient = _normal_equations(outcome, flows.shares + slopes @ rates, slopes)
        rates += np.linalg.solve(curvature + penalty, gradient - penalty @ rates)
    swing = np.average(contest.swing, axis=0, weights=contest.votes)
    return LocalShape(
        swing=dict(zip(map(str, contest.parties), swing.tolist(), strict=True)),
        rates=dict(zip(changes, rates.tolist(), strict=True)),
    )


def _penalty(term: Term, prior: SwingModel) -> float:
    elections = prior.elections if term in prior.coefficients else 0
    return _GROUP_PENALTIES.get(term.name, _PENALTY) + elections * _PENALTY_PER_PRIOR_ELECTION


def _normal_equations(outcome: Outcome, shares: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """Weighted as for Student's t, so that a few freak seats do not set the shape."""
    standing = outcome.contest.standing
    errors, slopes = (outcome.shares - shares)[standing], slopes[standing]
    typical = max(float(np.mean(errors**2)), 1e-6)
    credit = len(shares) / (len(shares) + _AREAS_FOR_HALF_WEIGHT)
    weighted = slopes.T * (credit / len(errors) / (typical / 2 + errors**2 / 4))
    return weighted @ slopes, weighted @ errors
