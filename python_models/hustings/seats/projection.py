"""`project_seats`: from a vote and the last result to seats."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from numbers import Integral
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL
from hustings.core.labels import spelt_like
from hustings.reading.alone import read_every_area
from hustings.reading.beside import by_area
from hustings.reading.hints import find
from hustings.reading.non_voters import voters_only
from hustings.seats.assembly import build_contest
from hustings.seats.contest import Contest
from hustings.seats.evidence import Pair, read_evidence
from hustings.seats.inputs import Blocs, read_votes, region_codes
from hustings.seats.learning import learn_swing
from hustings.seats.model import FLOWS, SwingModel
from hustings.seats.priors import DEFAULT_MODEL
from hustings.seats.prospect import Prospect
from hustings.seats.result import FEWEST_DRAWS, Chamber, SeatProjection
from hustings.seats.targets import parties_named, read_target
from hustings.seats.what_if import Pacts, WhatIf

DEFAULT_SIMULATIONS = 10_000
MAX_SIMULATIONS = 200_000


def project_seats(
    previous: Any,
    targets: Any,
    regions: pd.Series | None = None,
    standing: pd.DataFrame | None = None,
    groups: pd.DataFrame | None = None,
    evidence: Iterable[Pair] | None = None,
    blocs: Blocs | None = None,
    *,
    subregions: pd.Series | None = None,
    largest: pd.DataFrame | None = None,
    incumbents: pd.DataFrame | None = None,
    signals: pd.DataFrame | None = None,
    stated_flows: pd.DataFrame | None = None,
    regional_votes: Mapping[str, Mapping[Any, float]] | None = None,
    against: Mapping[Any, float] | None = None,
    pacts: Pacts | None = None,
    other_seats: int | Mapping[Any, int] = 0,
    non_voting: Collection[Hashable] = (),
    method: str = FLOWS,
    model: SwingModel = DEFAULT_MODEL,
    simulations: int = DEFAULT_SIMULATIONS,
    interval: float = DEFAULT_INTERVAL,
    seed: int = 0,
) -> SeatProjection:
    """Projects each first-past-the-post seat from its last result and a new vote.

    Args:
        previous: Votes or shares last time, in any layout that `read_results` takes, or what that
            returned. Blank or 0: did not stand.
        targets: The new vote, as fractions, per cents or counts: a Series by party, a DataFrame
            of regions x parties, or a forecast (anything with `draws`, of draws x parties).
        regions: Each seat's region. Seats of one region share errors.
        standing: Seats x parties: who stands. By default, whoever stood last time; and a party
            that is new, or has outgrown its old seats, stands throughout a target's region.
        groups: Seats x voter groups: each group's part of the seat.
        evidence: `(before, after)` pairs of earlier results, or `Evidence`. A pair for these
            seats is taken for a general election, and a pair for other areas for a local one.
        blocs: Parties whose voters move most easily between them: lists of parties, or a
            mapping of party to bloc or of bloc to parties.
        subregions: Smaller regions that share errors, where `regions` have their own targets.
        largest: For a column that pools candidates, the best one's votes last time.
        incumbents: Seats x parties: 1 for a member seeking a second term, 2 for a later one.
        signals: `Parliament.signals`, or the table `seat_signals`.
        stated_flows: Rows of origin, destination and share, to replace the model's. They are for
            all voters, unless a column voter_group says otherwise.
        regional_votes: Some parties' per cents in some regions, beside a national vote, such as
            {"North": {"Red": 34}}. The rest is solved for.
        against: The share of its opponents' voters who vote tactically against each party.
        pacts: Such as ["Red+Gold"], in which the weaker stands down in each seat; or a mapping of
            each to the share of that party's voters who follow it.
        other_seats: Seats outside the projection, which count towards the size of a majority: a
            number, or one for each party that holds them.
        non_voting: Parties whose members do not vote, which a working majority leaves out.
        method: "flows", "uniform_swing" or "proportional_swing".
        model: What is known before `evidence`: see `learn_swing`.
    """
    check_simulations(simulations)
    parties = parties_named(targets)
    results = read_every_area(previous, "previous", parties)
    is_wanted = results.table.hints.is_screened or bool(find(parties, [results.non_voter]))
    results = voters_only(results, keep=is_wanted)
    results.reading.warn()
    previous = read_votes(results.votes, "previous")
    beside = {
        "regions": regions,
        "subregions": subregions,
        "standing": standing,
        "groups": groups,
        "largest": largest,
        "incumbents": incumbents,
    }
    about = {name: by_area(table, results, name) for name, table in beside.items()}
    regions, standing, groups = about["regions"], about["standing"], about["groups"]
    targets, by_place = _without_places(targets, previous.columns)
    target = read_target(targets, previous, regions, standing)
    contest = build_contest(previous, target.shares, blocs=blocs, signals=signals, **about)
    pairs = read_evidence(evidence, previous.index, regions, groups)
    model = learn_swing(pairs, blocs, prior=model, regional_targets=len(contest.regions) > 1)
    what_if = WhatIf({party: str(party) for party in contest.parties}, list(contest.groups))
    what_if.add_all(stated_flows, against, pacts)
    for key, percent in by_place.items():
        what_if.add_vote(key, percent)
    for place, vote in (regional_votes or {}).items():
        for party, percent in vote.items():
            what_if.add_vote(party, percent, str(place))
    what_if.check_units()
    places = [
        _region_names(x, contest.seats) for x in (regions, about["subregions"]) if x is not None
    ]
    projection = SeatProjection(
        interval,
        Prospect(contest, target, model, what_if, method).within(places),
        _chamber(contest, other_seats, non_voting),
        simulations,
        seed,
        _wider_fields(contest) if standing is None else (),
        (results.reading,),
    )
    return projection.announced()


def _without_places(targets: Any, parties: pd.Index) -> tuple[Any, dict[Any, Any]]:
    """A vote may name a region's as the command does: {"North:Red": 34}."""
    keys = targets.keys() if isinstance(targets, Mapping | pd.Series) else []
    regional = [key for key in keys if ":" in str(key) and key not in parties]
    if not regional:
        return targets, {}
    return pd.Series(targets).drop(regional), {key: targets[key] for key in regional}


