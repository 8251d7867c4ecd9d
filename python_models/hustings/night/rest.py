"""The rest of the night, many times over: draws for the seat simulator to count."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.night.eve import angles
from hustings.night.update import Update, closeness
from hustings.seats.simulation import LOGISTIC_SPREAD, Count, OwnErrors, Simulated

_TRIMMED = 1.15  # an area's whole error, against the noise of a fit that discounts upsets
_SKEW_ROWS = 10  # how many areas it takes for the skew of a party's misses to count for half
_STANDING = 0.5  # a party's error in the log odds that it stands, wherever that is in doubt
# Errors that no number of results removes, as parts of an area's own. The late areas differ from
# the early in some way that nothing describes, and more so where the party is in a close race.
_LATE, _CLOSE = 0.1, 0.6
# Councils that were expected to be lopsided may be first because they were more so still. This is
# that error, as a part of how lopsided they are; and how many councils halve its square.
_LOPSIDED, _COUNCILS = 1.4, 10
_BEYOND = 2  # times the variance that chance would give, so that a random few are seldom doubted


def simulate(update: Update, simulations: int, interval: float, seed: int) -> Simulated:
    """The areas still to come. Before any has declared, the seat model's own simulations stand."""
    eve, rows = update.eve, np.flatnonzero(~update.counted.is_declared)
    if eve.forecast and len(rows) == len(eve.areas):
        simulated = eve.forecast
    else:
        count = Count(
            update.shares[rows], eve.largest[rows], update.voters[rows], eve.members[rows]
        )
        simulated = count.simulate(_Draws(update, simulations, seed), simulations, interval)
    # A total needs means, which lie above the medians of a party that has local upsets.
    shares = update.if_standing + _skew(update, update.shares - update.fitted)
    means = as_shares(np.maximum(shares, update.if_standing / 2) * update.standing)
    scale = update.voters[rows] @ means[rows] / (simulated.votes_won.mean(axis=0) + 1e-300)
    return replace(simulated, votes_won=simulated.votes_won * scale)


class _Draws:
    """Called with some of the areas to come and a party, gives its simulated root shares."""

    def __init__(self, update: Update, simulations: int, seed: int) -> None:
        generator, rows = np.random.default_rng(seed), np.flatnonzero(~update.counted.is_declared)
        chances, shares = update.standing[rows], update.if_standing[rows]
        stands, parties = chances > 0, len(update.lessons)
        sizes = _TRIMMED * update.sizes[rows] * [lesson.noise for lesson in update.lessons] * stands
        skew = _skew(update, angles(update.shares) - angles(update.fitted))
        roots = (np.sqrt(shares) + skew) * stands
        lasting = [_LATE * sizes, _CLOSE * sizes * closeness(shares), _lopsided(update) * stands]
        self._sizes = sizes.astype(np.float32)
        self._loadings = np.stack([roots, *lasting], axis=2, dtype=np.float32)
        self._factors = generator.standard_normal(
            (parties, 1 + len(lasting), simulations), np.float32
        )
        self._factors[:, 0] = 1
        self._shared = [x.shared_errors(rows, simulations, generator) for x in update.lessons]
        self._own = OwnErrors.drawn(sizes.shape, simulations, generator)

        # A party that may or may not stand does so where a logistic draw is under its log odds.
        self._standing_errors = OwnErrors.drawn(sizes.shape, simulations, generator)
        self._standing_sizes = np.full_like(self._sizes, LOGISTIC_SPREAD)
        self._standing_shifts = generator.normal(0, _STANDING, (parties, simulations))
        self._is_open = stands & (chances < 1)
        self._log_odds = np.log(chances + 1e-30) - np.log(1 - chances + 1e-30)

    def __call__(self, some: slice, party: int) -> Floats:
        roots = self._loadings[some, party] @ self._factors[party]
        roots += self._shared[party](some) * self._sizes[some, party, None]
        roots += self._own.of(some, party, self._sizes)
        if self._is_open[some, party].any():
            own = self._standing_errors.of(some, party, self._standing_sizes)
            is_absent = own + self._standing_shifts[party] > self._log_odds[some, party, None]
            roots[is_absent] *= 1e-6  # not 0, so that somebody wins
        return roots


def _skew(update: Update, misses: Floats) -> Floats:
    """By party, the mean of what the fit leaves, since it follows the median."""
    is_seen = update.is_seen(update.screening.is_odd)
    return (misses * is_seen).sum(axis=0) / (is_seen.sum(axis=0) + _SKEW_ROWS)


def _lopsided(update: Update) -> Floats:
    """By party, from how far the declared councils' expected shares are beyond a random few's."""
    councils, is_declared = update.eve.groups, update.counted.is_declared
    if not is_declared.any():
        return np.zeros(len(update.lessons))
    expected = pd.DataFrame(angles(update.start)).where(update.standing > 0)
    by_council = expected.groupby(councils).mean()
    seen = by_council.loc[np.unique(councils[is_declared])]
    by_chance = by_council.var() / seen.count() * (1 - seen.count() / by_council.count())
    excess = ((seen.mean() - by_council.mean()) ** 2 - _BEYOND * by_chance).clip(lower=0).fillna(0)
    # Where a party did not stand before, only its rivals' votes show how odd the councils are.
    is_new = (update.eve.previous == 0) * update.standing
    excess += _BEYOND * excess.max() * is_new.sum(axis=0) / (update.standing.sum(axis=0) + 1e-9)
    wholeness = is_declared.sum() / np.isin(councils, seen.index).sum()
    return _LOPSIDED * wholeness * np.sqrt(excess.to_numpy() / (1 + len(seen) / _COUNCILS))
