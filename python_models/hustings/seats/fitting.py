"""Fits the shape of the swing to past results, by robust penalised least squares."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hustings.core.arrays import Floats
from hustings.seats.adjustments import SIGNALS, adjustments
from hustings.seats.evidence import Outcome
from hustings.seats.matching import Matched, match
from hustings.seats.model import LocalShape, SwingModel
from hustings.seats.priors import UNINFORMED_MODEL
from hustings.seats.terms import Term, seat_terms
from hustings.seats.transfers import transfers

# Penalties on a coefficient's squared distance from the prior, where one election's squared
# errors sum to about 1. Seats do not count as independent: it is elections that differ.
_PENALTY = 0.02
_OWN_PENALTIES = {
    "group_lean": 0.05,
    "group_lean_in_rise": 0.05,
    "group_rise": 0.005,
    # A signal's weight is expected to lie anywhere from 0 to 1.
    **dict.fromkeys(SIGNALS, 0.001),
}
_PENALTY_PER_PRIOR_ELECTION = 0.05
_TRANSFER_PENALTY = 0.002
_AREAS_FOR_HALF_WEIGHT = 50  # an election with few areas counts for less than a whole one
_MAX_STEPS = 12
_SETTLED = 0.02  # the fit stops once no coefficient moves by this much
_REWEIGHTINGS = 3  # of a local election's areas, as Student's t implies


@dataclass(frozen=True)
class Design:
    """One general election's terms, stacked once for all the steps of all its fits."""

    outcome: Outcome
    local: Mapping[str, LocalShape]  # what its wards had shown, which the weights need not explain
    terms: list[Term]  # the pulls, then the pairs
    pulls: Floats  # seats x destinations x terms that ignore the origin
    pairs: Floats  # seats x origins x destinations x the other terms

    @classmethod
    def of(cls, outcome: Outcome) -> "Design":
        terms = seat_terms(outcome.contest)
        pulls = {term: values[:, 0] for term, values in terms.items() if values.shape[1] == 1}
        pairs = {term: values for term, values in terms.items() if term not in pulls}
        stacks = (np.stack(np.broadcast_arrays(*each.values()), -1) for each in (pulls, pairs))
        local = with_local(UNINFORMED_MODEL, outcome.meanwhile).local
        return cls(outcome, local, [*pulls, *pairs], *stacks)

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
    designs: Sequence[Design], prior: SwingModel, near: SwingModel, without: Collection[str] = ()
) -> dict[Term, float]:
    """Gauss-Newton steps from `near`, penalised towards the prior, with some terms left out."""
    values = dict(near.lacking(without).coefficients)
    latest: dict[int, Matched] = {}
    for _ in range(_MAX_STEPS if designs else 0):
        equations = []
        for index, design in enumerate(designs):
            contest = design.outcome.contest
            model = replace(prior, coefficients=values, local=design.local).lacking(without)
            odds = design.odds(np.array([values.get(term, 0.0) for term in design.terms]))
            flows = latest[index] = match(contest, contest.previous, odds, latest.get(index))
            added = adjustments(flows)
            slopes = np.dstack(
                [contest.flow_weight[..., None] * design.slopes(flows), *added.values()]
            )
            normal = _normal_equations(design.outcome, model.adjusted(flows, added), slopes)
            equations.append(([*design.terms, *added], *normal))
        step = _step(equations, values, prior, without)
        longest = max(map(abs, step.values()))
        values |= {t: values.get(t, 0.0) + change / max(longest, 1) for t, change in step.items()}
        if longest < _SETTLED:
            break
    return values


def with_local(model: SwingModel, local: Mapping[str, Outcome]) -> SwingModel:
    """Adds what the model's flows leave out of some local elections."""
    shapes = {name: _local_shape(outcome, model) for name, outcome in local.items()}
    return replace(model, local={**model.local, **shapes})


def _step(
    equations: Sequence[tuple[list[Term], Floats, Floats]],
    values: Mapping[Term, float],
    prior: SwingModel,
    without: Collection[str],
) -> dict[Term, float]:
    """Solves the sum of the elections' normal equations, each of which has its own terms."""
    names = list(dict.fromkeys(term for terms, _, _ in equations for term in terms))
    position = {term: index for index, term in enumerate(names)}
    penalty = np.array([_penalty(term, prior) for term in names])
    distance = [prior.coefficients.get(term, 0.0) - values.get(term, 0.0) for term in names]
    curvature, gradient = np.diag(penalty), penalty * distance
    for terms, own_curvature, own_gradient in equations:
        rows = [position[term] for term in terms]
        curvature[np.ix_(rows, rows)] += own_curvature
        gradient[rows] += own_gradient
    free = [position[term] for term in names if term.name not in without]
    step = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
    return {names[row]: float(change) for row, change in zip(free, step, strict=True)}


def _local_shape(outcome: Outcome, model: SwingModel) -> LocalShape:
    """Rates of transfer that explain what the model's flows miss in a local election."""
    contest, flows = outcome.contest, model.flows(outcome.contest)
    changes = transfers(flows)
    slopes = np.stack(list(changes.values()), axis=-1)
    rates, penalty = np.zeros(len(changes)), _TRANSFER_PENALTY * np.eye(len(changes))
    for _ in range(_REWEIGHTINGS):
        curvature, gradient = _normal_equations(outcome, flows.shares + slopes @ rates, slopes)
        rates += np.linalg.solve(curvature + penalty, gradient - penalty @ rates)
    swing = np.average(contest.swing, axis=0, weights=contest.votes)
    return LocalShape(
        swing=dict(zip(map(str, contest.parties), swing.tolist(), strict=True)),
        rates=dict(zip(changes, rates.tolist(), strict=True)),
    )


def _penalty(term: Term, prior: SwingModel) -> float:
    elections = prior.elections if term in prior.coefficients else 0
    return _OWN_PENALTIES.get(term.name, _PENALTY) + elections * _PENALTY_PER_PRIOR_ELECTION


def _normal_equations(outcome: Outcome, shares: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """Weighted as for Student's t, so that a few freak seats do not set the shape."""
    standing = outcome.contest.standing
    errors, slopes = (outcome.shares - shares)[standing], slopes[standing]
    typical = max(float(np.mean(errors**2)), 1e-6)
    credit = len(shares) / (len(shares) + _AREAS_FOR_HALF_WEIGHT)
    weighted = slopes.T * (credit / len(errors) / (typical / 2 + errors**2 / 4))
    return weighted @ slopes, weighted @ errors
