"""Solves for the rest of the vote, given some parties' shares of some nations or regions."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.names import Names
from hustings.seats.assembly import REGIONAL_REACH
from hustings.seats.contest import WHOLE_COUNTRY, Contest
from hustings.seats.targets import Target

_ROUNDING = 0.005  # of a share stated in whole per cents
_TOLERANCE = 1e-9
_MAX_SWEEPS = 2000

Votes = Mapping[str, Mapping[Hashable, float]]  # per cents, by place and party


def with_regional_votes(
    contest: Contest, shares: Floats, target: Target, votes: Votes, places: Sequence[pd.Series]
) -> tuple[Contest, Target]:
    """The contest with a target for each part of the country that the stated places cut out.

    It is the least change to `shares`, the projection of the national vote alone, that meets
    every figure. `places` gives each seat's nation, its region, and so on.
    """
    if len(contest.regions) > 1:
        raise InputError("Regional votes go with one national vote, not with a row per region.")
    seats_in, stated = _read(votes, places, contest)
    patterns, part = np.unique(seats_in.to_numpy(), axis=0, return_inverse=True)
    names = pd.Index([_part_name(seats_in, part == number) for number in range(len(patterns))])
    parted = replace(contest, regions=names, region=part, target=contest.target[[0] * len(names)])
    sizes, table = np.bincount(part, contest.votes) / contest.votes.sum(), parted.weights @ shares
    _check_standing(stated, patterns.T @ table)

    # A party's national share follows from its regional ones where it has no other votes.
    is_known = patterns @ stated.notna().to_numpy()
    is_regional = contest.candidates.mean(axis=0) < REGIONAL_REACH
    is_regional_here = is_regional & ~contest.parties.isin(target.stated)
    follows = (is_known | np.outer(patterns.any(axis=1), is_regional_here) | (table == 0)).all(0)
    if target.stated:  # and so does one that a stated vote leaves out
        follows |= is_known.any(axis=0) & ~contest.parties.isin(target.stated)
    implied = pd.Series(sizes @ _fitted(table, sizes, patterns.T, stated), contest.parties)
    target = _pinned(target, implied[follows], contest.parties[is_regional])

    everywhere = np.vstack([patterns.T, np.ones(len(names), bool)])
    national = target.shares.to_frame(WHOLE_COUNTRY[0]).T
    solved = _fitted(table, sizes, everywhere, pd.concat([stated, national]))
    notes = [
        f"In {name}: {_vote(row)}."
        for name, row in pd.DataFrame(solved, names, contest.parties).iterrows()
    ]
    return replace(parted, target=solved), replace(target, notes=(*target.notes, *notes))


def _read(
    votes: Votes, places: Sequence[pd.Series], contest: Contest
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Seats x places: which is in which. Places x parties: shares, or NaN."""
    known = {name: str(name) for level in places for name in level.unique() if name != ""}
    if not known:
        raise InputError("Regional votes need each seat's region, which was not given.")
    names = Names(known, "nation or region")
    found = [names.find(place) for place in votes]
    if len(set(found)) < len(found):
        raise InputError(f"{listed(votes)} name one place twice. Spell it one way.")
    seats_in = {str(x): np.any([level == x for level in places], axis=0) for x in found}
    stated = pd.DataFrame(list(votes.values()), list(seats_in)).reindex(columns=contest.parties)
    stated, stands = stated / 100, np.array(list(seats_in.values())) @ contest.standing
    # With no party left to take the difference, rounded shares are scaled.
    is_whole = (stated.sum(axis=1) > 1) | (stated.notna() | ~stands).all(axis=1)
    return pd.DataFrame(seats_in), stated.div(stated.sum(axis=1).where(is_whole, 1), axis=0)


def _part_name(seats_in: pd.DataFrame, is_in_part: Flags) -> str:
    sizes = seats_in.sum()[seats_in[is_in_part].all()]
    if sizes.empty:
        return "the rest of the country"
    return ("" if sizes.min() == is_in_part.sum() else "the rest of ") + str(sizes.idxmin())


def _check_standing(stated: pd.DataFrame, votes: Floats) -> None:
    for place, party in np.argwhere((stated.to_numpy() > 0) & (votes == 0)):
        raise InputError(
            f"{stated.columns[party]} does not stand in {stated.index[place]}, or has no national "
            "vote. Leave it out there, or give it one."
        )


def _fitted(table: Floats, sizes: Floats, inside: Flags, stated: pd.DataFrame) -> Floats:
    """Iterative scaling of parts x parties. Places may overlap, so it is no simple raking."""
    weights, wanted = as_shares(inside * sizes), stated.to_numpy()
    is_stated, table = ~np.isnan(wanted), table.copy()
    for _ in range(_MAX_SWEEPS):
        for parts, weight, row, given in zip(inside, weights, wanted, is_stated, strict=True):
            found = np.maximum(weight @ table, 1e-100)
            rest = max(1 - row[given].sum(), 0) / max(found[~given].sum(), 1e-100)
            table[parts] = as_shares(table[parts] * np.where(given, row / found, rest))
        missed = np.nan_to_num(np.abs(weights @ table - wanted))
        if missed.max() < _TOLERANCE:
            return table
    place, party = np.unravel_index(missed.argmax(), missed.shape)
    raise InputError(
        f"{stated.columns[party]} cannot have {wanted[place, party]:.1%} of {stated.index[place]} "
        f"as well as the votes of {listed(stated.index.delete(place))}. Change one of them."
    )


def _pinned(target: Target, pinned: pd.Series, regional: pd.Index) -> Target:
    """With these parties' shares, and no doubt about them. Parties left out make room, if any."""
    old = target.shares
    for party in pinned.index.intersection(target.stated):
        if abs(pinned[party] - old[party]) > _ROUNDING:
            raise InputError(
                f"{party} cannot have {old[party]:.1%} in all: its regional votes come to "
                f"{pinned[party]:.1%}. Leave out its national share."
            )
    shares, others = pinned.reindex(old.index).fillna(old), old.index.difference(pinned.index)
    spare, excess = others.difference([*target.stated, *regional]), shares.sum() - 1
    giving = spare if old[spare].sum() > abs(excess) else others
    shares[giving] -= excess * old[giving] / old[giving].sum()
    notes = []
    if moved := _vote(pinned[~np.isclose(pinned, old[pinned.index])]):
        notes = [
            f"The regional votes set these national shares instead, exactly: {moved}. "
            f"{listed(giving, len(giving)) or 'No party'} took up the difference."
        ]
    draws = target.draws
    if draws is not None:
        free = draws[others] * (shares / old).fillna(0)[others]
        free = free.mul((1 - pinned.sum()) / free.sum(axis=1), axis=0)
        draws = free.reindex(columns=old.index).fillna(pinned)
        draws = draws if (draws.std() > _TOLERANCE).any() else None
    return replace(target, shares=shares, draws=draws, notes=(*target.notes, *notes))


def _vote(shares: pd.Series) -> str:
    ranked = shares[shares > 0].sort_values(ascending=False)
    return ", ".join(f"{party} {share:.1%}" for party, share in ranked.items())
