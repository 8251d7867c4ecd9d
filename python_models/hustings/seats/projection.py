"""`project_seats`: from a vote and the last result to seats."""

from collections.abc import Iterable
from functools import partial
from numbers import Integral
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.intervals import DEFAULT_INTERVAL
from hustings.reading.alone import read_every_area
from hustings.reading.beside import by_area
from hustings.reading.hints import find
from hustings.reading.non_voters import voters_only
from hustings.seats.assembly import build_contest
from hustings.seats.contest import Contest
from hustings.seats.evidence import Pair, read_evidence
from hustings.seats.groups import group_voters, read_stated_flows, with_stated_flows
from hustings.seats.inputs import Blocs, read_votes
from hustings.seats.learning import learn_swing
from hustings.seats.model import FLOWS, METHODS, SwingModel
from hustings.seats.priors import DEFAULT_MODEL
from hustings.seats.result import FEWEST_DRAWS, SeatProjection
from hustings.seats.simulation import national_doubt, simulate_seats
from hustings.seats.targets import parties_named, read_target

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
    other_seats: int = 0,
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
        signals: Rows of seat_id, party, signal and value, as in the table `seat_signals`.
        stated_flows: Rows of voter_group, origin, destination and share, to replace the model's.
        other_seats: Seats outside the projection, which count towards the size of a majority.
        method: "flows", "uniform_swing" or "proportional_swing".
        model: What is known before `evidence`: see `learn_swing`.
    """
    _check_settings(method, simulations, other_seats, stated_flows)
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
    target = read_target(targets, previous, regions, standing)
    contest = build_contest(previous, target.shares, blocs=blocs, signals=signals, **about)
    pairs = read_evidence(evidence, previous.index, regions, groups)
    model = learn_swing(pairs, blocs, prior=model, regional_targets=len(contest.regions) > 1)
    shares = model.shares(contest, method)
    stated = voters = doubt = None
    if stated_flows is not None and len(stated_flows):
        stated = read_stated_flows(stated_flows, contest)
        voters = with_stated_flows(contest, group_voters(contest, model, shares), stated)
        shares = voters.sum(axis=(1, 2)).clip(max=1)
    if target.draws is not None:
        draws = target.draws.to_numpy()
        doubt = national_doubt(contest, draws, partial(model.shares, method=method))
    simulated = simulate_seats(
        contest,
        shares,
        model.errors[method],
        doubt,
        simulations=simulations,
        interval=interval,
        seed=seed,
    )
    projection = SeatProjection(
        method=method,
        model=model,
        assumptions=target.notes + (_wider_fields(contest) if standing is None else ()),
        _reading=results.reading,
        interval=interval,
        majority=(len(previous) + other_seats) // 2 + 1,
        _contest=contest,
        _shares=shares,
        _simulated=simulated,
        _stated=stated,
        _voters=voters,
        _target_draws=target.draws,
    )
    return projection.announced()


def _wider_fields(contest: Contest) -> tuple[str, ...]:
    stood = contest.previous > 0
    added = (contest.standing & ~stood).sum(axis=0) * stood.any(axis=0)
    return tuple(
        f"{party}: taken to stand in {seats:,} more seats than last time."
        for party, seats in zip(contest.parties, added, strict=True)
        if seats
    )


def _check_settings(
    method: str, simulations: int, other_seats: int, stated_flows: pd.DataFrame | None
) -> None:
    if not isinstance(other_seats, Integral) or other_seats < 0:
        raise InputError(f"other_seats is {other_seats!r}. Give a whole number from zero up.")
    if method not in METHODS:
        raise InputError(f"method is {method!r}. Use one of: {', '.join(METHODS)}.")
    if not isinstance(simulations, Integral) or not FEWEST_DRAWS <= simulations <= MAX_SIMULATIONS:
        raise InputError(
            f"simulations is {simulations!r}. "
            f"Give a whole number from {FEWEST_DRAWS} to {MAX_SIMULATIONS:,}."
        )
    if stated_flows is not None and method != FLOWS:
        raise InputError(f"{method} has no flows to state. Use method={FLOWS!r}.")
