"""How far to move from the polls, learned from how they did this far ahead of earlier elections.

The polls and the results model are two readings of the same vote, weighted by their precision.
The polls' error has a part that they all share, which no number of polls removes, and a part
that grows with the time left. A country with few results is moved only part of the way from
where its polls stand. A Gaussian regression on its earlier elections then corrects that move,
the polls' lasting biases and the size of the errors. With no earlier polls, it returns its prior.
"""

from collections.abc import Mapping

import numpy as np

from hustings.core.arrays import Floats, Integers
from hustings.national.average import FINAL_DAYS, MEMORY_YEARS
from hustings.national.fundamentals import Expected, Fundamentals
from hustings.national.opinion import Opinion, Polls, track_opinion
from hustings.national.priors import posterior_weights
from hustings.national.spread import REFERENCE_SHARE, relative_variance
from hustings.reading.dates import DAYS_A_YEAR

# Standard deviations for a party of the reference size.
SHARED_ERROR = 0.015  # new at each election
PARTY_BIAS = 0.012  # lasting: a party that the polls keep overstating
TOTAL_BIAS = 0.02  # lasting: undecided voters left in, or a region left out
TAIL_DEGREES = 4  # of Student's t, for the results model's error
# Governments poll badly in mid-term. This is both the recovery expected and the doubt about it.
LEADER_RECOVERY = 0.01
# With this many results, half of the move from the polls is made. It was settled on countries
# with long records, and a few results say little of where a vote settles.
HALF_TRUSTED = 4
# Prior standard deviations of the corrections, which are centred on zero.
MOVE_DOUBT = 0.5
TOTAL_DOUBT = 0.3
# Multiples of the errors' size: equally likely values of a log-normal prior.
ERROR_SCALES = np.exp(0.4 * np.array([-1.6, -0.97, -0.59, -0.28, 0, 0.28, 0.59, 0.97, 1.6]))
# Earlier elections are replayed from the nearest of these days before, so that a new poll needs
# no new replay.
HORIZONS = np.array([1, 7, 30, 90, 180, 365, 730, 1460])
_CORRECTIONS = ["move", "total", "recovery"]

Blend = Mapping[str, np.ndarray]
"""Columns with a row per party and election, before correction: `party` (a position), `year`,
`mean`, `variance`, and what one prior standard deviation of each correction would add. A replay
also has how far it `missed`, and whether it `is_final`: of a nearer horizon than the rest."""
COLUMNS = ["party", "year", "mean", "variance", *_CORRECTIONS, "missed", "is_final"]


def nearest_horizon(days_left: int) -> int:
    return int(HORIZONS[np.abs(np.log(HORIZONS / max(days_left, 1))).argmin()])


def blend_polls(expected: Expected, results: int, day: int, polls: Polls) -> tuple[Blend, Opinion]:
    """Weigh what so many `results` lead one to expect on a day against the polls since."""
    opinion = track_opinion(polls, day)
    years_left = (day - polls.days[-1]) / DAYS_A_YEAR
    parties = np.flatnonzero(~np.isnan(opinion.now))
    usual, reading = expected.mean[parties], opinion.ahead[parties]
    gap = reading - usual
    size = relative_variance((usual + reading) / 2)
    stood = expected.variance > 0
    volatility = expected.variance.sum() / relative_variance(expected.mean[stood]).sum()
    # A party with no result could have any support, so its polls are all there is to go on.
    results_error = volatility * size + ~stood[parties] * reading**2
    # A year out, what is yet to happen is as uncertain as the results model's forecast.
    ahead = np.sqrt(years_left)
    polls_error = opinion.variance[parties] + size * (SHARED_ERROR**2 + ahead * volatility)
    # Results have heavy tails: polls far from them mean that the old pattern has broken.
    surprise = (gap**2).sum() / (results_error + polls_error).sum()
    results_error *= max(1, (TAIL_DEGREES + surprise) / (TAIL_DEGREES + 1))
    weight = results_error / (results_error + polls_error)
    recovery = LEADER_RECOVERY * expected.leader[parties] * np.sqrt(min(years_left, 1))
    blended = usual + weight * gap + recovery
    parts = blended / max(blended.sum(), 1e-9)
    # Only the move between parties is in doubt: the undecided are shared out in any country.
    move = blended - opinion.now[parties]
    move -= move.sum() * parts
    return {
        "party": parties,
        "year": np.full(len(parties), day / DAYS_A_YEAR),
        "mean": blended - move * HALF_TRUSTED / (results + HALF_TRUSTED),
        "variance": weight * polls_error,
        "move": MOVE_DOUBT * move,
        "total": TOTAL_DOUBT * gap.sum() * parts,
        "recovery": recovery,
    }, opinion


