"""Fits the baseline or the latent model."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import log_ndtr, ndtri_exp

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.sampling.compiling import compile_density
from hustings.core.sampling.samplers import sample_laplace, sample_nuts
from hustings.core.sampling.target import standardise
from hustings.flows.linear import models
from hustings.flows.linear.predictor import LinearPredictor
from hustings.flows.posterior import Posterior
from hustings.flows.prior import FlowPrior
from hustings.flows.problem import Problem

MAX_HIDDEN_VALUES = 4_000_000  # draws x areas kept of the hidden support


def fit_linear(
    problem: Problem, prior: FlowPrior, seed: int, draws: int, is_latent: bool, is_exact: bool
) -> Posterior:
    if problem.zeros is not None or problem.areas.covariates.size:
        raise InputError('Only model="hierarchical" takes covariates or cells that must be zero.')
    sizes = problem.after.sum(axis=1) if problem.is_counts else np.ones(len(problem.after))
    before = problem.areas.before / problem.areas.before.sum(axis=1, keepdims=True)
    after = problem.after / sizes[:, None]
    concentrations = prior.concentrations(problem.origins, problem.destinations, problem.non_voter)
    if problem.survey is not None:
        concentrations = concentrations + problem.survey
    weights = concentrations.sum(axis=1, keepdims=True)
    mean = concentrations / weights

    data: list[Any] = [concentrations, before.T @ before, before.T @ after]
    data += [np.array(float(value)) for value in (np.vdot(after, after), after.size, prior.noise)]
    start: list[Any] = [mean, prior.noise / 2]
    if is_latent:
        new = problem.origins.index(problem.new_party)
        is_absent = before[:, new] == 0
        identity = np.eye(len(problem.origins))
        swaps = identity[new] - np.delete(identity, new, axis=0)
        ones = np.ones(len(swaps))
        data += [before[is_absent], after[is_absent], swaps, ones, np.array(prior.hidden_support)]
        start.append(ones / len(ones))

    density = compile_density(models.latent if is_latent else models.baseline)
    sample = sample_nuts if is_exact else sample_laplace
    (flows, noise, *rest), verdict = sample(standardise(density, data, start), draws, seed)
    predictor = LinearPredictor.from_draws(_pooled(flows), _pooled(noise))
    posterior = Posterior(
        shares=flows,
        origin_voters=sizes @ before,
        prior_spread=np.sqrt(mean * (1 - mean) / (weights + 1)),
        diagnostics=verdict,
        predict=predictor,
        parameters={"noise": noise},
    )
    if not is_latent:
        return posterior

    moves = _pooled(rest[0]) @ swaps
    shifts = np.einsum("do,dok->dk", moves, _pooled(flows))
    step = -(-len(moves) * len(before) // MAX_HIDDEN_VALUES)
    kept = (_pooled(flows)[::step], shifts[::step], _pooled(noise)[::step])
    hidden = _draw_hidden(before, after, *kept, prior.hidden_support, seed) * is_absent
    hidden_voters = np.repeat(hidden @ sizes, step)[: len(moves), None]
    voters = np.maximum(posterior.origin_voters + hidden_voters * moves, 0)
    return replace(
        posterior,
        origin_voters=voters.reshape(flows.shape[:-1]),
        predict=replace(predictor, new=new, hidden_shift=prior.hidden_support * shifts.mean(0)),
        parameters={"noise": noise, "substitution": rest[0]},
        hidden_support=hidden,
        substitution=np.insert(_pooled(rest[0]), new, 0, axis=1),
    )


def _pooled(draws: Floats) -> Floats:
    return draws.reshape(-1, *draws.shape[2:])


def _draw_hidden(
    before: Floats,
    after: Floats,
    flows: Floats,
    shifts: Floats,
    noise: Floats,
    scale: float,
    seed: int,
) -> Floats:
    """Given the rest, each area's hidden share is a normal cut off at zero."""
    along = shifts @ after.T - np.einsum("dok,dk->do", flows, shifts) @ before.T
    spread = ((shifts**2).sum(axis=1) / noise**2 + 1 / scale**2)[:, None] ** -0.5
    score = along * spread / noise[:, None] ** 2
    log_uniform = -np.random.default_rng(seed).exponential(size=score.shape)
    return spread * (score - ndtri_exp(log_uniform + log_ndtr(score)))
