"""Turns the vote that a user states into shares for every party, and says what was assumed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.seats.inputs import read_votes, region_codes

MOST_FRACTIONS = 1.5  # a vote that adds up to more is in per cent; a hundred times more, in votes
_REGIONAL_REACH = 0.25  # a party that stood in fewer of the seats is regional
_ROUNDING_VARIANCE = 0.01**2 / 12  # of a share rounded to a whole per cent
_DRAWS = 1000


@dataclass(frozen=True)
class Target:
    shares: pd.Series | pd.DataFrame  # by party, or regions x parties
    draws: pd.DataFrame | None = None
    notes: tuple[str, ...] = ()


def read_target(targets: Any, previous: pd.DataFrame, regions: pd.Series | None) -> Target:
    if isinstance(targets, Target):
        return targets
    if isinstance(targets, pd.DataFrame):
        return _regional_target(targets, previous, regions)
    is_forecast = not isinstance(targets, pd.Series) and hasattr(targets, "draws")
    stated = targets.draws if is_forecast else pd.Series(targets).to_frame("targets").T
    stated = read_votes(stated, "targets")
    last = pd.DataFrame([previous.sum()] * len(stated), stated.index)
    shares, notes = _complete(stated, last, regional_parties(previous))
    return Target(shares.mean(), shares if is_forecast else None, notes)


def regional_parties(previous: pd.DataFrame) -> pd.Index:
    reach = (previous > 0).mean()
    return previous.columns[(reach > 0) & (reach < _REGIONAL_REACH)]


def as_rounded_poll(target: Target, previous: pd.DataFrame, seed: int) -> Target:
    """Regional parties made at least as uncertain as a national share in whole per cents.

    Half a point of a country can be ten points of the one region in which a party stands.
    """
    draws = pd.DataFrame([target.shares] * _DRAWS) if target.draws is None else target.draws
    draws = draws.reset_index(drop=True)
    lacking = _ROUNDING_VARIANCE - draws.var()
    is_narrow = draws.columns.isin(regional_parties(previous)) & (lacking > 0) & (draws.mean() > 0)
    if not is_narrow.any():
        return target
    narrow, others = draws.loc[:, is_narrow], draws.loc[:, ~is_narrow]
    # Gamma noise keeps a share positive; the floor keeps a tiny one from being mostly zero.
    shape = np.maximum(narrow.mean() ** 2 / lacking[is_narrow], 2)
    widened = narrow * np.random.default_rng(seed).gamma(shape, size=narrow.shape)
    widened *= narrow.mean() / widened.mean()
    others = others.mul((1 - widened.sum(axis=1)) / others.sum(axis=1), axis=0)
    note = (
        f"{_listed(narrow.columns)}: widened to the error of a national share rounded to a whole "
        "per cent, which is large where a party stands in one region."
    )
    return Target(target.shares, others.join(widened)[draws.columns], (*target.notes, note))


def _regional_target(
    targets: pd.DataFrame, previous: pd.DataFrame, regions: pd.Series | None
) -> Target:
    if regions is None:
        raise InputError(
            "targets has a row per region, so `regions` must give each seat's. "
            "For one national vote, pass a Series."
        )
    codes, names = region_codes(regions, previous.index)
    if len(missing := names.difference(targets.index)):
        raise InputError(f"targets has no row for the region {missing[0]}. Add one.")
    last = previous.groupby(codes).sum().set_axis(names)
    shares, notes = _complete(read_votes(targets.loc[names], "targets"), last, pd.Index([]))
    return Target(shares, notes=notes)


def _complete(
    stated: pd.DataFrame, last: pd.DataFrame, regional: pd.Index
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Each row as shares of all parties. `last` is the votes last time, row for row."""
    if not stated.columns.isin(last.columns).any():
        raise InputError(f"targets names none of the parties: {_listed(last.columns)}.")
    totals = stated.sum(axis=1)
    is_fraction, is_percent = totals <= MOST_FRACTIONS, totals <= 100 * MOST_FRACTIONS
    shares = stated.div(np.select([is_fraction, is_percent], [1, 100], totals), axis=0)
    last = last.div(last.sum(axis=1), axis=0)
    left_out = last.columns[last.any()].difference(stated.columns, sort=False)
    kept, sharing = left_out.intersection(regional), left_out.difference(regional, sort=False)
    notes = []
    if len(new := stated.columns.difference(last.columns[last.any()], sort=False)):
        notes += [
            f"{party}: new, with no geography of its own." for party in new[stated[new].any()]
        ]
    for parties, is_kept in ((kept, True), (sharing, False)):
        if len(parties):
            spare = (1 - shares.sum(axis=1)).round(9).clip(lower=0)
            had = last[parties].sum(axis=1)
            given = np.minimum(spare, had) if is_kept else spare
            shares = shares.join(last[parties].mul(given / had, axis=0).fillna(0))
            notes.append(_left_out_note(parties, given.mean(), had.mean(), is_kept))
    totals = shares.sum(axis=1)
    if abs((furthest := totals.iloc[(totals - 1).abs().argmax()]) - 1) > 0.0005:
        notes.append(f"The shares add up to {furthest:.1%}, and were scaled to 100%.")
    parties = last.columns.union(stated.columns, sort=False)
    return shares.div(totals, axis=0).reindex(columns=parties, fill_value=0), tuple(notes)


def _left_out_note(parties: pd.Index, given: float, had: float, is_kept: bool) -> str:
    if given == 0:
        return f"{_listed(parties)}: left out with no vote to spare, so given none."
    if is_kept and given >= had:
        return f"{_listed(parties)}: left out, so given the same share as last time."
    return f"{_listed(parties)}: left out, so given the other {given:.1%}, split as last time."


def _listed(parties: pd.Index) -> str:
    return ", ".join(map(str, parties))
