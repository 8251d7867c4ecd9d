"""Learns a swing model from evidence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from hustings.core.errors import InputError
from hustings.seats.errors import fit_errors
from hustings.seats.evidence import Evidence, Outcome, read_local, read_outcome
from hustings.seats.fitting import Design, fit_coefficients, with_local
from hustings.seats.inputs import Blocs
from hustings.seats.model import METHODS, SwingModel
from hustings.seats.priors import DEFAULT_MODEL

GeneralElections = tuple[Outcome, ...]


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
    model = Learner(prior).with_errors(general, regional_targets)
    return with_local(model, read_local(evidence, blocs))


class Learner:
    """Learns from sets of general elections. Held-out sets recur, so each is fitted only once."""

    def __init__(self, prior: SwingModel) -> None:
        self.prior = prior
        self.design = cache(Design.of)
        self.weights = cache(self._weights)
        self.before = cache(self._before)

    def with_errors(
        self, general: GeneralElections, regional_targets: bool, methods: Sequence[str] = METHODS
    ) -> SwingModel:
        """Errors are measured out of sample: each election is projected from the others."""
        if not general:
            return self.prior
        held_out = [
            (
                (outcome if regional_targets else outcome.nationally()).as_counted(),
                self.before(outcome, tuple(other for other in general if other is not outcome)),
            )
            for outcome in general
        ]
        errors = {
            method: fit_errors(
                [(outcome, model.shares(outcome.contest, method)) for outcome, model in held_out],
                self.prior.errors[method],
                self.prior.elections,
            )
            for method in methods
        }
        return replace(self.weights(general), errors=errors)

    def _weights(self, general: GeneralElections) -> SwingModel:
        prior = self.prior
        coefficients = fit_coefficients(list(map(self.design, general)), prior, prior)
        return replace(prior, coefficients=coefficients, elections=prior.elections + len(general))

    def _before(self, outcome: Outcome, training: GeneralElections) -> SwingModel:
        """The model on the eve of an election: weights from `training`, and its own wards."""
        return with_local(self.weights(training), outcome.meanwhile)
