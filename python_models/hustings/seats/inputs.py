"""Checks the user's tables and lines them up as a contest."""

import warnings
from collections.abc import Collection, Hashable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.errors import InputError
from hustings.core.labels import NOT_A_PARTY, listed, named, spelt_like
from hustings.core.limits import MAX_OPTIONS
from hustings.core.numbers import as_numbers, refuse_cells, refuse_repeats
from hustings.seats.contest import WHOLE_COUNTRY, Contest, as_shares

Blocs: TypeAlias = Mapping[Any, Any] | pd.Series | Collection[Collection[Hashable]]
MAX_FLOW_CELLS = 10_000_000  # seats x parties x parties
REGIONAL_REACH = 0.25  # a party that stood in less of the country is regional


def read_amounts(table: Any, name: str) -> pd.DataFrame:
    """A table of numbers from zero up, in which a blank counts as zero."""
    amounts = as_numbers(table, name).fillna(0)
    refuse_repeats(amounts.index, "row", name)
    if amounts.empty:
        raise InputError(f"{name} is empty. Give at least one row and column.")
    refuse_cells(amounts, amounts.to_numpy() < 0, name, "Give a number from zero up.")
    return amounts


def read_votes(table: Any, name: str) -> pd.DataFrame:
    votes = read_amounts(table, name)
    if not (has_votes := votes.sum(axis=1) > 0).all():
        raise InputError(f"{name} has no votes in {has_votes.idxmin()}. Leave that row out.")
    return votes


def without_totals(table: Any, name: str) -> pd.DataFrame:
    """A result as it is published, less the rows and columns that are not seats and parties."""
    amounts = read_amounts(table, name)
    rows = named(amounts.index)
    columns = named(amounts.columns, NOT_A_PARTY)
    if extras := [*amounts.index[rows], *amounts.columns[columns]]:
        warnings.warn(f"{name}: left out {listed(extras)}, as no seat or party.", stacklevel=3)
    return amounts.loc[~rows, ~columns]


def read_by_party(table: Any, seats: pd.Index, parties: pd.Index, name: str) -> pd.DataFrame:
    """Seats x parties, with NaN for a party that has no column."""
    amounts = read_amounts(_for_seats(table, seats, name), name)
    amounts = as_numbers(amounts.set_axis(spelt_like(amounts.columns, parties), axis=1), name)
    return amounts.reindex(columns=parties)


def build_contest(
    previous: pd.DataFrame,
    targets: pd.Series | pd.DataFrame,
    *,
    regions: pd.Series | None = None,
    subregions: pd.Series | None = None,
    standing: pd.DataFrame | None = None,
    groups: pd.DataFrame | None = None,
    blocs: Blocs | None = None,
    largest: pd.DataFrame | None = None,
    incumbents: pd.DataFrame | None = None,
) -> Contest:
    """From checked votes, and targets that name every party and sum to one."""
    seats = previous.index
    if isinstance(targets, pd.Series):
        target, region = targets.to_frame(WHOLE_COUNTRY[0]).T, np.zeros(len(seats), dtype=int)
    else:
        region, names = region_codes(regions, seats)
        target = targets.loc[names]
    parties = target.columns
    _check_size(len(seats), len(parties))
    votes = previous.reindex(columns=parties, fill_value=0).to_numpy(float)
    localities = regions if subregions is None else subregions

    def aligned(table: pd.DataFrame, name: str) -> Floats:
        values = read_by_party(table, seats, parties, name).to_numpy()
        if np.isnan(values).all():
            raise InputError(f"{name} needs a column per party: {listed(parties, MAX_OPTIONS)}.")
        return values

    candidates = _likely_candidates(votes, region, target.to_numpy(float))
    if standing is not None:
        stated = aligned(standing, "standing")
        candidates = np.where(np.isnan(stated), candidates, stated > 0)
    best = votes if largest is None else aligned(largest, "largest")
    contest = Contest(
        seats=seats,
        parties=parties,
        previous=as_shares(votes),
        votes=votes.sum(axis=1),
        candidates=candidates,
        regions=target.index,
        region=region,
        target=target.to_numpy(float),
        locality=region if localities is None else region_codes(localities, seats)[0],
        largest=_largest_parts(best, votes, seats),
        allies=_allies(blocs, parties),
        groups=pd.DataFrame(index=seats) if groups is None else _group_shares(groups, seats),
        terms_served=None
        if incumbents is None
        else np.minimum(np.nan_to_num(aligned(incumbents, "incumbents")), 2),
    )
    _check_reachable(contest)
    return contest


