"""What earlier results alone say about the next one.

This is the voter model for several parties, in its diffusion limit. A party's share is drawn
towards its part of the stubborn vote, at a rate set by the clock. Unlike the paper's, the
stubborn vote moves: it drifts, and governing wears it down. Given the stubborn total, the clock
and the drift, the model is linear, so a Kalman filter integrates out everything else. Those
three are integrated by importance sampling from their prior.
"""

from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from hustings.core.arrays import Flags, Floats, Integers
from hustings.national.spread import LEAST_MEAN, size_factor
from hustings.national.stubborn import PAPER_VOTERS

SETTINGS = 512
TERM_YEARS = 4
LONGEST_TERM_YEARS = 6
TAIL_DEGREES = 4
# A party of this size counts as a whole observation of its country's volatility.
MAJOR_SHARE = 0.25

# Priors, as (mean, standard deviation). They are the same for every country.
STUBBORN_LOG_ODDS = (0.5, 1.0)  # of the part of all voters who are stubborn
LOG_CLOCK = (np.log(2), 1.0)  # changes of mind a year; the paper fixes one
LOG_DRIFT = (np.log(1.25), 0.5)  # a term's drift, over the floating vote's standard deviation
COST_MEANS, COST_SPREADS = np.transpose(
    [
        (-0.02, 0.01),  # every party loses this part of its vote a term, to newcomers
        (-0.01, 0.005),  # the party that came first loses this share a term, to the others
        (-0.01, 0.02),  # and this much more once it has come first twice running
    ]
)


@dataclass(frozen=True)
class Settings:
    """Points that cover the prior evenly."""

    stubborn_total: Floats
    clock: Floats
    drift: Floats


@dataclass(frozen=True)
class Fundamentals:
    """Forecasts for each date (rows) and party (columns), from the results before that date."""

    mean: Floats
    variance: Floats
    leader: Floats
    """What moves from each party to whichever led at the election before, per share moved."""
    settings: Settings
    weights: Floats
    """The posterior probability of each setting, given every result."""
    anchor_mean: Floats
    anchor_variance: Floats
    """By setting and party: its part of the stubborn vote at the last election."""


def fit_fundamentals(shares: Floats, years: Floats, settings: int = SETTINGS) -> Fundamentals:
    """Filter through `shares` (NaN: did not stand). `years` has one more date, to forecast."""
    tracker = _Filter(_prior(settings), shares.shape[1])
    mean, variance, leader = np.zeros((3, len(years), shares.shape[1]))
    terms_led = np.zeros(shares.shape[1], dtype=int)
    for election, result in enumerate(shares):
        stood = ~np.isnan(result)
        tracker.observe(result, years[election])
        # The results do not say who governed, so coming first stands in for it.
        is_first = (result == np.nanmax(result)) & (stood.sum() > 1)
        terms_led = (terms_led + 1) * is_first
        row = election + 1
        mean[row, stood], variance[row, stood] = tracker.predict(stood, years[row], terms_led)
        leader[row, stood] = _transfer(result[stood], is_first[stood])
    return Fundamentals(
        mean, variance, leader, tracker.settings, tracker.weights, *tracker.anchors()
    )


@dataclass(frozen=True)
class _Step:
    """The filter's view of the next election, by setting and party."""

    parties: Integers
    share: Floats  # the last axis holds a constant, then a coefficient for each cost
    variance: Floats
    anchor: Floats
    anchor_variance: Floats
    covariance: Floats


class _Filter:
    """Kalman filters for every setting and party, each tracking the party's anchor: its part of
    the stubborn vote. The costs are shared by the parties, so states are kept linear in them."""

    def __init__(self, settings: Settings, parties: int) -> None:
        count, terms = len(settings.clock), 1 + len(COST_MEANS)
        total = settings.stubborn_total[:, None]
        self.settings = settings
        self.weights = np.full(count, 1 / count)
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
            [np.zeros(len(last)), last, _transfer(last, led > 0), _transfer(last, led > 1)]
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

        # Student's t weights keep one collapse from rewriting a country's costs and volatility.
        squared = self.weights @ self._at_likeliest_costs(surprise) ** 2
        squared /= self.weights @ step.variance
        trust = np.minimum(1, (TAIL_DEGREES + 1) / (TAIL_DEGREES + squared))
        counts = np.minimum(1, self._share[step.parties] / MAJOR_SHARE) * ~np.isnan(result)
        weighted = surprise * (counts * trust / step.variance)[..., None]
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
        self.weights = posterior_weights(deviance)

    def _at_likeliest_costs(self, linear: Floats) -> Floats:
        return (linear @ self._costs[..., None])[..., 0]


def posterior_weights(deviance: Floats) -> Floats:
    """Probabilities of equally likely settings, given minus twice their log likelihoods."""
    weights = np.exp((deviance.min() - deviance) / 2)
    return weights / weights.sum()


def _transfer(shares: Floats, gains: Flags) -> Floats:
    """One unit to each party that `gains`, taken from all other voters in proportion."""
    others = max(1 - shares[gains].sum(), MAJOR_SHARE)
    return np.where(gains, 1, -shares / others * gains.sum())


@cache
def _prior(count: int) -> Settings:
    # Multiples of the powers of the root of x^4 = x + 1 fill a cube evenly, with no randomness.
    evenly = (0.5 + np.arange(1, count + 1)[:, None] / 1.2207440846057596 ** np.arange(1, 4)) % 1
    means, spreads = np.transpose([STUBBORN_LOG_ODDS, LOG_CLOCK, LOG_DRIFT])
    odds, clock, drift = np.exp(means + spreads * np.vectorize(NormalDist().inv_cdf)(evenly)).T
    return Settings(odds / (1 + odds), clock, drift)
