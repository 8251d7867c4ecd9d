"""`nowcast`: the likely outcome, from the last result and the areas declared so far."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.core.errors import InputError
from hustings.core.frames import as_pandas
from hustings.core.intervals import DEFAULT_INTERVAL, tails
from hustings.core.labels import listed
from hustings.core.numbers import as_numbers
from hustings.night.eve import Counted, Eve
from hustings.night.result import SIMULATIONS, Nowcast
from hustings.night.update import Update
from hustings.reading.alone import read_alone, read_every_area
from hustings.reading.areas import locate
from hustings.reading.beside import by_area
from hustings.reading.non_voters import voters_only
from hustings.reading.parties import Parties
from hustings.reading.results import Results
from hustings.seats.inputs import read_amounts, read_votes, region_codes
from hustings.seats.projection import check_simulations
from hustings.seats.result import SeatProjection

MAX_AREAS = 100_000  # with three parties, these take four seconds and 1 GB


def nowcast(
    previous: Any,
    declared: Any,
    regions: Any = None,
    covariates: Any = None,
    standing: Any = None,
    *,
    expected: Any = None,
    councils: Any = None,
    seats: Any = None,
    simulations: int = SIMULATIONS,
    interval: float = DEFAULT_INTERVAL,
    seed: int = 0,
) -> Nowcast:
    """Every area's shares and chances, the whole vote and the seats, from the results so far.

    Args:
        previous: Every area's votes or shares last time, in any layout that `read_results` takes.
        declared: The same, for the areas counted so far; a blank row is one still to come.
        regions: Each area's region.
        covariates: Areas x any numbers that describe them, such as a census.
        standing: Areas x parties: who stands. By default it is learned from the declared areas.
        expected: A `project_seats` of the same areas, or areas x parties of expected shares. By
            default, the last result with wide doubt.
        councils: Each area's council, or whatever else declares together and moves together.
        seats: How many members each area elects, if not one. Its leader is taken to win them all.
    """
    check_simulations(simulations)
    tails(interval)
    projection = expected.require_sound() if isinstance(expected, SeatProjection) else None
    last = voters_only(read_every_area(previous, "previous"))
    before = read_votes(last.votes, "previous")
    if len(before) > MAX_AREAS:
        raise InputError(f"previous has {len(before):,} areas; a nowcast's limit is {MAX_AREAS:,}.")
    so_far = _read_declared(declared, before.columns)
    readings = tuple(each.reading for each in (last, so_far) if each)
    for reading in readings:
        reading.warn()

    beside = {"expected": projection.shares if projection else expected, "standing": standing}
    tables = {n: read_amounts(by_area(x, last, n), n) for n, x in beside.items() if x is not None}
    tables["declared"] = _placed(so_far, last) if so_far else before.iloc[:, :0]
    parties, notes = _spelt_alike(tables, before.columns)
    eve = _on_the_eve(before.reindex(columns=parties, fill_value=0), tables, projection)
    # The projection's own simulations serve only if they are of the same seats and interval.
    is_same_question = projection and projection.interval == interval and seats is None
    eve = replace(
        eve,
        regions=eve.regions if regions is None else _codes(regions, last, "regions"),
        councils=None if councils is None else _codes(councils, last, "councils"),
        covariates=None if covariates is None else _covariates(covariates, last),
        members=eve.members if seats is None else _members(seats, last),
        forecast=eve.forecast if is_same_question else None,
    )
    is_counts = not (so_far and so_far.whole)
    votes = tables["declared"].reindex(columns=parties).fillna(0).to_numpy(float)
    update = Update(eve, Counted.by_leader(eve, votes, is_counts))
    return Nowcast(interval, update, None, simulations, seed, notes, readings).announced()


def _on_the_eve(
    previous: pd.DataFrame, tables: dict[str, pd.DataFrame], projection: SeatProjection | None
) -> Eve:
    """With whichever of `expected` and `standing` are among the tables."""
    eve, parties = Eve.after(previous), previous.columns
    if projection and projection.shares.index.equals(previous.index):
        eve = eve.projected(projection)
    elif "expected" in tables:
        shares = read_votes(tables["expected"], "expected").reindex(columns=parties, fill_value=0)
        eve = eve.expecting(shares.to_numpy(float))
    standing = tables.get("standing", previous[[]]).reindex(columns=parties)
    eve = eve.with_candidates(standing.to_numpy(float))
    if not (is_fought := eve.expected.any(axis=1)).all():
        raise InputError(f"standing has no party in {eve.areas[is_fought.argmin()]}. Name one.")
    return eve


def _read_declared(declared: Any, parties: Collection[Hashable]) -> Results | None:
    """None if nothing has been counted."""
    declared = as_pandas(declared)
    if isinstance(declared, pd.DataFrame):
        is_figures = declared.columns.isin(parties) | declared.columns.isin(
            declared.select_dtypes("number").columns
        )
        figures = declared.loc[:, is_figures]
        if declared.empty or (figures.size and (figures.isna() | (figures == 0)).all(axis=None)):
            return None
    return None if declared is None else voters_only(read_alone(declared, "declared", parties))


def _placed(declared: Results, previous: Results) -> pd.DataFrame:
    """With a row for each of the previous areas."""
    areas = previous.naming.areas
    declared = declared.named_like(areas)
    found = locate(declared.naming, previous.naming)
    if (found < 0).any():
        found = locate(declared.naming, previous.named_like(declared.naming.areas).naming)
    if (found < 0).any():
        raise InputError(
            f"declared has {listed(declared.naming.areas[found < 0])}, which previous lacks. Name "
            f"the areas as it does ({listed(areas, 2)}), and give it a row for every one."
        )
    votes = np.zeros((len(areas), len(declared.options)))
    votes[found] = np.nan_to_num(declared.values)
    return pd.DataFrame(votes, areas, declared.options)


def _spelt_alike(
    tables: dict[str, pd.DataFrame], parties: pd.Index
) -> tuple[pd.Index, tuple[str, ...]]:
    """Renames each table's columns. Returns all the parties, and what was assumed of them."""
    notes = []
    for name, table in tables.items():
        known = Parties.named(parties)
        matches = known.match(table.notna())
        if table.shape[1] and not matches:
            raise InputError(f"{name} names none of the parties: {listed(parties, 12)}.")
        notes += [f"{x}: read as {party}." for x, party in matches.items() if known.find(x) is None]
        tables[name] = table = as_numbers(table.rename(columns=matches), name)
        new = table.columns[table.any()].difference(parties, sort=False)
        notes += [f"{party}: a new party." for party in new]
        parties = parties.append(new)
    return parties, tuple(dict.fromkeys(notes))


def _codes(labels: Any, previous: Results, name: str) -> Integers:
    return region_codes(by_area(labels, previous, name), previous.naming.areas, name)[0]


def _covariates(covariates: Any, previous: Results) -> Floats:
    table = pd.DataFrame(by_area(covariates, previous, "covariates"))
    return as_numbers(table, "covariates").to_numpy(float)


def _members(seats: Any, previous: Results) -> Integers:
    seats = [seats] * previous.table.length if np.isscalar(seats) else seats
    counts = read_amounts(pd.DataFrame(by_area(seats, previous, "seats")), "seats").iloc[:, 0]
    if len(wrong := counts[(counts < 1) | (counts % 1 > 0)]):
        raise InputError(f"seats is {wrong.iloc[0]:g} for {wrong.index[0]}. Give 1, 2, 3 or so on.")
    return counts.to_numpy(int)
