"""Flows that a user states, in place of the model's."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.seats.contest import Contest
from hustings.seats.matching import match
from hustings.seats.what_if import EVERYONE, WhatIf

_NOTABLE = 0.02  # a change to a stated flow that its author would want to hear of


def stated_table(what_if: WhatIf, contest: Contest) -> Floats | None:
    """Groups x origins x destinations, with NaN where nothing is stated.

    A group's own flows from a party take the place of those stated for all voters.
    """
    if not what_if.flows:
        return None
    groups = pd.Index([*contest.groups, EVERYONE])
    table = np.full((len(groups), *contest.allies.shape), np.nan)
    for (group, *parties), share in what_if.flows.items():
        table[groups.get_loc(group), *map(contest.parties.get_loc, parties)] = share
    own = table[: max(len(groups) - 1, 1)]
    return np.where(np.isnan(own).all(axis=-1, keepdims=True), table[-1], own)


def with_stated_flows(contest: Contest, voters: Floats, stated: Floats) -> Floats:
    """Stated cells replace the model's, and then all flows are adjusted to the target again."""
    rates, given = as_shares(voters), np.nan_to_num(stated)
    rest = np.maximum(1 - given.sum(axis=-1, keepdims=True), 0)
    # The trace of the model's own rates is for seats where no stated destination stands.
    table = given + rest * as_shares(rates * np.isnan(stated)) + 1e-9 * (rates + 1e-9)
    seats, parties = contest.previous.shape
    origins = voters.sum(axis=-1).reshape(seats, -1)
    return match(contest, origins, table.reshape(seats, -1, parties)).voters.reshape(voters.shape)


def adjusted_notes(what_if: WhatIf, contest: Contest, voters: Floats) -> list[str]:
    """On the stated flows that meeting the vote has changed."""
    by_group = np.tensordot(contest.votes, voters, axes=1)
    tables = dict(zip(contest.groups, by_group, strict=False)) | {EVERYONE: by_group.sum(axis=0)}
    changed = []
    for (group, origin, destination), share in what_if.flows.items():
        met = as_shares(tables[group])[*map(contest.parties.get_loc, (origin, destination))]
        if abs(met - share) > _NOTABLE:
            changed.append(f"{origin} to {destination} ({group}) from {share:.0%} to {met:.0%}")
    return (
        [f"To meet the vote, stated flows were changed: {'; '.join(changed)}."] if changed else []
    )
