"""Wards moved on by the polls, and who would win each. Nothing is fitted here."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.core.intervals import tails

DRIFT = 0.04  # of a root share in a year, beyond what the polls show
STALE = pd.Timedelta(days=90)  # an average older than this does not say how things stood
_LOGISTIC_SCALE = 0.583  # gives a logistic error the 80% interval of a standard normal one
_NODES = np.linspace(-9, 9, 25)  # of a logistic error, to integrate over it


def ward_estimates(
    estimates: pd.DataFrame, polls: pd.DataFrame, *, interval: float
) -> dict[str, pd.DataFrame]:
    """`estimates` is from `estimate_wards`. `polls` has a daily average of the national parties."""
    if estimates.empty:
        return {}
    day = estimates["election_date"].max()
    change, as_of = poll_change(polls, day)
    years = (as_of - day).days / 365.25 if len(change) else 1  # without polls, a year is assumed
    ward, party = (pd.factorize(estimates[name])[0] for name in ("ward_id", "party"))

    def wide(values: pd.Series, absent: float) -> Floats:
        table = np.full((ward.max() + 1, party.max() + 1), absent, dtype=float)
        table[ward, party] = values
        return table

    # However far a party has fallen in the polls, it keeps a quarter of its share in each ward.
    moved = np.sqrt(estimates["share"]) + estimates["party"].map(change).fillna(0)
    roots = wide(np.maximum(moved, np.sqrt(estimates["share"]) / 2), 0)
    roots /= np.linalg.norm(roots, axis=1, keepdims=True)
    scales = _LOGISTIC_SCALE * wide(np.sqrt(estimates["spread"] ** 2 + DRIFT**2 * years), 1)
    tail = tails(interval)[1]
    reach = np.log(tail / (1 - tail)) * scales[ward, party]
    angles = np.arcsin(np.minimum(roots[ward, party], 1))
    table = estimates[["ward_id", "party", "last_voted"]].assign(
        share=np.sin(angles) ** 2,
        share_lower=np.sin(np.maximum(angles - reach, 0)) ** 2,
        share_upper=np.sin(np.minimum(angles + reach, np.pi / 2)) ** 2,
        win_probability=_win_probabilities(roots, scales)[ward, party],
        basis=np.select(
            [estimates["last_voted"] == day, estimates["last_voted"].notna()],
            ["latest election", "earlier election"],
            "no local result",
        ),
        as_of=as_of,
    )
    return {"estimates": table}


def poll_change(polls: pd.DataFrame, day: pd.Timestamp) -> tuple[pd.Series, pd.Timestamp]:
    """In each party's root share since the day, and when that is up to."""
    then, now = polls["date"][polls["date"] <= day].max(), polls["date"].max()
    if not (day - then <= STALE and now > day):
        return pd.Series(dtype=float), day
    earlier, later = (polls[polls["date"] == d].set_index("party")["share"] for d in (then, now))
    return (np.sqrt(later) - np.sqrt(earlier)).dropna(), now


def _win_probabilities(roots: Floats, scales: Floats) -> Floats:
    """That each root is the highest, given independent logistic errors. A zero did not stand."""
    density = 1 / np.cosh(_NODES / 2) ** 2
    chances = np.zeros_like(roots)
    for party in range(roots.shape[1]):
        rows = roots[:, party] > 0
        votes = roots[rows, party, None] + scales[rows, party, None] * _NODES
        beats_all = np.ones_like(votes)
        for rival in np.delete(np.arange(roots.shape[1]), party):
            theirs = np.where(roots[rows, rival] > 0, roots[rows, rival], -np.inf)
            beats_all /= 1 + np.exp((theirs[:, None] - votes) / scales[rows, rival, None])
        chances[rows, party] = beats_all @ density
    return as_shares(chances)
