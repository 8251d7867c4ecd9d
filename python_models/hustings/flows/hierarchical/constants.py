"""What was learned from elections whose flows are known. Effects and spreads are in log odds."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class SurveyPrior:
    """How voters move between two elections. `benchmarks.hierarchical_library` fits it."""

    loyalty: float  # of a party with a fifth of the vote at both
    size: float  # its change with the log of the party's share
    change: float  # and with the log of the factor by which the party grew or shrank
    non_voters: float  # the loyalty of those who did not vote
    others: float  # and of those who chose one of the pooled small parties
    same_family: float  # added to the flow between two parties of one family
    same_bloc: float  # between blocs that are not families; rivals have its negative
    family_loyalty: Mapping[str, float]  # added to a party's own, by `options.FAMILIES`
    families: Mapping[str, float]  # left to right: two parties' affinity is the product
    cell_sd: float  # of each cell alone
    pair_sd: float  # shared by the flows each way between two options
    unplaced_sd: float  # likewise, added where a party's position is not known
    loyalty_sd: float  # shared by every option's loyalty


@dataclass(frozen=True)
class PlainPrior:
    """For the kinds of problem that no survey describes."""

    loyalty: float  # added to the cells of a party's own name or candidate
    correlation: float  # the weight of two options' correlation across areas
    pooled_correlation: float  # the same, for the voters of a pool of small parties
    cell_sd: float  # of each cell alone
    loyalty_sd: float  # shared by every option's loyalty


@dataclass(frozen=True)
class Bias:
    """How the pattern that areas show departs from the pattern among individuals.

    A pull is a term in a destination's log odds that everyone in an area shares.
    """

    exaggeration: float  # multiplies the log odds
    small_party: float  # added to loyalty for each factor of e by which a party is smaller
    discrepancy_sd: float  # of each cell
    context: float  # how far an area's make-up sways everyone in it, as it would an individual
    context_sd: float  # and in any other way
    slope_areas: float  # the most areas that the slopes can be worth
    covariance_areas: float  # and the residuals' covariance
    area_sd: float  # the typical pull on a destination that is peculiar to one area
    pull_power: float  # at 1 both pulls are alike in log odds; at 0 small destinations' are larger


@dataclass(frozen=True)
class Constants:
    """All but `surveys` are fitted by `benchmarks.hierarchical_constants`."""

    surveys: SurveyPrior
    partial_correlation: float  # its weight beside the surveys, which know no geography
    stability: float  # likewise
    same_day: PlainPrior  # and for groups, of which there are too few elections to learn from
    runoff: PlainPrior
    turnout: PlainPrior
    over_time_bias: Bias
    same_day_bias: Bias
    runoff_bias: Bias
    turnout_bias: Bias


LEARNED = Constants(
    surveys=SurveyPrior(
        loyalty=2.79,
        size=-0.68,
        change=-0.97,
        non_voters=1.45,
        others=1.95,
        same_family=0.26,
        same_bloc=0.36,
        family_loyalty={
            "lef": 0.26,
            "eco": -0.46,
            "soc": -0.12,
            "eth": 0.76,
            "lib": -0.08,
            "agr": -0.48,
            "mrp": 0.19,
            "nat": 0.17,
        },
        families={
            "lef": -0.92,
            "eco": -0.87,
            "soc": -0.51,
            "eth": -0.3,
            "lib": 0.32,
            "agr": 0.38,
            "mrp": 0.67,
            "nat": 0.64,
        },
        cell_sd=0.32,
        pair_sd=0.4,
        unplaced_sd=0.59,
        loyalty_sd=0.32,
    ),
    partial_correlation=1.0,
    stability=1.44,
    same_day=PlainPrior(
        loyalty=0.96,
        correlation=0.98,
        pooled_correlation=0.42,
        cell_sd=0.57,
        loyalty_sd=0.14,
    ),
    runoff=PlainPrior(
        loyalty=0.0,
        correlation=0.0,
        pooled_correlation=0.0,
        cell_sd=0.49,
        loyalty_sd=0.0,
    ),
    turnout=PlainPrior(
        loyalty=0.89,
        correlation=0.0,
        pooled_correlation=0.0,
        cell_sd=0.26,
        loyalty_sd=0.37,
    ),
    over_time_bias=Bias(
        exaggeration=1.85,
        small_party=1.14,
        discrepancy_sd=0.6,
        context=0.0,
        context_sd=0.089,
        slope_areas=15,
        covariance_areas=11,
        area_sd=0.022,
        pull_power=0.0,
    ),
    same_day_bias=Bias(
        exaggeration=1.28,
        small_party=0.0,
        discrepancy_sd=0.28,
        context=0.15,
        context_sd=0.1,
        slope_areas=140,
        covariance_areas=150,
        area_sd=0.026,
        pull_power=0.61,
    ),
    runoff_bias=Bias(
        exaggeration=1.19,
        small_party=0.0,
        discrepancy_sd=0.085,
        context=0.0,
        context_sd=0.11,
        slope_areas=960,
        covariance_areas=30,
        area_sd=0.042,
        pull_power=0.0,
    ),
    turnout_bias=Bias(
        exaggeration=1.32,
        small_party=0.0,
        discrepancy_sd=0.53,
        context=0.0,
        context_sd=0.051,
        slope_areas=1700,
        covariance_areas=94,
        area_sd=0.06,
        pull_power=0.0,
    ),
)
