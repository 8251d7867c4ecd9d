"""Past elections from which to learn the shape of a swing."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, as_shares
from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.reading.alone import as_table, screened
from hustings.reading.pair import read_pair
from hustings.reading.results import Results
from hustings.seats.assembly import build_contest
from hustings.seats.contest import Contest
from hustings.seats.inputs import Blocs, region_codes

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
    signals: pd.DataFrame | None = None
    meanwhile: Sequence["Evidence"] = ()  # local elections between a general election's two results
    is_screened: bool = False  # both have been through the reader, and are taken as they are


Pair = Evidence | Sequence[pd.DataFrame]


@dataclass(frozen=True, eq=False)
class Outcome:
    """A past contest, and the shares that came of it."""

    contest: Contest
    shares: Floats
    votes: Floats  # by seat
    meanwhile: Mapping[str, "Outcome"] = field(default_factory=dict)  # local elections, by name

    def as_counted(self) -> "Outcome":
        """With each region's vote as it was reported, and not weighted by the votes cast before."""
        totals = (self.contest.weights > 0) * self.votes @ self.shares
        return replace(self, contest=replace(self.contest, target=as_shares(totals)))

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
        signals=evidence.signals,
    )
    return Outcome(
        contest, shares, after.sum(axis=1).to_numpy(), read_local(evidence.meanwhile, blocs)
    )


def read_local(evidence: Sequence[Evidence], blocs: Blocs | None) -> dict[str, Outcome]:
    """Those that are local, by name."""
    return {
        item.name or f"evidence {number}": read_outcome(item, blocs)
        for number, item in enumerate(evidence, start=1)
        if item.local
    }


def _paired(evidence: Evidence, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The areas that have votes on both sides."""
    sides = {f"{name} (before)": evidence.before, f"{name} (after)": evidence.after}
    read = screened if evidence.is_screened else as_table
    pair = read_pair(*(read(table, side) for side, table in sides.items()), non_voter=None)
    cautions = [*pair.before.reading.cautions, *pair.after.reading.cautions]
    for note in [*cautions, *(f"{name}: {note}" for note in pair.notes)]:
        warnings.warn(note, stacklevel=2)
    parties = pd.Index(pair.earlier_names, tupleize_cols=False)
    before = pd.DataFrame(pair.before.values[pair.earlier], pair.areas, pair.before.options)
    after = pd.DataFrame(pair.after.values[pair.later], pair.areas, parties)
    return before.fillna(0), after.fillna(0)


def _is_pair(item: object) -> bool:
    sides = item if isinstance(item, Sequence) else []
    return len(sides) == 2 and all(
        isinstance(as_pandas(side), pd.DataFrame | Results) for side in sides
    )


def _as_evidence(
    item: Pair, seats: pd.Index, regions: pd.Series | None, groups: pd.DataFrame | None
) -> Evidence:
    if isinstance(item, Evidence):
        return item
    if not _is_pair(item):
        raise InputError("Give evidence as a list of (before, after) pairs of DataFrames.")
    pair = Evidence(*_paired(Evidence(item[0], item[1]), "evidence"), is_screened=True)
    known = pair.before.index.isin(seats)
    if np.sum(known) < _SAME_SEATS * max(len(seats), len(known)):
        return replace(pair, local=True)
    return replace(pair, regions=regions, groups=groups) if known.all() else pair
