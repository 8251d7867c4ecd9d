"""Choose the model's constants on five elections, and score them on the sixth.

The candidates are a Latin hypercube over wide ranges, and do not include the defaults.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import qmc

from benchmarks._hierarchical_data import (
    District,
    cell_scores,
    error_index,
    print_coverage,
    split_ticket_districts,
)
from hustings.flows.framing import frame_problem
from hustings.flows.hierarchical import Settings, fit_hierarchical
from hustings.flows.hierarchical.correction import correct
from hustings.flows.hierarchical.pattern import fit_pattern
from hustings.flows.hierarchical.results import arrange
from hustings.flows.hierarchical.tables import area_tables
from hustings.flows.problem import Problem

CANDIDATES = 12
RANGES = {
    "loyalty": (0.0, 2.0),
    "affinity": (0.0, 1.5),
    "direct_affinity": (0.0, 3.0),
    "cell_spread": (0.3, 1.0),
    "context": (0.0, 1.2),
    "slope_spread": (0.2, 1.5),
}
SHRINKAGES = (0.0, 0.06, 0.12, 0.18, 0.24)
DISCREPANCIES = (0.1, 0.2, 0.3)
INTERVAL = 0.8


def as_problem(district: District) -> Problem:
    return frame_problem(district.before, district.after, groups=None, non_voter=None)[1]


def candidate_errors(districts: Sequence[District], problems: Sequence[Problem]) -> pd.DataFrame:
    """Districts x candidates. One fit of the pattern serves every shrinkage."""
    design = qmc.LatinHypercube(len(RANGES), rng=0).random(CANDIDATES)
    points = qmc.scale(design, *zip(*RANGES.values(), strict=True)).round(2).tolist()
    candidates = [Settings(**dict(zip(RANGES, point, strict=True))) for point in points]
    rows = []
    for district, problem in zip(districts, problems, strict=True):
        results, order = arrange(problem)
        truth = district.truth.to_numpy()[np.ix_(order.origins, order.destinations)]
        errors = {}
        for candidate in candidates:
            pattern = fit_pattern(results, candidate)
            for settings in (replace(candidate, shrinkage=value) for value in SHRINKAGES):
                log_odds, _ = correct(pattern, results, settings)
                errors[settings] = error_index(area_tables(results, log_odds[None]).sum(0), truth)
        rows.append(errors)
    return pd.DataFrame(rows, [district.election for district in districts])


def interval_scores(
    districts: Sequence[District], problems: Sequence[Problem], settings: Settings
) -> pd.DataFrame:
    cells = []
    for district, problem in zip(districts, problems, strict=True):
        posterior = fit_hierarchical(problem, settings=settings)
        voters = posterior.shares[0] * posterior.origin_voters[:, None]
        cells.append(cell_scores(district, *np.quantile(voters, [0.1, 0.9], axis=0)))
    return pd.concat(cells, ignore_index=True)


def main() -> None:
    districts = split_ticket_districts()
    problems = [as_problem(district) for district in districts]
    errors = candidate_errors(districts, problems)
    chosen = {election: errors.drop(election).mean().idxmin() for election in errors.index.unique()}
    intervals = {
        (settings, value): interval_scores(
            districts, problems, replace(settings, cell_discrepancy=value)
        )
        for settings in set(chosen.values())
        for value in DISCREPANCIES
    }

    held_out_errors, held_out_cells = [], []
    for election, settings in chosen.items():
        misses = {}
        for value in DISCREPANCIES:
            cells = intervals[settings, value]
            misses[value] = abs(cells["covered"][cells["election"] != election].mean() - INTERVAL)
        discrepancy = min(misses, key=misses.__getitem__)
        cells = intervals[settings, discrepancy]
        held_out_cells.append(cells[cells["election"] == election])
        held_out_errors.append(errors.loc[election, settings])
        values = ", ".join(f"{name} {getattr(settings, name)}" for name in (*RANGES, "shrinkage"))
        print(f"{election} left out: {held_out_errors[-1].mean():.2f} with {values},", end=" ")
        print(f"cell_discrepancy {discrepancy}")
    mean = pd.concat(held_out_errors).mean()
    print(f"Mean error index, each election left out: {mean:.2f} (target: at most 5.8)\n")
    print_coverage(pd.concat(held_out_cells))


if __name__ == "__main__":
    main()