def replay(
    fundamentals: Fundamentals, shares: Floats, days: Integers, polls: Polls, horizon: int
) -> Blend:
    """Each of these elections, blended from `horizon` days before."""
    blends = []
    for election, expected in enumerate(fundamentals.earlier, 1):
        previous, day = days[election - 1 : election + 1]
        # A poll dated on polling day may be an exit poll.
        known, final = (polls.between(previous, day - left) for left in (horizon, 1))
        # A lasting bias shows most clearly in final polls, which say nothing of this horizon's
        # other corrections.
        has_final = horizon > FINAL_DAYS and len(final.days) > len(known.days)
        for each in [known, final] if has_final else [known]:
            if not len(each.days):
                continue
            blend = dict(blend_polls(expected, election, day, each)[0])
            blend["missed"] = shares[election, blend["party"]] - blend["mean"]
            blend["is_final"] = np.full(len(blend["party"]), each is final)
            blends.append(blend | {name: blend[name] * (each is known) for name in _CORRECTIONS})
    rows = {
        name: np.concatenate([each[name] for each in blends] or [np.zeros(0)]) for name in COLUMNS
    }
    return {name: column[~np.isnan(rows["missed"])] for name, column in rows.items()}


def correct(now: Blend, earlier: Blend) -> tuple[Floats, Floats]:
    """The mean and variance for `now`'s parties, given how the `earlier` blends turned out."""
    rows = {name: np.concatenate([earlier[name], now[name]]) for name in now}
    blank = np.zeros(len(now["party"]))
    missed = np.append(earlier["missed"], blank)
    is_final = np.append(earlier["is_final"], blank) > 0
    is_wanted = np.arange(len(missed)) >= len(earlier["missed"])
    is_known = ~is_wanted & ~is_final
    # Final polls that were accurate do not show that earlier ones were, so they set no scale.
    lasting = _lasting_covariance(rows)
    linked = lasting[is_final]
    gain = np.linalg.solve(linked[:, is_final] + np.diag(rows["variance"][is_final]), linked)
    bias, lasting = missed[is_final] @ gain, lasting - linked.T @ gain

    # In units of each miss's own spread, one eigendecomposition serves every error scale.
    spread = np.sqrt(rows["variance"][is_known])
    strengths, axes = np.linalg.eigh(lasting[np.ix_(is_known, is_known)] / np.outer(spread, spread))
    seen = axes.T @ ((missed - bias)[is_known] / spread)
    link = lasting[np.ix_(is_wanted, is_known)] / spread @ axes
    totals = strengths + ERROR_SCALES[:, None] ** 2
    weights = posterior_weights((np.log(totals) + seen**2 / totals).sum(axis=1))
    inverse = weights @ (1 / totals)
    unexplained = lasting.diagonal()[is_wanted] - link**2 @ inverse
    mean = now["mean"] + bias[is_wanted] + link @ (inverse * seen)
    return mean, unexplained + weights @ ERROR_SCALES**2 * now["variance"]


def _lasting_covariance(rows: Blend) -> Floats:
    """The covariance of the errors that carry over from one election to another."""
    parties, years, shares = rows["party"], rows["year"], rows["mean"]
    corrections = np.column_stack([rows[name] for name in _CORRECTIONS])
    size = np.sqrt(relative_variance(shares))
    bias = PARTY_BIAS**2 * np.outer(size, size) * (parties[:, None] == parties)
    bias += (TOTAL_BIAS / REFERENCE_SHARE) ** 2 * np.outer(shares, shares)
    fading = np.exp(-np.abs(years[:, None] - years) / MEMORY_YEARS)
    return corrections @ corrections.T + bias * fading