def _region_names(regions: Any, seats: pd.Index) -> pd.Series:
    codes, names = region_codes(regions, seats)
    return pd.Series(names[codes])


def _chamber(
    contest: Contest, other_seats: int | Mapping[Any, int], non_voting: Collection[Hashable]
) -> Chamber:
    named = dict(other_seats) if isinstance(other_seats, Mapping | pd.Series) else None
    counts: list[Any] = [other_seats] if named is None else list(named.values())
    if not all(isinstance(seats, Integral) and int(seats) >= 0 for seats in counts):
        raise InputError(f"other_seats is {other_seats!r}. Give a whole number from zero up.")
    carried = pd.Series(named, dtype=int)
    carried.index = spelt_like(carried.index, contest.parties)
    known = WhatIf({party: str(party) for party in [*contest.parties, *carried.index]})
    non_voting = [non_voting] if isinstance(non_voting, str) else non_voting
    return Chamber(len(contest.seats) + sum(counts), carried, tuple(map(known.party, non_voting)))


def _wider_fields(contest: Contest) -> tuple[str, ...]:
    stood = contest.previous > 0
    added = (contest.standing & ~stood).sum(axis=0) * stood.any(axis=0)
    return tuple(
        f"{party}: taken to stand in {seats:,} more seats than last time."
        for party, seats in zip(contest.parties, added, strict=True)
        if seats
    )


def check_simulations(simulations: int) -> None:
    if not isinstance(simulations, Integral) or not FEWEST_DRAWS <= simulations <= MAX_SIMULATIONS:
        raise InputError(
            f"simulations is {simulations!r}. "
            f"Give a whole number from {FEWEST_DRAWS} to {MAX_SIMULATIONS:,}."
        )
