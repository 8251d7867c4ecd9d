"""Fits the baseline or the latent model."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.core.errors import InputError
from hustings.core.sampling.compiling import compile_density
from hustings.core.sampling.samplers import sample_laplace, sample_nuts
from hustings.core.sampling.target import Target, standardise
from hustings.flows.linear import models
from hustings.flows.linear.hidden import Hidden
from hustings.flows.linear.predictor import LinearPredictor
from hustings.flows.posterior import Posterior
from hustings.flows.prior import FlowPrior
from hustings.flows.problem import Problem

# No share is known better than this. Without it, a perfect fit would drive the noise to zero.
SHARE_PRECISION = 1e-4
MAX_EXACT_AREAS = 1000  # past this many without the new party, their sum is expanded
MAX_EXPANSIONS = 30  # if the expansion's centre is still moving then, the exact sum is used
SETTLED = 0.02  # it has stopped once no area's mean support moves by this many standard deviations
MAX_HIDDEN_VALUES = 4_000_000  # draws x areas kept of the hidden support


def fit_linear(
    problem: Problem, prior: FlowPrior, seed: int, draws: int, is_latent: bool, is_exact: bool
) -> Posterior:
    if problem.zeros is not None or problem.areas.covariates.size:
        raise InputError('Only model="hierarchical" takes covariates or cells that must be zero.')
    sizes = problem.after.sum(axis=1) if problem.is_counts else np.ones(len(problem.after))
    before = as_shares(problem.areas.before)
    after = problem.after / sizes[:, None]
    distinct = len(pd.DataFrame(np.hstack([before, after])).drop_duplicates())
    if distinct <= len(problem.origins):
        raise InputError(
            f"One matrix fits {distinct} distinct areas exactly, leaving no error to learn from. "
            'Give more areas than options, or use model="hierarchical".'
        )
    concentrations = prior.concentrations(problem.origins, problem.destinations, problem.non_voter)
    if problem.survey is not None:
        concentrations = concentrations + problem.survey
    weights = concentrations.sum(axis=1, keepdims=True)
    mean = concentrations / weights

    # In the order that `models._one_matrix` takes them.
    data: list[Any] = [concentrations, before.T @ before, before.T @ after]
    squares = np.vdot(after, after) + after.size * SHARE_PRECISION**2
    data += [np.array(float(value)) for value in (squares, after.size, prior.noise)]
    start: list[Any] = [mean, np.array(prior.noise / 2)]
    if is_latent:
        new = problem.origins.index(problem.new_party)
        is_absent, identity = before[:, new] == 0, np.eye(len(problem.origins))
        swaps = identity[new] - np.delete(identity, new, axis=0)
        hidden = Hidden(np.hstack([after, before])[is_absent], swaps, prior.hidden_support)
        target = _latent_target(hidden, data, start)
    else:
        target = standardise(compile_density(models.baseline), data, start)

    sample = sample_nuts if is_exact else sample_laplace
    (flows, noise, *rest), verdict = sample(target, draws, seed)
    predictor = LinearPredictor.from_draws(np.concatenate(flows), np.concatenate(noise))
    posterior = Posterior(
        shares=flows,
        origin_voters=sizes @ before,
        prior_spread=np.sqrt(mean * (1 - mean) / (weights + 1)),
        diagnostics=verdict,
        kind=problem.kind,
        notes=_notes(problem),
        predict=predictor,
        parameters=dict(zip(["noise", "substitution"], [noise, *rest], strict=False)),
    )
    if not is_latent:
        return posterior
    substitution = np.concatenate(rest[0])
    shift = hidden.shifts(np.concatenate(flows), substitution).mean(axis=0)
    return replace(
        _with_hidden_support(posterior, hidden, is_absent, sizes, seed),
        predict=replace(predictor, new=new, hidden_shift=hidden.scale * shift),
        substitution=np.insert(substitution, new, 0, axis=1),
    )


def _notes(problem: Problem) -> tuple[str, ...]:
    notes = ["The intervals are conditional on this model: one matrix in every area."]
    if problem.positions or problem.kind not in (None, "over_time"):
        notes.append("This model's prior takes no account of kind or positions.")
    return tuple(notes)


def _latent_target(hidden: Hidden, data: list[Floats], start: list[Floats]) -> Target:
    density = compile_density(models.latent)
    mode = [*start, np.full(len(hidden.swaps), 1 / len(hidden.swaps))]
    if len(hidden.results) <= MAX_EXACT_AREAS:
        return standardise(density, [*data, *hidden.exact_data()], mode)
    direction = hidden.direction_at(*mode)
    for _ in range(MAX_EXPANSIONS):
        target = standardise(density, [*data, *hidden.expanded_data(direction)], mode)
        mode = target.split(target.values(np.zeros(target.size)))
        last, direction = direction, hidden.direction_at(*mode)
        if np.abs(hidden.results @ (direction - last)).max() < SETTLED:
            return target
    return standardise(density, [*data, *hidden.exact_data()], mode)


def _with_hidden_support(
    posterior: Posterior, hidden: Hidden, is_absent: Flags, sizes: Floats, seed: int
) -> Posterior:
    """Hidden supporters are counted with the new party, not with what they chose instead."""
    flows, noise, substitution = map(
        np.concatenate, [posterior.shares, *posterior.parameters.values()]
    )
    step = math.ceil(len(flows) * len(sizes) / MAX_HIDDEN_VALUES)
    support = np.zeros((len(flows[::step]), len(sizes)))
    support[:, is_absent] = hidden.draw(flows[::step], noise[::step], substitution[::step], seed)
    supporters = np.repeat(support @ sizes, step)[: len(flows), None]
    voters = np.maximum(posterior.origin_voters + supporters * (substitution @ hidden.swaps), 0)
    return replace(
        posterior, origin_voters=voters.reshape(posterior.shares.shape[:-1]), hidden_support=support
    )
