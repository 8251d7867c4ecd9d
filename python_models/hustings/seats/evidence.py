"""Past elections from which to learn the shape of a swing."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.labels import listed, spelt_like
from hustings.seats.assembly import build_contest
from hustings.seats.contest import Contest, as_shares
from hustings.seats.inputs import Blocs, region_codes, without_totals

_SAME_SEATS = 0.8  # the overlap above which a bare pair is taken for a general election


@dataclass(frozen=True, eq=False)
class Evidence:
    """Two results for the same areas. The other tables are as in `project_seats`.

    A general election teaches the flows, the differences between groups and the errors. A `local`
    one teaches what is peculiar to this parliament, and counts more the more its swing resembles
    the one being projected.
    """

    before: pd.DataFrame
    after: pd.DataFrame
    local: bool = False
    name: str | None = None
    regions: pd.Series | None = None
    subregions: pd.Series | None = None
    groups: pd.DataFrame | None = None
    largest: pd.DataFrame | None = None
    incumbents: pd.DataFrame | None = None


Pair = Evidence | Sequence[pd.DataFrame]


@dataclass(frozen=True, eq=False)
class Outcome:
    """A past contest, and the shares that came of it."""

    contest: Contest
    shares: Floats

    def nationally(self) -> "Outcome":
        return replace(self, contest=self.contest.nationally())


def read_evidence(
    evidence: Iterable[Pair] | Pair | None,
    seats: pd.Index,
    regions: pd.Series | None,
    groups: pd.DataFrame | None,
) -> list[Evidence]:
    """A bare pair for these very seats shares their regions and groups; any other is local."""
    items: list = [] if evidence is None else [evidence]
    if isinstance(evidence, Iterable) and not _is_pair(evidence):
        items = list(evidence.values() if isinstance(evidence, Mapping) else evidence)
    return [_as_evidence(item, seats, regions, groups) for item in items]


def read_outcome(evidence: Evidence, blocs: Blocs | None) -> Outcome:
    name = evidence.name or "evidence"
    before, after = _paired(evidence, name)
    parties = before.columns.union(after.columns, sort=False)
    after = after.reindex(index=before.index, columns=parties, fill_value=0)
    shares = as_shares(after.to_numpy())
    regions = pd.Series(0, before.index) if evidence.regions is None else evidence.regions
    codes, names = region_codes(regions, before.index)
    # Weighted as a projection would be, by the votes cast before.
    votes = after.mul(before.sum(axis=1) / after.sum(axis=1), axis=0)
    totals = votes.groupby(codes).sum().set_axis(names)
    contest = build_contest(
        before,
        totals.div(totals.sum(axis=1), axis=0),
        regions=regions,
        subregions=evidence.subregions,
        standing=after > 0,
        groups=evidence.groups,
        blocs=blocs,
        largest=evidence.largest,
        incumbents=evidence.incumbents,
    )
    return Outcome(contest, shares)


def _paired(evidence: Evidence, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The areas that have votes on both sides."""
    before = without_totals(evidence.before, f"{name} (before)")
    after = without_totals(evidence.after, f"{name} (after)")
    after = after.set_axis(spelt_like(after.columns, before.columns), axis=1)
    areas = before.index[before.any(axis=1) & before.index.isin(after.index[after.any(axis=1)])]
    if areas.empty:
        raise InputError(f"{name} has no area with votes on both sides. Index the two alike.")
    if len(unpaired := before.index.append(after.index).difference(areas, sort=False)):
        warnings.warn(f"{name}: left out {listed(unpaired)}, for want of a pair.", stacklevel=2)
    return before.loc[areas], after.loc[areas]


def _is_pair(item: object) -> bool:
    sides = item if isinstance(item, Sequence) else []
    return len(sides) == 2 and all(isinstance(side, pd.DataFrame) for side in sides)


def _as_evidence(
    item: Pair, seats: pd.Index, regions: pd.Series | None, groups: pd.DataFrame | None
) -> Evidence:
    if isinstance(item, Evidence):
        return item
    if not _is_pair(item):
        raise InputError("Give evidence as a list of (before, after) pairs of DataFrames.")
    before, after = item
    known = before.index.isin(seats)
    if np.sum(known) < _SAME_SEATS * max(len(seats), len(before)):
        return Evidence(before, after, local=True)
    if not known.all():
        return Evidence(before, after)
    return Evidence(before, after, regions=regions, groups=groups)
