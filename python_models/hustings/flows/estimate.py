"""The ways in: `fit_flows`, to every flow model, and `fit_predictor`."""

import warnings
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL, tails
from hustings.core.numbers import require_whole
from hustings.flows.background import (
    Positions,
    Zeros,
    read_kind,
    read_positions,
    read_survey,
    read_zeros,
)
from hustings.flows.framing import Frame, frame_problem
from hustings.flows.prediction import AreaPredictor, area_predictor
from hustings.flows.prior import FlowPrior
from hustings.flows.problem import Problem
from hustings.flows.registry import MODELS, FitOptions, flow_model
from hustings.flows.result import FlowFit

FEWEST_DRAWS = 4  # r-hat halves each chain, and each half needs a variance


def fit_flows(
    before: Any,
    after: Any,
    model: str = MODELS[0],
    groups: Any = None,
    seed: int = 0,
    prior: pd.DataFrame | Mapping[str, float] | None = None,
    non_voter: Hashable | None = "DNV",
    new_party: Hashable | None = None,
    covariates: pd.DataFrame | None = None,
    *,
    kind: str | None = None,
    positions: Positions | None = None,
    zeros: Zeros | None = None,
    interval: float = DEFAULT_INTERVAL,
    draws: int = 1000,
    approximate: bool = False,
) -> FlowFit:
    """Estimate who switched to whom between two results for the same areas.

    Args:
        before, after: Counts or shares, as pandas or Polars DataFrames in any layout that
            `read_results` takes; or what that returned, if a table needs its keywords. The same
            name on both sides is the same party. NaN means that it did not stand.
        model: "hierarchical", "baseline" or "latent".
        groups: Each area's council or district, or the name of the column that holds it, for the
            hierarchical model to pool through.
        prior: A survey's respondents, origins by destinations; or, for the baseline and latent
            models, settings of `FlowPrior` such as `{"retention": 0.8}`.
        non_voter: The option that means "did not vote".
        new_party: A party whose earlier support is inferred where it did not stand. The latent
            model finds it if it is not named.
        covariates: Numbers that describe each area, such as a census, with which the flows may
            change (hierarchical model). Blanks are allowed.
        kind: "over_time", "same_day" (split tickets), "runoff" (the finalists keep their voters)
            or "groups" (the origins are kinds of people). If left out, `fit.notes` says what
            was assumed.
        positions: Each party's family or bloc, or its place from left to right, by name.
        zeros: (origin, destination) pairs between which nobody moved (hierarchical model).
        interval: The probability within every `_lower` and `_upper`.
        draws: Per chain, for the baseline and latent models.
        approximate: Fit those two by Laplace, not NUTS: close for predictions, rough for cells.
    """
    tails(interval)  # refuses a bad one before any work is done
    survey, settings = (prior, None) if isinstance(prior, pd.DataFrame) else (None, prior)
    options = fit_options(model, seed, draws, settings, approximate)
    chosen = flow_model(model)
    frame, problem = pose_problem(
        before,
        after,
        kind=kind,
        positions=positions,
        groups=groups,
        covariates=covariates,
        non_voter=non_voter,
        new_party=new_party,
        needs_new_party=chosen.counts_intentions,
        survey=survey,
        zeros=zeros,
    )
    fit = FlowFit(chosen.name, frame, problem, chosen.fit(problem, options), interval)
    for note in frame.notes:
        warnings.warn(note, stacklevel=2)
    return fit.announced()


def fit_predictor(
    before: Any,
    after: Any,
    groups: Any = None,
    covariates: pd.DataFrame | None = None,
    non_voter: Hashable | None = "DNV",
    interval: float = DEFAULT_INTERVAL,
    *,
    regions: Any = None,
) -> AreaPredictor:
    """Learn to predict other areas' later shares from these, with no estimate of the flows.

    The arguments are those of `fit_flows`, and the result is called as its `predict_interval` is.
    `regions` are larger than groups: each area's nation, say.
    """
    tails(interval)  # refuses a bad one before any work is done
    frame, problem = frame_problem(
        before, after, groups=groups, covariates=covariates, regions=regions, non_voter=non_voter
    )
    for note in frame.notes:
        warnings.warn(note, stacklevel=2)
    return area_predictor(frame, problem, None, interval)


def fit_options(
    model: str, seed: int, draws: int, settings: Mapping[str, float] | None, approximate: bool
) -> FitOptions:
    require_whole("seed", seed, 0)
    require_whole("draws", draws, FEWEST_DRAWS)
    if not isinstance(settings, Mapping | None):
        raise InputError(
            "prior must be a pandas DataFrame of respondents, with the origins as its index; or, "
            'for the baseline and latent models, settings such as {"retention": 0.8}.'
        )
    if settings and not flow_model(model).has_one_matrix:
        raise InputError(f"The {model} model's prior is a survey table, not settings.")
    return FitOptions(seed, draws, FlowPrior.from_settings(settings or {}), approximate)


def pose_problem(
    before: Any,
    after: Any,
    *,
    kind: str | None,
    positions: Positions | None,
    survey: pd.DataFrame | None = None,
    zeros: Zeros | None = None,
    **framing: Any,
) -> tuple[Frame, Problem]:
    """All that a model is given. `framing` is the keywords of `frame_problem`."""
    kind = read_kind(kind)
    frame, problem = frame_problem(before, after, **framing)
    return frame, replace(
        problem,
        kind=kind,
        survey=None if survey is None else read_survey(survey, frame),
        zeros=None if zeros is None else read_zeros(zeros, frame),
        positions=read_positions(positions, frame, problem),
    )
