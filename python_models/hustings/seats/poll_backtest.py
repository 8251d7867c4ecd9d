"""Scores the whole chain on past elections: from the polls of the day before to seats.

An election's own result supplies only who stood.
"""

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.seats import history
from hustings.seats.assembly import build_contest
from hustings.seats.backtest import VARIANTS_TRIED
from hustings.seats.contest import Contest
from hustings.seats.history import PastElection
from hustings.seats.inputs import Blocs
from hustings.seats.model import FLOWS, SwingModel
from hustings.seats.scores import Truth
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
    allies, main_parties = history.bloc_lists(blocs), history.main_parties(parties)
    scores, notes = [], []
    for election in history.past_elections(pairs, groups):
        polls, learned, local = (
            table[table["election_date"] == election.date] for table in (draws, models, signals)
        )
        if polls.empty or learned.empty:
            continue
        model = SwingModel.from_frame(learned)
        try:
            contest, polled = _on_the_eve(election, polls, local, allies, seed)
            votes = election.results.after.reindex(columns=contest.parties)
            truth = Truth.of(votes, election.winners, main_parties)
            for method in (FLOWS, "uniform_swing"):
                score, _ = truth.score_model(contest, model, method, polled, interval, seed)
                scores.append(
                    {"election_date": election.date, "method": f"{method}_from_polls"} | score
                )
        except InputError as error:
            notes.append(f"{election.results.name} was not backtested from its polls: {error}")
    tables = {"notes": pd.DataFrame({"note": notes}, dtype="str")}
    if scores:
        tables["backtests"] = pd.DataFrame(scores).assign(
            validation="walk_forward", variants_tried=VARIANTS_TRIED
        )
    return tables


def _on_the_eve(
    election: PastElection, polls: pd.DataFrame, signals: pd.DataFrame, blocs: Blocs, seed: int
) -> tuple[Contest, Floats]:
    """The contest with the polled vote, and that vote's draws."""
    draws = polls.pivot(index="draw", columns="party", values="share")
    results = election.results
    previous, standing = results.before.fillna(0), results.after > 0
    target = as_rounded_poll(read_target(draws, previous, standing=standing), previous, seed)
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
    return contest, np.asarray(target.draws)
