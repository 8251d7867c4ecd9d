"""The accounts of the areas that the model weighs against each other."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.core.raking import rake
from hustings.flows.hierarchical import prior
from hustings.flows.hierarchical.constants import Bias, Constants
from hustings.flows.hierarchical.geography import Geography, own_options
from hustings.flows.hierarchical.kinds import is_turnout
from hustings.flows.hierarchical.margins import Margins
from hustings.flows.hierarchical.prior import Normal
from hustings.flows.hierarchical.tables import area_tables

# Goodman's constancy assumption: one matrix holds everywhere, so areas show it without bias.
# Mild context passes for it, hence a discrepancy of about two points of loyalty. Its residuals
# are worth few enough areas that noise of a slightly different shape does not refute it.
CONSTANCY = Bias(
    exaggeration=1,
    small_party=0,
    discrepancy_sd=0.15,
    context=0,
    context_sd=0,
    slope_areas=3000,
    covariance_areas=100,
    area_sd=0.01,
    pull_power=1,
)
_CONSTANCY_SD = 0.6  # added to each cell and to loyalty: such voters are not those of the surveys
# Its prior odds. Between elections they can be generous, since real areas soon refute it.
# Real tables of the other kinds sometimes pass for it without obeying it.
_CONSTANCY_OVER_TIME, _CONSTANCY_OTHERWISE = 5.0, 0.3
_OTHER_KIND = 0.04  # the prior odds of a kind that the tables do not suggest but do not rule out
# The partial correlation for two names to be one party. Every party may have a candidate, but
# between elections few change their names.
_OWN_CANDIDATE, _NEW_NAME = 0.2, 0.5
# Of what segregation adds to loyalty, the part that the surveys' average is taken to hold already.
_SEGREGATION = 0.5
_FINALIST_LOYALTY = 4.0  # about 96%, by judgement: no counted table has a second day


@dataclass(frozen=True)
class Hypothesis:
    kind: str
    prior: Normal  # of the individuals' log odds
    bias: Bias
    offset: Floats  # origins x destinations: the bias's mean, beyond exaggeration
    discrepancy: Floats  # cells: its standard deviation
    odds: float  # before the regression is read

    @cached_property
    def ecological(self) -> Normal:
        """The prior of the log odds that areas show."""
        exaggeration = self.bias.exaggeration
        return Normal(
            exaggeration * self.prior.mean + self.offset,
            exaggeration**2 * self.prior.covariance + np.diag(self.discrepancy**2),
        )


def pose(
    results: Margins, geography: Geography, kinds: tuple[str, ...], constants: Constants
) -> list[Hypothesis]:
    """One for each kind, then constancy."""
    hypotheses = [
        _of_kind(kind, results, geography, constants, _OTHER_KIND if place else 1)
        for place, kind in enumerate(kinds)
    ]
    if is_turnout(results):  # two destinations leave too little to test constancy by
        return hypotheses
    first = hypotheses[0]
    cells_and_loyalty = np.eye(first.offset.size) + np.outer(results.same_name, results.same_name)
    covariance = first.prior.covariance + _CONSTANCY_SD**2 * cells_and_loyalty
    scale = prior.cell_scale(results.origins, results.destinations)
    constancy = replace(
        first,
        prior=Normal(first.prior.mean, covariance),
        bias=CONSTANCY,
        odds=_CONSTANCY_OVER_TIME if first.kind == "over_time" else _CONSTANCY_OTHERWISE,
        offset=np.zeros_like(first.offset),
        discrepancy=CONSTANCY.discrepancy_sd * scale,
    )
    return [*hypotheses, constancy]


def _of_kind(
    kind: str, results: Margins, geography: Geography, constants: Constants, odds: float
) -> Hypothesis:
    sides = results.origins, results.destinations
    if kind == "runoff" and not results.same_party.any():  # so the finalists must be found
        return replace(_of_kind("same_day", results, geography, constants, odds), kind=kind)
    own = results.same_name & (kind != "groups")
    if kind in {"same_day", "over_time"} and not is_turnout(results):
        is_renaming = kind == "over_time" and results.same_party.any()
        own = own_options(
            results, geography.partial_correlation, _NEW_NAME if is_renaming else _OWN_CANDIDATE
        )

    if kind == "over_time" and not is_turnout(results):
        normal, bias = _over_time(results, own, geography, constants), constants.over_time_bias
    else:
        learned, bias = constants.same_day, constants.same_day_bias
        if is_turnout(results):
            learned, bias = constants.turnout, constants.turnout_bias
        elif kind == "runoff":
            learned, bias = constants.runoff, constants.runoff_bias
        normal = prior.plain_prior(*sides, own, geography, learned)
        between = prior.affinity(*sides, constants.surveys) * (~own & (kind != "groups"))
        finalists = results.same_party & (kind == "runoff")
        normal = replace(normal, mean=normal.mean + between + _FINALIST_LOYALTY * finalists)
    offset = -bias.small_party * (own & results.destinations.is_party) * prior.earlier_size(*sides)
    discrepancy = bias.discrepancy_sd * prior.cell_scale(*sides)
    return Hypothesis(kind, normal, bias, offset, discrepancy, odds)


def _over_time(results: Margins, own: Flags, geography: Geography, constants: Constants) -> Normal:
    sides = results.origins, results.destinations
    mean = prior.survey_mean(*sides, own, constants.surveys)
    mean -= _SEGREGATION * _between_areas(results, mean)
    mean += constants.partial_correlation * geography.partial_correlation * ~own
    mean += constants.stability * geography.stability * own
    return Normal(mean, prior.survey_covariance(*sides, own, constants.surveys))


def _between_areas(results: Margins, log_odds: Floats) -> Floats:
    """What adding up areas adds to their log odds (Simpson's paradox). Surveys are national."""
    summed = area_tables(results, log_odds[None], tolerance=1e-3).sum(axis=0)
    pooled = rake(
        np.exp(log_odds) * results.allowed, summed.sum(axis=1), summed.sum(axis=0), tolerance=1e-4
    )
    return np.log((summed + 1e-9 * summed.sum()) / (pooled + 1e-9 * summed.sum())) * (summed > 0)
