"""Learns a swing model from evidence."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from hustings.seats.errors import fit_errors
from hustings.seats.evidence import Evidence, Outcome, read_outcome
from hustings.seats.fitting import fit_coefficients, fit_local_shape
from hustings.seats.inputs import Blocs
from hustings.seats.model import METHODS, SwingModel
from hustings.seats.priors import DEFAULT_MODEL


def learn_swing(
    evidence: Sequence[Evidence],
    blocs: Blocs | None = None,
    *,
    prior: SwingModel = DEFAULT_MODEL,
    regional_targets: bool = False,
) -> SwingModel:
    """The prior, updated. Errors are smaller if the model will be given `regional_targets`."""
    general = [read_outcome(item, blocs) for item in evidence if not item.local]
    local = {
        item.name or f"evidence {number}": read_outcome(item, blocs)
        for number, item in enumerate(evidence, start=1)
        if item.local
    }
    return with_errors(learn_shape(general, local, prior), general, prior, regional_targets)


def learn_shape(
    general: Sequence[Outcome],
    local: dict[str, Outcome],
    prior: SwingModel,
    without: Collection[str] = (),
) -> SwingModel:
    """Flows from general elections; then, from local ones, what those flows leave out."""
    coefficients = fit_coefficients(general, prior, without)
    model = replace(prior, coefficients=coefficients, elections=prior.elections + len(general))
    shapes = {name: fit_local_shape(outcome, model, without) for name, outcome in local.items()}
    return replace(model, local={**prior.local, **shapes})


def with_errors(
    model: SwingModel, general: Sequence[Outcome], prior: SwingModel, regional_targets: bool
) -> SwingModel:
    """Errors are measured out of sample: each election is projected from the others."""
    if not general:
        return model
    held_out = [
        (
            outcome if regional_targets else outcome.nationally(),
            learn_shape([other for other in general if other is not outcome], {}, prior),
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
    return replace(model, errors=errors)
