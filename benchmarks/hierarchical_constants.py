"""Learn the flow model's constants again, and score it with each country or family left out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from benchmarks._calibration import (
    learn_counted,
    learn_over_time,
    print_constants,
    problem_of,
    start,
)
from benchmarks._known_flows import SURVEYED, Case, british_cases, known_cases, print_scores
from benchmarks.hierarchical_library import fit_prior, library
from hustings.core.arrays import Floats
from hustings.flows.hierarchical import fit_hierarchical
from hustings.flows.hierarchical.constants import LEARNED, Constants

# The families from which each prior and its bias are learned, and what is left out in turn.
COUNTED: dict[str, tuple[tuple[str, ...], Callable[[Case], str]]] = {
    "same_day": (("split_ticket",), lambda case: case.election),
    "runoff": (("preferences", "ranked_ballots"), lambda case: case.family),
    "turnout": (("turnout", "party_turnout"), lambda case: case.family),
}


def learn_all(cases: Sequence[Case]) -> Constants:
    surveyed = [case for case in cases if case.family in SURVEYED]
    constants = learn_over_time(surveyed, start(LEARNED.surveys))
    for name, (families, _) in COUNTED.items():
        constants = learn_counted(name, [c for c in cases if c.family in families], constants)
    return constants


def left_out(cases: Sequence[Case]) -> dict[Case, Constants]:
    """For each case, constants that owe nothing to it. No constant was learned from `race`."""
    first, found = start(LEARNED.surveys), dict.fromkeys(cases, LEARNED)
    surveys, surveyed = library(), [case for case in cases if case.family in SURVEYED]
    for country in sorted({case.election[:2] for case in surveyed}):
        prior = fit_prior([survey for survey in surveys if survey.country != country])
        others = [case for case in surveyed if case.election[:2] != country]
        learned = learn_over_time(others, replace(LEARNED, **_between_elections(start(prior))))
        found |= {case: learned for case in surveyed if case not in others}
    for name, (families, fold_of) in COUNTED.items():
        chosen = [case for case in cases if case.family in families]
        unlearned = {field: getattr(first, field) for field in (name, f"{name}_bias")}
        for fold in sorted(set(map(fold_of, chosen))):
            others = [case for case in chosen if fold_of(case) != fold]
            learned = learn_counted(name, others, replace(LEARNED, **unlearned))
            found |= {case: learned for case in chosen if fold_of(case) == fold}
    return found


def voter_draws(case: Case, constants: Constants, kind: bool, positions: bool) -> Floats:
    problem = problem_of(case, kind, positions)
    posterior = fit_hierarchical(problem, constants=constants)
    rows = [problem.origins.index(name) for name in case.cells.index]
    columns = [problem.destinations.index(name) for name in case.cells.columns]
    return (posterior.shares[0] * posterior.origin_voters[:, None])[:, *np.ix_(rows, columns)]


def _between_elections(constants: Constants) -> dict[str, object]:
    names = ("surveys", "partial_correlation", "stability", "over_time_bias")
    return {name: getattr(constants, name) for name in names}


def main() -> None:
    cases = known_cases() + british_cases()
    print_constants(learn_all(cases), LEARNED)
    constants = left_out(cases)
    print("Out of sample: each country, family or split-ticket election is left out in turn.")
    print_scores(
        cases,
        {
            name: [voter_draws(case, constants[case], is_told, is_told) for case in cases]
            for name, is_told in {"told": True, "untold": False}.items()
        },
    )


if __name__ == "__main__":
    main()
