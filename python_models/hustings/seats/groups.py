"""Splits each seat's vote among its voter groups, and gives each group its own flows."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.core.raking import rake
from hustings.seats.adjustments import KIND_OF_PLACE, adjustments
from hustings.seats.contest import Contest
from hustings.seats.model import SwingModel
from hustings.seats.terms import Term, group_terms, odds, political_terms
from hustings.seats.what_if import EVERYONE

CELL = ["voter_group", "origin", "destination"]
_LEAST_AFFINITY = 0.1  # no group shuns a party altogether
_MOST_PULL = 2.0  # in log odds: no seat is one group alone, so this is an extrapolation
_TOLERANCE = 1e-7


def group_odds(contest: Contest, model: SwingModel) -> Floats:
    """Seats x groups x 1 x destinations: the odds for a seat made of that group alone."""
    if contest.groups.empty:
        return np.ones((1, 1, 1, 1))
    alone = [np.tile(only, (len(contest.seats), 1)) for only in np.eye(contest.groups.shape[1])]
    pulls = [odds(group_terms(contest, one), model.coefficients) for one in alone]
    return np.stack(pulls, axis=1) * np.exp(_shown_by_wards(contest, model))[:, None, :]


def group_voters(contest: Contest, model: SwingModel, by_group: Floats, shares: Floats) -> Floats:
    """Seats x groups x origins x destinations: shares of each seat, adding up to `shares`.

    `by_group` is the `group_odds`.
    """
    origins = _split(contest)
    table = odds(political_terms(contest), model.coefficients)[:, None] * by_group
    seats, _, parties = origins.shape
    raked = rake(
        table.reshape(seats, -1, parties), origins.reshape(seats, -1), shares, tolerance=_TOLERANCE
    )
    return raked.reshape(*origins.shape, parties)


def flow_table(
    contest: Contest, by_group: Floats, voters: Floats, stated: Floats | None
) -> pd.DataFrame:
    """Each group's flows over all seats. An origin with no voters has no rows."""
    totals = np.tensordot(contest.votes, voters, axes=1)
    basis = np.full(totals.shape, "common" if np.allclose(by_group, 1) else "estimated")
    if stated is not None:
        basis[~np.isnan(stated).all(axis=-1)] = "assumed"
    columns = {"share": as_shares(totals), "voters": totals, "basis": basis}
    table = pd.DataFrame({name: cells.ravel() for name, cells in columns.items()}, _cells(contest))
    has_voters = np.repeat(totals.sum(axis=-1).ravel() > 0, totals.shape[-1])
    return table[has_voters].reset_index()


def _cells(contest: Contest) -> pd.MultiIndex:
    groups = list(contest.groups) or [EVERYONE]
    return pd.MultiIndex.from_product([groups, contest.parties, contest.parties], names=CELL)


def _split(contest: Contest) -> Floats:
    """Seats x groups x parties: the last result, with the seat's real totals on both sides."""
    if contest.groups.empty:
        return contest.previous[:, None, :]
    sizes = contest.groups.to_numpy()
    affinity = np.maximum(1 + contest.group_lean, _LEAST_AFFINITY)
    return rake(affinity, sizes, contest.previous, tolerance=_TOLERANCE)


def _shown_by_wards(contest: Contest, model: SwingModel) -> Floats:
    """Groups x parties: the log odds that would give the seats their changes by kind of place."""
    term, flows = Term(KIND_OF_PLACE), model.flows(contest)
    change = model.coefficients.get(term, 0) * adjustments(flows).get(term, 0 * flows.shares)
    response = np.diagonal(flows.response, axis1=1, axis2=2)
    pulls = np.divide(change, response, out=np.zeros_like(change), where=response > 0)
    return contest.group_slopes(pulls, contest.standing).clip(-_MOST_PULL, _MOST_PULL)
