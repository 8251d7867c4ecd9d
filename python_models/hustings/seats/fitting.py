"""Fits the shape of the swing to past results, by robust penalised least squares."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from hustings.core.arrays import Floats
from hustings.seats.evidence import Outcome
from hustings.seats.matching import Matched, match
from hustings.seats.model import LocalShape, SwingModel
from hustings.seats.terms import Term, odds, seat_terms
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


def fit_coefficients(
    outcomes: Sequence[Outcome], prior: SwingModel, without: Collection[str] = ()
) -> dict[Term, float]:
    """Gauss-Newton steps from the prior. Terms named in `without` are left out."""
    start = {term: value for term, value in prior.coefficients.items() if term.name not in without}
    all_terms = [
        {term: values for term, values in seat_terms(o.contest).items() if term.name not in without}
        for o in outcomes
    ]
    names = list(dict.fromkeys(term for terms in all_terms for term in terms))
    if not names:
        return start
    position = {term: index for index, term in enumerate(names)}
    centre = np.array([start.get(term, 0.0) for term in names])
    penalty = np.array([_penalty(term, prior) for term in names])
    values = centre.copy()
    latest: dict[int, Matched] = {}
    for _ in range(_MAX_STEPS):
        curvature, gradient = np.diag(penalty), penalty * (centre - values)
        coefficients = dict(zip(names, values, strict=True))
        for index, (outcome, terms) in enumerate(zip(outcomes, all_terms, strict=True)):
            contest, near = outcome.contest, latest.get(index)
            flows = latest[index] = match(
                contest, contest.previous, odds(terms, coefficients), near
            )
            order, slopes = _slopes(flows, terms)
            own_curvature, own_gradient = _normal_equations(outcome, flows.shares, slopes)
            rows = [position[term] for term in order]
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


def _slopes(flows: Matched, terms: Mapping[Term, Floats]) -> tuple[list[Term], Floats]:
    """How shares move with each coefficient (seats x parties x terms), the totals held fixed."""
    pulls = [term for term in terms if terms[term].shape[1] == 1]
    pairs = [term for term in terms if terms[term].shape[1] > 1]
    slopes = [flows.response @ np.stack([terms[term][:, 0] for term in pulls], axis=-1)]
    for term in pairs:
        mean = np.einsum("...j,...j->...", flows.rates, terms[term])[..., None]
        slopes.append(np.einsum("sij,sij->sj", flows.voters, terms[term] - mean)[..., None])
    return pulls + pairs, flows.holding_totals(np.concatenate(slopes, axis=-1))


def _normal_equations(outcome: Outcome, shares: Floats, slopes: Floats) -> tuple[Floats, Floats]:
    """Weighted as for Student's t, so that a few freak seats do not set the shape."""
    standing = outcome.contest.standing
    errors, slopes = (outcome.shares - shares)[standing], slopes[standing]
    typical = max(float(np.mean(errors**2)), 1e-6)
    credit = len(shares) / (len(shares) + _AREAS_FOR_HALF_WEIGHT)
    weighted = slopes.T * (credit / len(errors) / (typical / 2 + errors**2 / 4))
    return weighted @ slopes, weighted @ errors
