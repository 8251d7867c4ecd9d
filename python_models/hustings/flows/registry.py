"""The flow models, and all that the rest of the package needs to know about each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from hustings.core.errors import InputError
from hustings.core.labels import name_key
from hustings.flows.posterior import Posterior
from hustings.flows.prior import FlowPrior
from hustings.flows.problem import Problem


@dataclass(frozen=True)
class FitOptions:
    """A model reads those that apply to it."""

    seed: int
    draws: int
    prior: FlowPrior = field(default_factory=FlowPrior)
    approximate: bool = False


@dataclass(frozen=True)
class FlowModel:
    name: str
    fit: Callable[[Problem, FitOptions], Posterior]
    # One matrix holds everywhere. Such a model's intervals are conditional on that, its prior is
    # a `FlowPrior`, and it predicts with its matrix, knowing nothing of who stands.
    has_one_matrix: bool = False
    # It needs a new party, and counts that party's supporters where it did not stand.
    counts_intentions: bool = False
    # How it did between elections whose true flows are known, as docs/validation.md measures it.
    track_record: str = ""

    @property
    def ignores_new_party(self) -> bool:
        return self.has_one_matrix and not self.counts_intentions


# Each model's libraries take seconds to load, so only the chosen one's are.
def _fit_hierarchical(problem: Problem, options: FitOptions) -> Posterior:
    from hustings.flows.hierarchical import fit_hierarchical

    return fit_hierarchical(problem, options.seed)


def _fit_linear(problem: Problem, options: FitOptions, is_latent: bool) -> Posterior:
    from hustings.flows.linear.fit import fit_linear

    return fit_linear(
        problem, options.prior, options.seed, options.draws, is_latent, not options.approximate
    )


# Best first, by how well each recovers flows that are known.
REGISTRY = (
    FlowModel(
        "hierarchical",
        _fit_hierarchical,
        track_record=(
            "Against surveys of four British general elections, with nothing learned from Britain, "
            "it put 7% of voters in the wrong cell, and its 80% intervals held 72% of cells once "
            "the surveys' own noise is allowed for. It overstated loyalty by 3 points for large "
            "parties and 13 for small ones. No survey of local elections was to hand."
        ),
    ),
    FlowModel("baseline", partial(_fit_linear, is_latent=False), has_one_matrix=True),
    FlowModel(
        "latent", partial(_fit_linear, is_latent=True), has_one_matrix=True, counts_intentions=True
    ),
)
MODELS = tuple(model.name for model in REGISTRY)


def flow_model(name: str) -> FlowModel:
    if name_key(name) not in MODELS:
        raise InputError(f"There is no model {name}. Choose from {', '.join(MODELS)}.")
    return REGISTRY[MODELS.index(name_key(name))]