def _likely_candidates(votes: Floats, region: Integers, target: Floats) -> Flags:
    """Whoever stood last time; and, throughout a region, a party that has outgrown those seats.

    That is one that cannot reach its target in them, or a party of wide reach that has doubled.
    """
    members = region == np.arange(len(target))[:, None]
    reach = as_shares(members * votes.sum(axis=1)) @ (votes > 0)
    has_doubled = (reach >= REGIONAL_REACH) & (target > 2 * as_shares(members @ votes))
    return (votes > 0) | ((target >= reach) | has_doubled)[region]


def _bloc_members(blocs: Blocs | None) -> list[list[Hashable]]:
    """From lists of parties, a mapping of bloc to parties, or a mapping of party to bloc."""
    if isinstance(blocs, Mapping | pd.Series):
        pairs = pd.Series(dict(blocs), dtype=object).dropna()
        is_listed = all(pd.api.types.is_list_like(members) for members in pairs)
        blocs = list(pairs if is_listed else pairs.groupby(pairs).groups.values())
    blocs = [] if blocs is None else list(blocs)
    if not all(pd.api.types.is_list_like(members) for members in blocs):
        raise InputError('Give blocs as lists of parties, such as [["A", "B"], ["C", "D"]].')
    return [list(members) for members in blocs]


def _allies(blocs: Blocs | None, parties: pd.Index) -> Floats:
    allies = np.zeros((len(parties), len(parties)))
    for members in _bloc_members(blocs):
        inside = parties.isin(spelt_like(members, parties))
        allies[np.ix_(inside, inside)] = 1
    np.fill_diagonal(allies, 0)
    return allies


def _for_seats(table: Any, seats: pd.Index, name: str) -> Any:
    if not isinstance(table, pd.Series | pd.DataFrame) or table.index.has_duplicates:
        raise InputError(f"{name} must be a pandas table with one row per seat.")
    if len(missing := seats.difference(table.index, sort=False)):
        raise InputError(
            f"{name} has no row for {missing[0]} ({len(missing)} missing in all). "
            "Index it by the same seats as the results."
        )
    return table.loc[seats]


def region_codes(regions: Any, seats: pd.Index) -> tuple[Integers, pd.Index]:
    if isinstance(regions, pd.DataFrame):
        regions = regions.squeeze(axis=1)
    if not isinstance(regions, pd.Series | Mapping):
        if np.shape(regions) != seats.shape:
            raise InputError("regions must give each seat one region. Pass a Series by seat.")
        regions = pd.Series(list(regions), index=seats)
    codes, names = pd.factorize(_for_seats(pd.Series(regions), seats, "regions"))
    if codes.min() < 0:
        raise InputError(f"regions is blank for {seats[codes.argmin()]}. Give every seat a region.")
    return codes, pd.Index(list(names))


def _group_shares(groups: pd.DataFrame | pd.Series, seats: pd.Index) -> pd.DataFrame:
    if isinstance(groups, pd.Series) and not pd.api.types.is_float_dtype(groups):
        groups = pd.get_dummies(groups)  # a label for each seat
    amounts = read_amounts(_for_seats(groups, seats, "groups"), "groups")
    totals = amounts.sum(axis=1)
    if not (totals > 0).all():
        raise InputError(f"groups is empty for {totals.idxmin()}. Give that seat its shares.")
    return amounts.div(totals, axis=0)


def _largest_parts(best: Floats, votes: Floats, seats: pd.Index) -> Floats:
    parts = np.divide(best, votes, out=np.ones_like(votes), where=(best > 0) & (votes > 0))
    if parts.max() > 1 + 1e-9:
        raise InputError(
            f"largest is more than the whole column's vote in {seats[parts.max(axis=1).argmax()]}. "
            "Give it in the same units as the results."
        )
    return parts


def _check_size(seats: int, parties: int) -> None:
    if not 2 <= parties <= MAX_OPTIONS:
        raise InputError(
            f"A projection needs 2 to {MAX_OPTIONS} parties, not {parties}. Pool the smallest."
        )
    if seats * parties**2 > MAX_FLOW_CELLS:
        raise InputError(
            f"{seats:,} areas are too many: with {parties} parties the limit is "
            f"{MAX_FLOW_CELLS // parties**2:,}. Pool small parties, or use fewer areas."
        )


def _check_reachable(contest: Contest) -> None:
    if not (contested := contest.standing.any(axis=1)).all():
        raise InputError(
            f"No party with a share of the target stands in {contest.seats[contested.argmin()]}. "
            "Leave that seat out, or change who stands."
        )
    reach = contest.weights @ contest.standing
    if (beyond := contest.target > reach + 1e-9).any():
        region, party = np.argwhere(beyond)[0]
        raise InputError(
            f"{contest.parties[party]} cannot have {contest.target[region, party]:.1%} of the vote "
            f"in {contest.regions[region]}: the seats where it stands cast only "
            f"{reach[region, party]:.1%}. Lower its share, or change who stands."
        )
