"""Learns a swing model from evidence."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from hustings.core.errors import InputError
from hustings.seats.errors import fit_errors
from hustings.seats.evidence import Evidence, Outcome, read_outcome
from hustings.seats.fitting import fit_coefficients, fit_local_shape
from hustings.seats.inputs import Blocs
from hustings.seats.model import METHODS, SwingModel
from hustings.seats.priors import DEFAULT_MODEL

Learner = Callable[[tuple[Outcome, ...]], SwingModel]


def learn_swing(
    evidence: Sequence[Evidence],
    blocs: Blocs | None = None,
    *,
    prior: SwingModel = DEFAULT_MODEL,
    regional_targets: bool = False,
) -> SwingModel:
    """The prior, updated. Errors are smaller if the model will be given `regional_targets`."""
    if not all(isinstance(item, Evidence) for item in evidence):
        raise InputError("Give each pair as Evidence(before, after, local=True or False).")
    general = tuple(read_outcome(item, blocs) for item in evidence if not item.local)
    local = {
        item.name or f"evidence {number}": read_outcome(item, blocs)
        for number, item in enumerate(evidence, start=1)
        if item.local
    }
    return with_local(with_errors(learner(prior), general, regional_targets), local)


def learner(prior: SwingModel) -> Learner:
    """`learn_flows` from this prior. Held-out sets recur, so each is fitted only once."""
    return cache(partial(learn_flows, prior=prior))


def learn_flows(
    general: Sequence[Outcome], prior: SwingModel, without: Collection[str] = ()
) -> SwingModel:
    coefficients = fit_coefficients(general, prior, without)
    return replace(prior, coefficients=coefficients, elections=prior.elections + len(general))


def with_local(
    model: SwingModel, local: Mapping[str, Outcome], without: Collection[str] = ()
) -> SwingModel:
    """Adds what the model's flows leave out of some local elections."""
    shapes = {name: fit_local_shape(outcome, model, without) for name, outcome in local.items()}
    return replace(model, local={**model.local, **shapes})


def with_errors(learn: Learner, general: tuple[Outcome, ...], regional_targets: bool) -> SwingModel:
    """The flows, with errors measured out of sample: each election is projected from the others."""
    prior = learn(())
    if not general:
        return prior
    held_out = [
        (
            outcome if regional_targets else outcome.nationally(),
            learn(tuple(other for other in general if other is not outcome)),
        )
        for outcome in general
    ]
    errors = {
        method: fit_errors(
            [(outcome, others.shares(outcome.contest, method)) for outcome, others in held_out],
            prior.errors[method],
            prior.elections,
        )
        for method in METHODS
    }
    return replace(learn(general), errors=errors)
