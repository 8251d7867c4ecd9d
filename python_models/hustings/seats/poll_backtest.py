"""Scores the whole chain on past elections: from the polls of the day before to seats.

An election's own result supplies only who stood.
"""

from typing import Any

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.seats import history
from hustings.seats.assembly import build_contest
from hustings.seats.backtest import VARIANTS_TRIED
from hustings.seats.history import PastElection
from hustings.seats.model import FLOWS, SwingModel
from hustings.seats.scores import Truth
from hustings.seats.targets import Target, as_rounded_poll, read_target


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
            previous, target, known = as_on_the_eve(election, polls, seed)
            contest = build_contest(previous, target.shares, blocs=allies, signals=local, **known)
            polled = np.asarray(target.draws)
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


def as_on_the_eve(
    election: PastElection, polls: pd.DataFrame, seed: int
) -> tuple[pd.DataFrame, Target, dict[str, Any]]:
    """The last result, the polled vote, and what else `project_seats` could have been told."""
    draws = polls.pivot(index="draw", columns="party", values="share")
    results = election.results
    previous, standing = results.before.fillna(0), results.after > 0
    target = as_rounded_poll(read_target(draws, previous, standing=standing), previous, seed)
    known = {
        "regions": results.subregions,
        "standing": standing,
        "groups": results.groups,
        "largest": results.largest,
        "incumbents": results.incumbents,
    }
    return previous, target, known
