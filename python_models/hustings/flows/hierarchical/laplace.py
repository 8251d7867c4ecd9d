"""The fast path: Laplace's approximation to the density that `density.py` states.

The individuals' log odds are jointly normal with those that areas show, so they are integrated
out. Fisher scoring finds the mode of the rest, and they are then recovered by conditioning.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotri, dpotrs

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.core.raking import rake
from hustings.flows.hierarchical.hypotheses import Hypothesis
from hustings.flows.hierarchical.likelihood import Evaluation, Likelihood, sampling_covariance
from hustings.flows.hierarchical.prior import Normal
from hustings.flows.hierarchical.regression import Regression

LEVEL_SD = 10.0  # a destination's overall pull is left to the data
# The sampling variance is about that of a thousand voters, but all but unknown, so that shares
# and counts read alike. An area's own pull is known to within a factor of about two.
SAMPLING_VARIANCE, LOG_VARIANCE_SD = 1e-3, np.array([3.0, 1.5])
# Posterior standard deviations from the mode: over all parameters together, or else for each.
_TOLERANCE, _TOLERANCE_EACH = 0.2, 0.025
_MOST_STEPS, _MOST_HALVINGS = 100, 12  # only to bound the time; stopping far short fails the fit
_LONGEST_STEP = 2.0  # in log odds; the softmax is far from linear beyond this
_SUFFICIENT_RISE = 0.1  # Armijo's condition
NEGLIGIBLE = 5.0  # in log evidence behind the best hypothesis: a weight of under 1%


@dataclass(frozen=True)
class Mode:
    hypothesis: Hypothesis
    point: Floats  # as `Evaluation` takes it
    log_evidence: float  # with the hypothesis's prior odds
    remaining: float  # the step left untaken, in posterior standard deviations
    prior_mean: Floats
    prior_precision: Floats
    factor: Floats  # Cholesky's, of the posterior precision

    @cached_property
    def individuals(self) -> Normal:
        """The posterior of the individuals' log odds."""
        prior, cells = self.hypothesis.prior, self.hypothesis.prior.mean.size
        shared = self.hypothesis.bias.exaggeration * prior.covariance
        gain = self.prior_precision[:, :cells] @ shared
        mean = prior.mean + ((self.point - self.prior_mean) @ gain).reshape(prior.mean.shape)
        of_point = gain.T @ dpotrs(self.factor, gain)[0]  # what the point's own error adds
        return Normal(mean, prior.covariance - shared @ gain[:cells] + of_point)


def find_modes(regression: Regression, allowed: Flags, hypotheses: list[Hypothesis]) -> list[Mode]:
    """Later searches start where the first ended, and stop early once they are out of reach."""
    first = hypotheses[0]
    reference = reference_flows(regression, allowed, first)
    start = np.where(reference > 0, np.log(reference + 1e-300), first.ecological.mean)
    # The sampling variance starts where it alone would give residuals of the size seen.
    sampling = regression.covariance.trace() / (
        sampling_covariance(reference, regression).trace() + regression.floor
    )
    start = np.append(start, [np.log(sampling), log_variances(first)[1]])
    modes: list[Mode] = []
    for hypothesis in hypotheses:
        likelihood = Likelihood(regression, allowed, hypothesis.bias, reference)
        best = max((mode.log_evidence for mode in modes), default=-np.inf)
        modes.append(_find_mode(likelihood, hypothesis, start, best - NEGLIGIBLE))
        start = modes[0].point
    return modes


def reference_flows(regression: Regression, allowed: Flags, hypothesis: Hypothesis) -> Floats:
    """Those that areas are expected to show."""
    margins = as_shares(regression.before), as_shares(regression.after)
    table = rake(
        np.exp(hypothesis.ecological.mean) * allowed, *margins, tolerance=1e-2, max_sweeps=100
    )
    return as_shares(table)


def log_variances(hypothesis: Hypothesis) -> Floats:
    return np.log([SAMPLING_VARIANCE, hypothesis.bias.area_sd**2])


def _find_mode(
    likelihood: Likelihood, hypothesis: Hypothesis, point: Floats, give_up: float
) -> Mode:
    """Fisher scoring from `point`, until the mode is near or its evidence is under `give_up`."""
    centre, precision, log_normaliser = _prior(hypothesis, likelihood.regression)
    log_normaliser += likelihood.log_normaliser + np.log(hypothesis.odds)

    def evaluate(point: Floats) -> tuple[Evaluation, Floats, float]:
        here, prior_slope = Evaluation(likelihood, point), precision @ (centre - point)
        return here, prior_slope, here.log_likelihood - (centre - point) @ prior_slope / 2

    point = _level_rows(point, centre, precision, len(likelihood.allowed))
    here, prior_slope, log_density = evaluate(point)
    close_enough = max(_TOLERANCE**2, _TOLERANCE_EACH**2 * len(point))
    for _ in range(_MOST_STEPS):
        score, information = here.score_and_information()
        gradient, factor = score + prior_slope, dpotrf(information + precision)[0]
        step = dpotrs(factor, gradient)[0]
        rise = step @ gradient / 2  # to the mode, were the density normal
        log_evidence = log_density + rise + log_normaliser - np.log(factor.diagonal()).sum()
        if 2 * rise < close_enough or log_evidence + rise < give_up:
            break
        step /= max(np.abs(step).max() / _LONGEST_STEP, 1)
        for _ in range(_MOST_HALVINGS):
            trial = evaluate(point + step)
            if trial[2] > log_density + _SUFFICIENT_RISE * step @ gradient:
                break
            step /= 2
        point, (here, prior_slope, log_density) = point + step, trial
    return Mode(hypothesis, point, log_evidence, np.sqrt(2 * rise), centre, precision, factor)


def _prior(hypothesis: Hypothesis, regression: Regression) -> tuple[Floats, Floats, float]:
    """The mean, the precision and the log normaliser of the point."""
    ecological = hypothesis.ecological
    origins, destinations = ecological.mean.shape
    centre = np.append(ecological.mean + np.log(regression.after), log_variances(hypothesis))
    levels = np.tile(LEVEL_SD**2 * np.eye(destinations), (origins, origins))
    covariance = np.diag(np.append(np.zeros(len(levels)), LOG_VARIANCE_SD**2))
    covariance[:-2, :-2] = ecological.covariance + levels
    factor = dpotrf(covariance)[0]
    upper = dpotri(factor)[0]
    return centre, upper + upper.T - np.diag(upper.diagonal()), -np.log(factor.diagonal()).sum()


def _level_rows(point: Floats, centre: Floats, precision: Floats, origins: int) -> Floats:
    """Adding to a whole row changes no flow, so each row starts where its prior would have it."""
    rows = np.zeros((len(point), origins))
    rows[:-2] = np.eye(origins).repeat((len(point) - 2) // origins, axis=0)
    weighted = rows.T @ precision
    return point + rows @ np.linalg.solve(weighted @ rows, weighted @ (centre - point))
