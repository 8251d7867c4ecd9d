"""Splits each seat's vote among its voter groups, and gives each group its own flows."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.raking import rake
from hustings.seats.adjustments import KIND_OF_PLACE, adjustments
from hustings.seats.contest import Contest, as_shares
from hustings.seats.inputs import read_amounts
from hustings.seats.matching import match
from hustings.seats.model import SwingModel
from hustings.seats.terms import Term, group_terms, odds, political_terms

CELL = ["voter_group", "origin", "destination"]
_EVERYONE = "All voters"
_LEAST_AFFINITY = 0.1  # no group shuns a party altogether
_MOST_PULL = 2.0  # in log odds: no seat is one group alone, so this is an extrapolation
_TOLERANCE = 1e-7


def group_voters(contest: Contest, model: SwingModel, shares: Floats) -> Floats:
    """Seats x groups x origins x destinations: shares of each seat, adding up to `shares`."""
    origins = _split(contest)
    table = odds(political_terms(contest), model.coefficients)[:, None] * _pulls(contest, model)
    seats, _, parties = origins.shape
    raked = rake(
        table.reshape(seats, -1, parties), origins.reshape(seats, -1), shares, tolerance=_TOLERANCE
    )
    return raked.reshape(*origins.shape, parties)


def read_stated_flows(stated: pd.DataFrame, contest: Contest) -> Floats:
    """Groups x origins x destinations, with NaN where nothing is stated."""
    if missing := [column for column in [*CELL, "share"] if column not in stated]:
        raise InputError(f"The stated flows need a column named {missing[0]}.")
    cells = _cells(contest)
    for column in CELL:
        known = cells.unique(column)
        if not (is_known := stated[column].isin(known)).all():
            raise InputError(
                f"The stated flows have the {column} {stated[column][~is_known].iloc[0]!r}. "
                f"Use one of: {', '.join(map(str, known))}."
            )
    given = stated.set_index(CELL)[["share"]]
    shares = read_amounts(given, "The stated flows")["share"][given["share"].notna()]
    totals = shares.groupby(level=CELL[:2]).sum()
    if (totals > 1 + 1e-6).any():
        group, origin = totals.idxmax()
        raise InputError(
            f"The stated flows from {origin} in the group {group} add up to {totals.max():g}. "
            "Give fractions that add up to at most 1."
        )
    return shares.reindex(cells).to_numpy().reshape(-1, *contest.allies.shape)


def with_stated_flows(contest: Contest, voters: Floats, stated: Floats) -> Floats:
    """Stated cells replace the model's, and then all flows are adjusted to the target again."""
    rates, given = as_shares(voters), np.nan_to_num(stated)
    rest = np.maximum(1 - given.sum(axis=-1, keepdims=True), 0)
    # The trace of the model's own rates is for seats where no stated destination stands.
    table = given + rest * as_shares(rates * np.isnan(stated)) + 1e-9 * (rates + 1e-9)
    seats, parties = contest.previous.shape
    origins = voters.sum(axis=-1).reshape(seats, -1)
    return match(contest, origins, table.reshape(seats, -1, parties)).voters.reshape(voters.shape)


def flow_table(
    contest: Contest, model: SwingModel, voters: Floats, stated: Floats | None
) -> pd.DataFrame:
    """Each group's flows over all seats. An origin with no voters has no rows."""
    totals = np.tensordot(contest.votes, voters, axes=1)
    differs = not np.allclose(_pulls(contest, model), 1)
    basis = np.full(totals.shape, "estimated" if differs else "common")
    if stated is not None:
        basis[~np.isnan(stated).all(axis=-1)] = "assumed"
    columns = {"share": as_shares(totals), "voters": totals, "basis": basis}
    table = pd.DataFrame({name: cells.ravel() for name, cells in columns.items()}, _cells(contest))
    has_voters = np.repeat(totals.sum(axis=-1).ravel() > 0, totals.shape[-1])
    return table[has_voters].reset_index()


def _cells(contest: Contest) -> pd.MultiIndex:
    groups = list(contest.groups) or [_EVERYONE]
    return pd.MultiIndex.from_product([groups, contest.parties, contest.parties], names=CELL)


def _split(contest: Contest) -> Floats:
    """Seats x groups x parties: the last result, with the seat's real totals on both sides."""
    if contest.groups.empty:
        return contest.previous[:, None, :]
    sizes = contest.groups.to_numpy()
    affinity = np.maximum(1 + contest.group_lean, _LEAST_AFFINITY)
    return rake(affinity, sizes, contest.previous, tolerance=_TOLERANCE)


def _pulls(contest: Contest, model: SwingModel) -> Floats:
    """Seats x groups x 1 x destinations: the odds for a seat made of that group alone."""
    if contest.groups.empty:
        return np.ones((1, 1, 1, 1))
    alone = [np.tile(only, (len(contest.seats), 1)) for only in np.eye(contest.groups.shape[1])]
    pulls = [odds(group_terms(contest, one), model.coefficients) for one in alone]
    return np.stack(pulls, axis=1) * np.exp(_shown_by_wards(contest, model))[:, None, :]


def _shown_by_wards(contest: Contest, model: SwingModel) -> Floats:
    """Groups x parties: the log odds that would give the seats their changes by kind of place."""
    term, flows = Term(KIND_OF_PLACE), model.flows(contest)
    change = model.coefficients.get(term, 0) * adjustments(flows).get(term, 0 * flows.shares)
    response = np.diagonal(flows.response, axis1=1, axis2=2)
    pulls = np.divide(change, response, out=np.zeros_like(change), where=response > 0)
    return contest.group_slopes(pulls, contest.standing).clip(-_MOST_PULL, _MOST_PULL)
