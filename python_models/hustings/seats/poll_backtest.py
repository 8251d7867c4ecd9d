"""Scores the whole chain on past elections: from the polls of the day before to seats.

An election's own result supplies only who stood.
"""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from hustings.seats import history
from hustings.seats.assembly import build_contest
from hustings.seats.backtest import SIMULATIONS, VARIANTS_TRIED, untaught
from hustings.seats.history import PastElection
from hustings.seats.inputs import Blocs
from hustings.seats.model import FLOWS, SwingModel
from hustings.seats.scores import Truth
from hustings.seats.simulation import national_doubt, simulate_seats
from hustings.seats.targets import as_rounded_poll, read_target


def poll_backtests(
    *,
    draws: pd.DataFrame,
    models: pd.DataFrame,
    signals: pd.DataFrame,
    pairs: pd.DataFrame,
    groups: pd.DataFrame,
    parties: pd.DataFrame,
    blocs: pd.DataFrame,
    interval: float,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """`draws`, `models` and `signals` hold what was known on the eve of each election."""
    scores: list[dict[str, Any]] = []
    for election in history.past_elections(pairs, groups):
        polls, model, local = (
            table[table["election_date"] == election.date] for table in (draws, models, signals)
        )
        if len(polls) and len(model):
            scores += _scores(
                election,
                polls.pivot(index="draw", columns="party", values="share"),
                SwingModel.from_frame(model),
                local,
                history.bloc_lists(blocs),
                history.main_parties(parties),
                interval,
                seed,
            )
    return (
        {"backtests": pd.DataFrame(scores).assign(variants_tried=VARIANTS_TRIED)} if scores else {}
    )


def _scores(
    election: PastElection,
    polls: pd.DataFrame,
    model: SwingModel,
    signals: pd.DataFrame,
    blocs: Blocs,
    scored_parties: Collection[str],
    interval: float,
    seed: int,
) -> Iterator[dict[str, Any]]:
    results = election.results
    previous, standing = results.before.fillna(0), results.after > 0
    target = as_rounded_poll(read_target(polls, previous, standing=standing), previous, seed)
    contest = build_contest(
        previous,
        target.shares,
        regions=results.subregions,
        standing=standing,
        groups=results.groups,
        blocs=blocs,
        largest=results.largest,
        incumbents=results.incumbents,
        signals=signals,
    )
    truth = Truth.of(
        results.after.reindex(columns=contest.parties), election.winners, scored_parties
    )
    for method in (FLOWS, "uniform_swing"):
        shares = model.shares(contest, method)
        doubt = national_doubt(
            contest, np.asarray(target.draws), partial(model.shares, method=method)
        )
        simulated = simulate_seats(
            contest,
            shares,
            model.errors[method],
            doubt,
            simulations=SIMULATIONS,
            interval=interval,
            seed=seed,
        )
        yield (
            {
                "election_date": election.date,
                "method": f"{method}_from_polls",
                "validation": "walk_forward",
            }
            | truth.of_shares(shares, contest.winners(shares))
            | truth.of_chances(simulated, interval)
            | {"note": untaught(model, method)}
        )
