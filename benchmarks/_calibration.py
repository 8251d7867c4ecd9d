"""Learn how far areas' evidence can be trusted, from problems whose table is known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit, ndtri

from benchmarks._known_flows import Case
from hustings.core.arrays import Floats, Integers
from hustings.core.raking import rake
from hustings.flows.estimate import pose_problem
from hustings.flows.hierarchical.constants import Bias, Constants, PlainPrior, SurveyPrior
from hustings.flows.hierarchical.geography import Geography, read_geography
from hustings.flows.hierarchical.hypotheses import pose
from hustings.flows.hierarchical.kinds import settle_kind
from hustings.flows.hierarchical.laplace import find_modes
from hustings.flows.hierarchical.margins import Margins, arrange
from hustings.flows.hierarchical.pattern import fit_pattern
from hustings.flows.hierarchical.regression import Regression, regress
from hustings.flows.hierarchical.tables import area_tables, raking_jacobian
from hustings.flows.problem import Problem

Name = tuple[str, ...]  # a constant's path within `Constants`

_MOST_AREAS = 400  # that get a table while searching
_MOST_CASES = 130  # of one family
_PENALTY = 0.001  # on each squared step from the start, for what few problems bear on
_BIAS_PENALTY = 0.3  # likewise, in log likelihood
_RESTARTS = 3  # the evidence is flat and a little rough, so one search stops short
_QUANTILES = np.array([0.1, 0.5, 0.9])  # the estimate, and the ends of its 80% interval
_COVERAGE_WEIGHT, _SHARPNESS = 10, 8  # missing by three points costs 1% of the loss
_CERTAIN = 2e-5  # the spread of a finalist's cells, which are known
_NUDGE = 0.15  # the step of the finite differences
_TRUST_RADII = (1.0, 1.0, 0.7, 0.4, 0.2)  # how far each round may follow its linearisation
_PLAIN = PlainPrior(
    loyalty=1.0, correlation=0.5, pooled_correlation=0.5, cell_sd=0.6, loyalty_sd=0.3
)
_BIAS = Bias(
    exaggeration=1.5,
    small_party=0.0,
    discrepancy_sd=0.4,
    context=0.1,
    context_sd=0.1,
    slope_areas=200,
    covariance_areas=100,
    area_sd=0.03,
    pull_power=0.5,
)


def start(surveys: SurveyPrior) -> Constants:
    """Round numbers, the same for every kind, from which every search begins. Zeros stay."""
    plain = replace(_BIAS, context=0.0, pull_power=0.0)
    return Constants(
        surveys,
        partial_correlation=0.5,
        stability=0.5,
        same_day=_PLAIN,
        runoff=PlainPrior(0.0, 0.0, 0.0, _PLAIN.cell_sd, 0.0),
        turnout=replace(_PLAIN, correlation=0.0, pooled_correlation=0.0),
        over_time_bias=replace(plain, small_party=0.5),
        same_day_bias=_BIAS,
        runoff_bias=plain,
        turnout_bias=plain,
    )


def learn_over_time(cases: Sequence[Case], constants: Constants) -> Constants:
    """The bias is what makes the areas likeliest under the surveys' prior, so it needs no truth.

    Only three weights are then fitted to these few elections' own surveys.
    """
    trials, names = _trials(cases), _free(constants, "over_time_bias")
    countries = Counter(case.election[:2] for case in cases)
    weights = np.array([countries[case.election[:2]] for case in cases]) ** -0.5

    def cost(steps: Floats) -> float:
        moved = _at(constants, names, steps)
        evidence = weights @ [trial.log_evidence(moved) for trial in trials]
        return _BIAS_PENALTY * steps @ steps - evidence

    steps, options = np.zeros(len(names)), {"final_tr_radius": 0.05, "maxfev": 120}
    for _ in range(_RESTARTS):
        steps = minimize(cost, steps, method="COBYQA", options=options).x
    trials += [Trial(case, positions=False) for case in cases]
    return _learn(
        trials,
        [("partial_correlation",), ("stability",), ("over_time_bias", "small_party")],
        _at(constants, names, steps),
    )


def learn_counted(name: str, cases: Sequence[Case], constants: Constants) -> Constants:
    """The prior of that name, and its bias."""
    return _learn(
        _trials(cases), _free(constants, name) + _free(constants, f"{name}_bias"), constants
    )


def print_constants(fitted: Constants | SurveyPrior, shipped: Constants | SurveyPrior) -> None:
    columns = {"fitted": fitted, "shipped": shipped}
    flat = {name: pd.json_normalize(asdict(each)).iloc[0] for name, each in columns.items()}
    print(pd.DataFrame(flat).round(3).to_string(), end="\n\n")


def problem_of(case: Case, kind: bool = True, positions: bool = True) -> Problem:
    return pose_problem(
        case.before,
        case.after,
        groups=case.groups,
        non_voter="DNV",
        kind=case.kind if kind else None,
        positions=case.positions if positions else None,
    )[1]


@dataclass(frozen=True, eq=False)
class Trial:
    """A case, with all that the constants do not affect worked out once."""

    case: Case
    positions: bool = True

    @cached_property
    def _fixed(self) -> tuple[Margins, Regression, Geography, tuple[Integers, ...]]:
        problem = problem_of(self.case, positions=self.positions)
        results, _ = arrange(problem)
        results = replace(results, allowed=settle_kind(results, self.case.kind).allowed)
        regression = regress(results)
        rows = [list(results.origins.names).index(name) for name in self.case.cells.index]
        columns = [list(results.destinations.names).index(name) for name in self.case.cells]
        geography = read_geography(results, regression)
        return _thinned(results), regression, geography, np.ix_(rows, columns)

    def log_evidence(self, constants: Constants) -> float:
        results, regression, geography, _ = self._fixed
        hypotheses = pose(results, geography, (self.case.kind,), constants)
        return find_modes(regression, results.allowed, hypotheses[:1])[0].log_evidence

    def errors(self, constants: Constants) -> Floats:
        """Each cell's error, and the log of its standard deviation by the delta method."""
        results, regression, geography, cells = self._fixed
        hypotheses = pose(results, geography, (self.case.kind,), constants)
        log_odds = fit_pattern(regression, results.allowed, hypotheses).log_odds
        table = area_tables(results, log_odds.mean[None], tolerance=1e-4).sum(axis=0)
        table = rake(table, results.origins.shares, results.destinations.shares, tolerance=1e-4)
        slopes = table.reshape(-1, 1) * raking_jacobian(table)
        variance = (slopes @ log_odds.covariance * slopes).sum(axis=1).reshape(table.shape)[cells]
        table, variance = table[cells] / table[cells].sum(), variance / table[cells].sum() ** 2
        people = (
            results.voters.sum() if self.case.survey is None else self.case.survey.sum(axis=None)
        )
        variance += np.abs(table * np.diag(raking_jacobian(table)).reshape(table.shape)) / people
        # Users read both voters and shares of each row, so the unit is midway between the two.
        unit = np.sqrt(table.sum(axis=1, keepdims=True))
        errors, spreads = (table - self.case.target(table)) / unit, np.sqrt(variance + 1e-12) / unit
        return np.array([errors.ravel(), np.log(spreads).ravel()])


