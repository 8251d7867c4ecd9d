"""What earlier results alone say about the next one.

This is the voter model for several parties, in its diffusion limit. A party's share is drawn
towards its part of the stubborn vote, at a rate set by the clock. Unlike the paper's, the
stubborn vote moves: it drifts, and governing wears it down. Given the stubborn total, the clock
and the drift, the model is linear, so a Kalman filter integrates out everything else. Those
three are integrated by importance sampling from their prior, and then, if too few points carry
weight, from around those that do.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.diagnostics import diagnostics
from hustings.national.memory import remembered
from hustings.national.priors import Settings, focused_settings, prior_settings
from hustings.national.voter_filter import Expected, VoterFilter

SETTINGS = 512  # a test holds the forecast to within 0.4 points of that from 32 times as many
FEWEST_EFFECTIVE = 10  # with fewer, the doubt about the settings is left out of the intervals
MOST_ATTEMPTS = 4  # each moves a standard deviation or two further into the prior's tail
# In prior standard deviations. One point with all the weight says nothing of the spread.
LEAST_FOCUS = 0.4


@dataclass(frozen=True)
class Fundamentals:
    """The model after every result."""

    earlier: list[Expected]
    """Of each election but the first, from the results before it."""
    tracker: VoterFilter
    attempts: int = 1

    @property
    def weights(self) -> Floats:
        """The posterior probability of each setting."""
        return self.tracker.weights

    @property
    def effective_settings(self) -> float:
        return 1 / (self.weights**2).sum()

    def diagnostics(self, draws: int) -> pd.DataFrame:
        reason = None
        if self.effective_settings < FEWEST_EFFECTIVE:
            reason = "the results are far steadier or wilder than the prior allows"
        return diagnostics(
            "importance sampling",
            draws=draws,
            ess_bulk=self.effective_settings,
            attempts=self.attempts,
            reason=reason,
        )

    def draw_parameters(self, draws: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Posterior draws of each party's stubborn share, and of the clock."""
        chosen = rng.choice(len(self.weights), draws, p=self.weights)
        anchors, variances = (each[chosen] for each in self.tracker.anchors())
        stood, settings = self.tracker.stood, self.tracker.settings
        anchors[:, stood] = rng.normal(anchors[:, stood], np.sqrt(variances[:, stood]))
        stubborn = np.clip(anchors, 0, 1) * settings.stubborn_total[chosen, None]
        return stubborn, settings.clock[chosen]


def fit_fundamentals(shares: Floats, years: Floats) -> Fundamentals:
    """Filter through `shares` (NaN: did not stand), at these times."""
    fit = _fit(shares, years, prior_settings(SETTINGS))
    while fit.effective_settings < FEWEST_EFFECTIVE and fit.attempts < MOST_ATTEMPTS:
        scores = fit.tracker.settings.scores
        centre = fit.weights @ scores
        spreads = np.sqrt(fit.weights @ (scores - centre) ** 2 + LEAST_FOCUS**2)
        focused = _fit(shares, years, focused_settings(SETTINGS, centre, spreads))
        fit = replace(focused, attempts=fit.attempts + 1)
    return fit


@remembered(2 * MOST_ATTEMPTS)
def _fit(shares: Floats, years: Floats, settings: Settings) -> Fundamentals:
    tracker = VoterFilter(settings, shares.shape[1])
    earlier = [tracker.observe(result, year) for result, year in zip(shares, years, strict=True)]
    return Fundamentals(earlier[1:], tracker)
