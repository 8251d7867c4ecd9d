"""Scores the step from votes to seats on past elections, out of sample.

An election's own result supplies only each region's vote and who stood.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats, Integers
from hustings.seats.contest import Contest, as_shares
from hustings.seats.evidence import Evidence, Outcome, read_outcome
from hustings.seats.inputs import Blocs
from hustings.seats.learning import Learner, learn_flows, learner, with_errors, with_local
from hustings.seats.model import BASELINES, FLOWS, SwingModel
from hustings.seats.priors import UNINFORMED_MODEL
from hustings.seats.simulation import simulate_seats

# Forms of the model that were scored on the British elections of 2015 to 2024 while it was built.
VARIANTS_TRIED = 121
_SIMULATIONS = 2000
_BANDS = [0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1]


@dataclass(frozen=True)
class PastElection:
    date: pd.Timestamp
    results: Evidence
    winners: pd.Series  # by seat
    local: Sequence[Evidence] = ()  # held since the general election before, and before this one


@dataclass(frozen=True)
class _Ablation:
    terms: Collection[str] = ()
    hide: Callable[[Contest], dict] = field(default=lambda contest: {})
    has_local: bool = True


_ABLATIONS = {
    "groups": _Ablation(hide=lambda contest: {"groups": contest.groups.iloc[:, :0]}),
    "local_evidence": _Ablation(has_local=False),
    "tactical_voting": _Ablation(terms=("in_contention", "challenger_gains", "allies_squeezed")),
    "incumbency": _Ablation(terms=("retirement", "first_term", "holder_resists")),
    "blocs": _Ablation(hide=lambda contest: {"allies": 0 * contest.allies}),
}


@dataclass(frozen=True)
class _Fold:
    date: pd.Timestamp
    outcome: Outcome  # as evidence for other folds
    contest: Contest  # with each region's true vote
    winners: Integers
    local: dict[str, Outcome]


def backtest(
    elections: Sequence[PastElection],
    blocs: Blocs | None,
    scored_parties: Collection[str],
    *,
    interval: float,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """`backtests`, `ablations` and `reliability`. `mae` is over `scored_parties` in all seats."""
    folds = [_fold(election, blocs) for election in elections]
    learn = learner(UNINFORMED_MODEL)
    scores, calls, ablations = [], [], []
    for fold in folds:
        others = [other for other in folds if other is not fold]
        earlier = [other for other in others if other.date < fold.date]
        model = _learn(learn, fold, others)
        walk_forward = model if len(earlier) == len(others) else _learn(learn, fold, earlier)
        runs = [
            (FLOWS, FLOWS, "leave_one_out", model),
            ("flows_walk_forward", FLOWS, "walk_forward", walk_forward),
            *((baseline, baseline, "leave_one_out", model) for baseline in BASELINES),
        ]
        for name, method, validation, learned in runs:
            shares = learned.shares(fold.contest, method)
            score, chances = _score_chances(fold, shares, learned, method, interval, seed)
            labels = {
                "election_date": fold.date,
                "method": name,
                "validation": validation,
                "note": None,
            }
            if method == FLOWS and not learned.elections:
                labels["note"] = "There was no general election to learn from."
            scores.append(labels | _score_shares(fold, shares, scored_parties) | score)
            calls.append(chances.assign(method=name))
        ablations.append(_ablate(fold, others, model, scored_parties))
    return {
        "backtests": pd.DataFrame(scores).assign(variants_tried=VARIANTS_TRIED),
        "ablations": pd.concat(ablations, ignore_index=True),
        "reliability": _reliability(pd.concat(calls, ignore_index=True)),
    }


def _fold(election: PastElection, blocs: Blocs | None) -> _Fold:
    outcome = read_outcome(election.results, blocs)
    contest = outcome.contest
    votes = election.results.after.reindex(index=contest.seats, columns=contest.parties)
    true_vote = as_shares(votes.groupby(contest.region).sum().to_numpy(float))
    return _Fold(
        date=election.date,
        outcome=outcome,
        contest=replace(contest, target=true_vote),
        winners=contest.parties.get_indexer(election.winners[contest.seats]),
        local={str(n): read_outcome(pair, blocs) for n, pair in enumerate(election.local)},
    )


def _learn(learn: Learner, fold: _Fold, teachers: Sequence[_Fold]) -> SwingModel:
    general = tuple(teacher.outcome for teacher in teachers)
    return with_local(with_errors(learn, general, regional_targets=True), fold.local)


def _score_shares(fold: _Fold, shares: Floats, parties: Collection[str]) -> dict[str, float]:
    errors = (shares - fold.outcome.shares)[:, fold.contest.parties.isin(parties)]
    return {
        "seats": len(shares),
        "wrong_seats": int((fold.contest.winners(shares) != fold.winners).sum()),
        "mae": float(np.abs(errors).mean()),
    }


def _score_chances(
    fold: _Fold, shares: Floats, model: SwingModel, method: str, interval: float, seed: int
) -> tuple[dict[str, float], pd.DataFrame]:
    contest, actual = fold.contest, fold.outcome.shares
    simulated = simulate_seats(
        contest,
        shares,
        model.errors[method],
        None,
        simulations=_SIMULATIONS,
        interval=interval,
        seed=seed,
    )
    chances, won = simulated.win_probability, np.eye(len(contest.parties))[fold.winners]
    is_inside = (simulated.lower <= actual) & (actual <= simulated.upper)
    score = {
        "brier": float(((chances - won) ** 2).sum(axis=1).mean()),
        "coverage": float(is_inside[contest.standing].mean()),
    }
    return score, pd.DataFrame({"chance": chances[contest.standing], "won": won[contest.standing]})


def _ablate(
    fold: _Fold, others: Sequence[_Fold], model: SwingModel, parties: Collection[str]
) -> pd.DataFrame:
    shares = {"nothing": model.shares(fold.contest)}
    for name, ablation in _ABLATIONS.items():
        learned = replace(model, local={})
        if ablation.has_local:
            general = [_hidden(other.outcome, ablation) for other in others]
            local = {label: _hidden(pair, ablation) for label, pair in fold.local.items()}
            flows = learn_flows(general, UNINFORMED_MODEL, ablation.terms)
            learned = with_local(flows, local, ablation.terms)
        shares[name] = learned.shares(replace(fold.contest, **ablation.hide(fold.contest)))
    table = pd.DataFrame(
        {"election_date": fold.date, "without": name} | _score_shares(fold, projected, parties)
        for name, projected in shares.items()
    )
    return table.assign(
        extra_wrong_seats=table["wrong_seats"] - table["wrong_seats"][0],
        extra_mae=table["mae"] - table["mae"][0],
    )


def _hidden(outcome: Outcome, ablation: _Ablation) -> Outcome:
    return replace(outcome, contest=replace(outcome.contest, **ablation.hide(outcome.contest)))


def _reliability(calls: pd.DataFrame) -> pd.DataFrame:
    band = np.digitize(calls["chance"], _BANDS[1:-1])
    banded = calls.assign(band_lower=np.take(_BANDS, band), band_upper=np.take(_BANDS, band + 1))
    return banded.groupby(["method", "band_lower", "band_upper"], as_index=False).agg(
        candidates=("won", "size"), predicted=("chance", "mean"), observed=("won", "mean")
    )
