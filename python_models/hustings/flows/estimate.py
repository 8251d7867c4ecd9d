"""`fit_flows`: the way in to all three models."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL, tails
from hustings.flows.cleaning import check_votes
from hustings.flows.framing import by_name, frame_problem
from hustings.flows.newness import is_really_new
from hustings.flows.prior import FlowPrior
from hustings.flows.result import FlowFit

# Best first, by how well each recovers flows that are known.
MODELS = ("hierarchical", "baseline", "latent")


def fit_flows(
    before: pd.DataFrame,
    after: pd.DataFrame,
    model: str = MODELS[0],
    groups: Any = None,
    seed: int = 0,
    prior: pd.DataFrame | Mapping[str, float] | None = None,
    non_voter: Hashable | None = "DNV",
    new_party: Hashable | None = None,
    covariates: pd.DataFrame | None = None,
    *,
    zeros: Iterable[tuple[Hashable, Hashable]] | None = None,
    interval: float = DEFAULT_INTERVAL,
    draws: int = 1000,
    approximate: bool = False,
) -> FlowFit:
    """Estimate who switched to whom between two results for the same areas.

    Args:
        before, after: A row per area and a column per option, as counts or shares. The same
            name on both sides is the same party. NaN means that it did not stand.
        model: "hierarchical", or the post's "baseline" or "latent".
        groups: Each area's council or district, for the hierarchical model to pool through.
        prior: A survey's respondents, origins by destinations; or, for the baseline and latent
            models, settings of `FlowPrior` such as `{"retention": 0.8}`.
        non_voter: The option that means "did not vote".
        new_party: A party whose earlier support is inferred where it did not stand. The latent
            model finds it if it is not named.
        covariates: Numbers that describe each area (hierarchical model).
        zeros: (origin, destination) pairs between which nobody moved (hierarchical model).
        interval: The probability within every `_lower` and `_upper`.
        draws: Per chain, for the baseline and latent models.
        approximate: Fit those two by Laplace, not NUTS: close for predictions, rough for cells.
    """
    if model not in MODELS:
        raise InputError(f"There is no model {model}. Choose from {', '.join(MODELS)}.")
    if not isinstance(seed, Integral) or seed < 0 or draws < 4:
        raise InputError("seed must be a whole number from 0, and draws 4 or more.")
    tails(interval)
    survey, settings = (prior, {}) if isinstance(prior, pd.DataFrame) else (None, prior or {})
    if settings and model == "hierarchical":
        raise InputError("The hierarchical model's prior is a survey table, not settings.")
    linear_prior = FlowPrior.from_settings(settings)
    if model == "latent" and new_party is None:
        new_party = _find_new_party(check_votes(before, "before"), check_votes(after, "after"))
    frame, problem = frame_problem(
        before,
        after,
        groups=groups,
        covariates=covariates,
        non_voter=non_voter,
        new_party=new_party,
        survey=survey,
        zeros=zeros,
    )
    # Each model's libraries take seconds to load, so only the chosen one's are.
    if model == "hierarchical":
        from hustings.flows.hierarchical import fit_hierarchical

        posterior = fit_hierarchical(problem, seed)
    else:
        from hustings.flows.linear.fit import fit_linear

        posterior = fit_linear(
            problem, linear_prior, seed, draws, model == "latent", not approximate
        )
    fit = FlowFit(model, frame, problem, posterior, interval)
    for note in fit.notes:
        warnings.warn(note, stacklevel=2)
    return fit


def _find_new_party(before: pd.DataFrame, after: pd.DataFrame) -> Hashable:
    earlier = by_name(before, after.columns).set_axis(after.columns, axis="columns")
    new = [name for name in after if is_really_new(earlier[name] > 0, after[name] > 0)]
    if len(new) != 1:
        found = f"{', '.join(map(str, new))} are all new" if new else "no party is new"
        raise InputError(f"The latent model needs one new party, and {found}. Name it: new_party.")
    return new[0]
