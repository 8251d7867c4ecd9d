"""Turns the vote that a user states into shares for every party, and says what was assumed."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.labels import listed, spelt_like
from hustings.core.limits import MAX_OPTIONS
from hustings.core.numbers import as_numbers, refuse_repeats
from hustings.core.result import Result
from hustings.reading import headings
from hustings.reading.parties import Parties
from hustings.seats.assembly import REGIONAL_REACH
from hustings.seats.contest import WHOLE_COUNTRY
from hustings.seats.inputs import read_by_party, read_votes, region_codes

MOST_FRACTIONS = 1.5  # a vote that adds up to more is in per cent; a hundred times more, in votes
_DRAW, _NATIONAL = "draw", "national vote"  # what the rows of a table of targets may be
_ROUNDING_VARIANCE = 0.01**2 / 12  # of a share rounded to a whole per cent
_DRAWS = 1000  # made for a stated vote, which has none of its own


@dataclass(frozen=True)
class Target:
    shares: pd.Series | pd.DataFrame  # by party, or regions x parties
    draws: pd.DataFrame | None = None
    notes: tuple[str, ...] = ()
    stated: tuple[Hashable, ...] = ()  # the parties given a share outright, not by a forecast


def read_target(
    targets: Any,
    previous: pd.DataFrame,
    regions: pd.Series | None = None,
    standing: pd.DataFrame | None = None,
) -> Target:
    """A blank share is one that is left out."""
    if isinstance(targets, Target):
        return targets
    if standing is not None:
        # Whatever is left over goes only to parties that still stand.
        stands = read_by_party(standing, previous.index, previous.columns, "standing")
        previous = previous * (stands != 0).any()
    stated, notes = _with_known_names(_as_table(targets, previous.columns), previous.columns)
    target = _completed(stated, previous, regions)
    return replace(target, notes=(*notes, *target.notes))


def _completed(stated: pd.DataFrame, previous: pd.DataFrame, regions: pd.Series | None) -> Target:
    is_national = stated.index.name in (_DRAW, _NATIONAL) or (regions is None and len(stated) == 1)
    if not is_national:
        return _regional_target(stated, previous, regions)
    shares, notes = _complete(stated, previous.sum(), regional_parties(previous))
    if stated.index.name == _DRAW:
        return Target(shares.mean(), shares, notes)
    return Target(shares.mean(), notes=notes, stated=tuple(stated.dropna(axis=1)))


def parties_named(targets: Any) -> list[Hashable]:
    """Those that a stated vote names, which are therefore parties in the last result too."""
    if isinstance(targets, Target):
        return []
    return list(_as_table(targets, pd.Index([])).columns)


def regional_parties(previous: pd.DataFrame) -> pd.Index:
    reach = (previous > 0).mean()
    return previous.columns[(reach > 0) & (reach < REGIONAL_REACH)]


def as_rounded_poll(target: Target, previous: pd.DataFrame, seed: int) -> Target:
    """Regional parties made at least as uncertain as a national share in whole per cents.

    Half a point of a country can be ten points of the one region in which a party stands.
    """
    rows = np.tile(target.shares, (_DRAWS, 1)) if target.draws is None else target.draws.to_numpy()
    draws = pd.DataFrame(rows, columns=target.shares.index)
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
    return replace(target, draws=others.join(widened)[draws.columns], notes=(*target.notes, note))


def _as_table(targets: Any, parties: pd.Index) -> pd.DataFrame:
    """A column per party, and a row for each draw or region, or one for the nation."""
    targets = as_pandas(targets)
    if isinstance(targets, pd.DataFrame) and "share" in targets and "share" not in parties:
        targets = targets["share"]  # a forecast's summary
    if isinstance(targets, pd.Series | Mapping):
        targets = pd.Series(targets).to_frame(WHOLE_COUNTRY[0]).T.rename_axis(_NATIONAL)
    elif not isinstance(targets, pd.DataFrame):
        if not hasattr(targets, "draws"):
            raise InputError(
                f"targets is a {type(targets).__name__}. Give a Series of shares by party, "
                "a DataFrame of regions x parties, or a forecast."
            )
        if isinstance(targets, Result):
            targets.require_sound()
        targets = targets.draws.rename_axis(_DRAW)
    stated = as_numbers(targets, "targets")
    return stated.loc[:, [label in parties or _could_be_party(label) for label in stated.columns]]


def _could_be_party(label: Hashable) -> bool:
    return not any(term(label) for term in (headings.TOTAL, headings.DETAIL, headings.ROLL))


def _with_known_names(stated: pd.DataFrame, parties: pd.Index) -> tuple[pd.DataFrame, list[str]]:
    known = Parties.named(parties)
    matches = known.match(stated.notna())
    if not matches:
        raise InputError(f"targets names none of the parties: {_listed(parties)}.")
    names = pd.Index([matches.get(label, label) for label in stated.columns], tupleize_cols=False)
    refuse_repeats(names, "column", "targets")
    notes = [f"{x}: read as {party}." for x, party in matches.items() if known.find(x) is None]
    return stated.set_axis(names, axis=1), notes


def _regional_target(
    stated: pd.DataFrame, previous: pd.DataFrame, regions: pd.Series | None
) -> Target:
    if regions is None:
        raise InputError(
            "targets has a row per region, so `regions` must give each seat's. "
            "For one national vote, pass a Series."
        )
    codes, names = region_codes(regions, previous.index)
    stated = stated.set_axis(spelt_like(stated.index, names))
    if len(missing := names.difference(stated.index)):
        raise InputError(f"targets has no row for the region {missing[0]}. Add one.")
    rows, notes = [], []
    for name, last in previous.groupby(codes).sum().set_axis(names).iterrows():
        shares, assumed = _complete(stated.loc[[name]], last, pd.Index([]))
        rows.append(shares)
        notes += [f"{name}: {note}" for note in assumed]
    return Target(pd.concat(rows), notes=tuple(notes))


def _complete(
    stated: pd.DataFrame, last: pd.Series, regional: pd.Index
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """Each row as shares of all parties. `last` is each party's votes last time."""
    parties = last.index.union(stated.columns, sort=False)
    stated = read_votes(stated.loc[:, stated.notna().any()], "targets")
    totals = stated.sum(axis=1)
    is_fraction, is_percent = totals <= MOST_FRACTIONS, totals <= 100 * MOST_FRACTIONS
    # A party on 1 or 1.2 has that per cent, unless every other is said to have nothing.
    is_fraction &= (stated.max(axis=1) < 1) | last.index.isin(stated.columns).all()
    shares = stated.div(np.select([is_fraction, is_percent], [1, 100], totals), axis=0)
    last = last[last > 0] / last.sum()
    new = stated.columns[stated.any()].difference(last.index, sort=False)
    notes = [f"{party}: new, with no geography of its own." for party in new]
    left_out = last.index.difference(stated.columns, sort=False)
    kept, sharing = left_out.intersection(regional), left_out.difference(regional, sort=False)
    for some, is_kept in ((kept, True), (sharing, False)):
        if len(some):
            spare, had = (1 - shares.sum(axis=1)).round(9).clip(lower=0), last[some].sum()
            given = np.minimum(spare, had) if is_kept else spare
            parts = pd.DataFrame(np.outer(given, last[some] / had), shares.index, some)
            shares = pd.concat([shares, parts], axis=1)
            notes.append(_left_out_note(some, given.mean(), had, is_kept))
    totals = shares.sum(axis=1)
    if abs(totals.mean() - 1) > 0.0005:
        notes.append(f"The shares add up to {totals.mean():.1%}, and were scaled to 100%.")
    return shares.div(totals, axis=0).reindex(columns=parties, fill_value=0), tuple(notes)


def _left_out_note(parties: pd.Index, given: float, had: float, is_kept: bool) -> str:
    if given == 0:
        return f"{_listed(parties)}: left out with no vote to spare, so given none."
    if is_kept and np.isclose(given, had):
        return f"{_listed(parties)}: left out, so given the same share as last time."
    return f"{_listed(parties)}: left out, so given the other {given:.1%}, split as last time."


def _listed(parties: pd.Index) -> str:
    return listed(parties, MAX_OPTIONS)
