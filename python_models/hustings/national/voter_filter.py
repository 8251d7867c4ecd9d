"""The Kalman filter behind the results model, run for many settings at once."""

from dataclasses import dataclass

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.national.priors import (
    COST_MEANS,
    COST_SPREADS,
    TERM_YEARS,
    Settings,
    posterior_weights,
)
from hustings.national.spread import HEAVY_TAILS, LEAST_MEAN, MAJOR_SHARE, size_factor
from hustings.national.stubborn import PAPER_VOTERS

LONGEST_TERM_YEARS = 6  # a war's gap between elections is not several terms in office
LARGEST_SURPRISE = 2  # standard deviations
NEWCOMER_VARIANCE = 2  # after its first election a party is this much less settled
FADE = 0.95  # what is left of earlier evidence after each election: politics changes


@dataclass(frozen=True)
class Expected:
    """The next share of each party. All are zero for one that did not stand last time."""

    mean: Floats
    variance: Floats
    leader: Floats
    """What moves from each party to whichever came first last time, per share moved."""


@dataclass(frozen=True)
class _Step:
    """The filter's view of the next election, by setting and party."""

    parties: Integers
    share: Floats  # the last axis holds a constant, then a coefficient for each cost
    variance: Floats
    anchor: Floats
    anchor_variance: Floats
    covariance: Floats


class VoterFilter:
    """Kalman filters for every setting and party, each tracking the party's anchor: its part of
    the stubborn vote. The costs are shared by the parties, so states are kept linear in them."""

    def __init__(self, settings: Settings, parties: int) -> None:
        count, terms = len(settings.clock), 1 + len(COST_MEANS)
        total = settings.stubborn_total[:, None]
        self.settings = settings
        self.weights = posterior_weights(-2 * settings.log_prior_weight)
        # The beta-binomial's variance, and the chain's slowest rate with its clock set free.
        self._wander = (1 - total) / (PAPER_VOTERS * total + 1)
        self._reversion = settings.clock[:, None] * total
        self._yearly_drift = settings.drift[:, None] ** 2 * self._wander / TERM_YEARS
        self._share, self._year = np.full(parties, np.nan), np.nan
        self._anchor = np.zeros((count, parties, terms))
        self._anchor_variance = np.zeros((count, parties))
        self._costs = np.tile([1, *COST_MEANS], (count, 1))
        self._squares = np.zeros((count, terms, terms))
        self._log_variances = np.zeros(count)
        self._terms_led = np.zeros(parties, dtype=int)
        self._is_newcomer = np.zeros(parties, dtype=bool)

    @property
    def stood(self) -> Flags:
        return ~np.isnan(self._share)

    def predict(self, year: float) -> Expected:
        return self._expected(self._step(year))

    def observe(self, result: Floats, year: float) -> Expected:
        """Take in a result, and say what was expected. A party that was absent starts afresh."""
        step = self._step(year)
        expected = self._expected(step)
        is_new = ~self.stood & ~np.isnan(result)
        if self.stood.any():
            self._update(step, result[step.parties])
            self._is_newcomer = is_new
        self._anchor[:, is_new] = 0
        self._anchor[:, is_new, 0] = result[is_new]
        self._anchor_variance[:, is_new] = self._wander * size_factor(result[is_new])
        self._share, self._year = result, year
        # The results do not say who governed, so coming first stands in for it.
        is_first = (result == np.nanmax(result)) & (self.stood.sum() > 1)
        self._terms_led = (self._terms_led + 1) * is_first
        return expected

    def anchors(self) -> tuple[Floats, Floats]:
        """By setting and party: the mean and variance of its part of the stubborn vote."""
        means = self._at_likeliest_costs(self._anchor)
        return means * self.stood, self._anchor_variance * self.stood

    def _step(self, year: float) -> _Step:
        parties = np.flatnonzero(self.stood)
        last, led = self._share[parties], self._terms_led[parties]
        gap = year - self._year
        costs = np.column_stack(
            [np.zeros(len(last)), last, _transfer(last, led > 0), _transfer(last, led > 1)]
        )
        costs *= min(gap, LONGEST_TERM_YEARS) / TERM_YEARS
        kept = np.exp(-self._reversion * gap)
        anchor, uncertainty = self._anchor[:, parties], self._anchor_variance[:, parties]
        share = (1 - kept[..., None]) * anchor + costs
        share[..., 0] += kept * last
        size = size_factor(last) * np.where(self._is_newcomer[parties], NEWCOMER_VARIANCE, 1)
        drift = self._yearly_drift * gap * size
        variance = (1 - kept) ** 2 * uncertainty + drift + self._wander * (1 - kept**2) * size
        covariance = (1 - kept) * uncertainty + drift
        return _Step(parties, share, variance, anchor + costs, uncertainty + drift, covariance)

    def _expected(self, step: _Step) -> Expected:
        means, parties = self._at_likeliest_costs(step.share), step.parties
        centre = self.weights @ means
        mean, variance, leader = np.zeros((3, len(self._share)))
        mean[parties] = np.clip(centre, LEAST_MEAN, 1)
        variance[parties] = HEAVY_TAILS * self.weights @ (step.variance + (means - centre) ** 2)
        leader[parties] = _transfer(self._share[parties], self._terms_led[parties] > 0)
        return Expected(mean, variance, leader)

    def _update(self, step: _Step, result: Floats) -> None:
        surprise = -step.share
        surprise[..., 0] += np.nan_to_num(result)
        gain = step.covariance / step.variance
        self._anchor[:, step.parties] = step.anchor + gain[..., None] * surprise
        self._anchor_variance[:, step.parties] = step.anchor_variance - gain * step.covariance

        # Capping each surprise keeps one collapse from rewriting a country's costs and volatility.
        squared = self.weights @ self._at_likeliest_costs(surprise) ** 2
        squared /= self.weights @ step.variance
        trust = 1 / np.maximum(1, squared / LARGEST_SURPRISE**2)
        counts = np.minimum(1, self._share[step.parties] / MAJOR_SHARE) * ~np.isnan(result)
        weighted = surprise * (counts * trust / step.variance)[..., None]
        self._squares *= FADE
        self._log_variances *= FADE
        self._squares += weighted.transpose(0, 2, 1) @ surprise
        self._log_variances += np.log(step.variance) @ counts
        self._reweigh()

    def _reweigh(self) -> None:
        """Integrate the costs out of each setting's likelihood: a conjugate regression."""
        precision = self._squares[:, 1:, 1:] + np.diag(COST_SPREADS**-2)
        pull = COST_MEANS / COST_SPREADS**2 - self._squares[:, 1:, 0]
        self._costs[:, 1:] = np.linalg.solve(precision, pull[..., None])[..., 0]
        misfit = self._squares[:, 0, 0] - (pull * self._costs[:, 1:]).sum(axis=1)
        deviance = self._log_variances + misfit + np.linalg.slogdet(precision)[1]
        self.weights = posterior_weights(deviance - 2 * self.settings.log_prior_weight)

    def _at_likeliest_costs(self, linear: Floats) -> Floats:
        return (linear @ self._costs[..., None])[..., 0]


def _transfer(shares: Floats, gains: Flags) -> Floats:
    """One unit to each party that `gains`, taken from all other voters in proportion."""
    others = max(1 - shares[gains].sum(), MAJOR_SHARE)
    return np.where(gains, 1, -shares / others * gains.sum())
