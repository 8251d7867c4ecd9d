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
from hustings.national.spread import LEAST_MEAN, MAJOR_SHARE, size_factor
from hustings.national.stubborn import PAPER_VOTERS

LONGEST_TERM_YEARS = 6  # a war's gap between elections is not several terms in office
LARGEST_SURPRISE = 2  # standard deviations
FADE = 0.95  # what is left of earlier evidence after each election: politics changes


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
        self._step: _Step | None = None

    def predict(self, stood: Flags, year: float, terms_led: Integers) -> tuple[Floats, Floats]:
        """The mean and variance of the next share of each party that stood last time."""
        parties = np.flatnonzero(stood)
        last, led = self._share[parties], terms_led[parties]
        gap = year - self._year
        costs = np.column_stack(
            [np.zeros(len(last)), last, transfer(last, led > 0), transfer(last, led > 1)]
        )
        costs *= min(gap, LONGEST_TERM_YEARS) / TERM_YEARS
        kept = np.exp(-self._reversion * gap)
        anchor, uncertainty = self._anchor[:, parties], self._anchor_variance[:, parties]
        share = (1 - kept[..., None]) * anchor + costs
        share[..., 0] += kept * last
        drift = self._yearly_drift * gap * size_factor(last)
        wander = self._wander * (1 - kept**2) * size_factor(last)
        variance = (1 - kept) ** 2 * uncertainty + drift + wander
        covariance = (1 - kept) * uncertainty + drift
        self._step = _Step(
            parties, share, variance, anchor + costs, uncertainty + drift, covariance
        )
        means = self._at_likeliest_costs(share)
        mean = self.weights @ means
        return np.clip(mean, LEAST_MEAN, 1), self.weights @ (variance + (means - mean) ** 2)

    def observe(self, result: Floats, year: float) -> None:
        """Take in a result. A party that missed the last election starts afresh."""
        if self._step is not None:
            self._update(self._step, result[self._step.parties])
        is_new = np.isnan(self._share) & ~np.isnan(result)
        self._anchor[:, is_new] = 0
        self._anchor[:, is_new, 0] = result[is_new]
        self._anchor_variance[:, is_new] = self._wander * size_factor(result[is_new])
        self._share, self._year = result, year

    def anchors(self) -> tuple[Floats, Floats]:
        stood = ~np.isnan(self._share)
        return self._at_likeliest_costs(self._anchor) * stood, self._anchor_variance * stood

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


def transfer(shares: Floats, gains: Flags) -> Floats:
    """One unit to each party that `gains`, taken from all other voters in proportion."""
    others = max(1 - shares[gains].sum(), MAJOR_SHARE)
    return np.where(gains, 1, -shares / others * gains.sum())