def _learn(trials: Sequence[Trial], names: Sequence[Name], first: Constants) -> Constants:
    """Minimise the cells' absolute error and interval score, with each family counting alike.

    Fits are dear, so each round minimises it on a linearisation of their errors and spreads.
    """

    def linearise(trial: Trial, constants: Constants) -> Floats:
        here = trial.errors(constants)
        slopes = [(trial.errors(_moved(constants, name, _NUDGE)) - here) / _NUDGE for name in names]
        return np.stack([here, *slopes], axis=-1)

    steps = np.zeros(len(names))
    for radius in _TRUST_RADII:
        blocks = [linearise(trial, _at(first, names, steps)) for trial in trials]
        families = [
            trial.case.family for trial, block in zip(trials, blocks, strict=True) for _ in block[0]
        ]
        given = np.hstack(blocks), np.unique(families, return_inverse=True)[1], steps
        bounds = [(-radius, radius)] * len(steps)
        steps = steps + minimize(_cost, 0 * steps, given, bounds=bounds, options={"eps": 1e-3}).x
    return _at(first, names, steps)


def _cost(move: Floats, linear: Floats, families: Integers, steps: Floats) -> float:
    errors, log_spreads = linear @ np.append(1, move)
    misses = errors[:, None] + np.exp(log_spreads)[:, None] * ndtri(_QUANTILES)
    pinball = np.maximum(misses * (1 - _QUANTILES), -misses * _QUANTILES).sum(axis=1)
    # The loss is mostly that of large cells, so the share of all cells covered is held near 80%.
    is_uncertain = linear[1, :, 0] > np.log(_CERTAIN)
    inside = expit(_SHARPNESS * (ndtri(_QUANTILES[-1]) - np.abs(errors) / np.exp(log_spreads)))
    covered = np.bincount(families, inside * is_uncertain) / np.bincount(families, is_uncertain)
    by_family = np.log(np.bincount(families, pinball)) + _COVERAGE_WEIGHT * (covered - 0.8) ** 2
    return by_family.sum() + _PENALTY * np.sum((steps + move) ** 2)


def _trials(cases: Sequence[Case]) -> list[Trial]:
    return [Trial(case) for case in cases[:: 1 + (len(cases) - 1) // _MOST_CASES]]


def _free(constants: Constants, holder: str) -> list[Name]:
    """The constants to learn: those that do not start at zero."""
    return [(holder, name) for name, value in asdict(getattr(constants, holder)).items() if value]


def _at(constants: Constants, names: Sequence[Name], steps: Floats) -> Constants:
    for name, step in zip(names, steps, strict=True):
        constants = _moved(constants, name, float(step))
    return constants


def _moved(holder: Any, name: Name, step: float) -> Any:
    """A step of one is a third for a weight, and a factor for what must stay positive."""
    value = getattr(holder, name[0])
    if len(name) > 1:
        value = _moved(value, name[1:], step)
    elif name[0].endswith(("_sd", "_areas")):
        value *= np.exp(step / 2 if name[0].endswith("_sd") else step)
    else:
        value += step / 3
    return replace(holder, **{name[0]: value})


def _thinned(results: Margins) -> Margins:
    """A sample of the areas in proportion to their size, standing for all of the voters."""
    if len(results.voters) <= _MOST_AREAS * 2:
        return results
    ends = np.cumsum(results.voters)
    rows = np.searchsorted(ends, (np.arange(_MOST_AREAS) + 0.5) / _MOST_AREAS * ends[-1])
    scale = ends[-1] / _MOST_AREAS / results.voters[rows, None]
    return replace(results, before=results.before[rows] * scale, after=results.after[rows] * scale)
