"""Scores the step from votes to seats on past elections, out of sample.

An election's own result supplies only each region's vote and who stood.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hustings.seats.adjustments import BY_ELECTION, KIND_OF_PLACE, OWN_WARDS
from hustings.seats.contest import Contest
from hustings.seats.evidence import Outcome, read_outcome
from hustings.seats.fitting import fit_coefficients
from hustings.seats.history import PastElection
from hustings.seats.inputs import Blocs
from hustings.seats.learning import GeneralElections, Learner
from hustings.seats.model import BASELINES, FLOWS, INGREDIENTS, METHODS, SwingModel
from hustings.seats.priors import UNINFORMED_MODEL
from hustings.seats.scores import Truth
from hustings.seats.terms import GROUP_TERMS
from hustings.seats.transfers import TRANSFERS

# Forms of the model that were scored on the British elections of 2015 to 2024 while it was built.
VARIANTS_TRIED = 259
_BANDS = [0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1]
_ABLATIONS: dict[str, Collection[str]] = {
    "groups": GROUP_TERMS,
    "local_evidence": (*TRANSFERS, KIND_OF_PLACE, OWN_WARDS),
    "kind_of_place": (KIND_OF_PLACE,),
    "own_wards": (OWN_WARDS,),
    "by_elections": (BY_ELECTION,),
    "tactical_voting": INGREDIENTS["tactics"],
    "incumbency": INGREDIENTS["incumbency"],
    "blocs": ("same_bloc", "allies_squeezed"),
}


@dataclass(frozen=True, eq=False)
class _Fold:
    date: pd.Timestamp
    outcome: Outcome  # as evidence for other folds
    contest: Contest  # with each region's true vote
    truth: Truth


class Backtest:
    """Past elections, each projected by a model that has not seen it."""

    def __init__(
        self,
        elections: Sequence[PastElection],
        blocs: Blocs | None,
        scored_parties: Collection[str],
    ) -> None:
        self.learner = Learner(UNINFORMED_MODEL)
        self._folds = [_fold(election, blocs, scored_parties) for election in elections]
        self.outcomes = tuple(fold.outcome for fold in self._folds)

    def tables(self, interval: float, seed: int) -> dict[str, pd.DataFrame]:
        """`backtests`, `ablations` and `reliability`."""
        scores, calls = [], []
        for fold in self._folds:
            model = self._model(fold, self._others(fold), METHODS)
            walk_forward = self._model(fold, self._earlier(fold), [FLOWS])
            runs = [
                (FLOWS, FLOWS, "leave_one_out", model),
                ("flows_walk_forward", FLOWS, "walk_forward", walk_forward),
                *((baseline, baseline, "leave_one_out", model) for baseline in BASELINES),
            ]
            for name, method, validation, learned in runs:
                score, called = fold.truth.score_model(
                    fold.contest, learned, method, None, interval, seed
                )
                scores.append(
                    {"election_date": fold.date, "method": name, "validation": validation} | score
                )
                calls.append(called.assign(method=name))
        return {
            "backtests": pd.DataFrame(scores).assign(variants_tried=VARIANTS_TRIED),
            "ablations": pd.concat(map(self._ablate, self._folds), ignore_index=True),
            "reliability": _reliability(pd.concat(calls, ignore_index=True)),
        }

    def on_the_eve(self) -> dict[pd.Timestamp, SwingModel]:
        """The model for a national vote, as it would have been learned before each election."""
        return {
            fold.date: self._model(fold, self._earlier(fold), METHODS, regional_targets=False)
            for fold in self._folds
        }

    def _others(self, fold: _Fold) -> GeneralElections:
        return tuple(other.outcome for other in self._folds if other is not fold)

    def _earlier(self, fold: _Fold) -> GeneralElections:
        return tuple(other.outcome for other in self._folds if other.date < fold.date)

    def _model(
        self,
        fold: _Fold,
        training: GeneralElections,
        methods: Sequence[str],
        regional_targets: bool = True,
    ) -> SwingModel:
        errors = self.learner.with_errors(training, regional_targets, methods).errors
        return replace(self.learner.before(fold.outcome, training), errors=errors)

    def _ablate(self, fold: _Fold) -> pd.DataFrame:
        training = self._others(fold)
        whole = self.learner.before(fold.outcome, training)
        designs, models = list(map(self.learner.design, training)), {"nothing": whole}
        for name, terms in _ABLATIONS.items():
            coefficients = fit_coefficients(designs, UNINFORMED_MODEL, whole, terms)
            models[name] = replace(whole, coefficients=coefficients).lacking(terms)
        table = pd.DataFrame(
            {"election_date": fold.date, "without": name}
            | fold.truth.score_shares(fold.contest, model.shares(fold.contest))
            for name, model in models.items()
        )
        return table.assign(
            extra_wrong_seats=table["wrong_seats"] - table["wrong_seats"][0],
            extra_mae=table["mae"] - table["mae"][0],
        )


def _fold(election: PastElection, blocs: Blocs | None, scored_parties: Collection[str]) -> _Fold:
    outcome = read_outcome(election.results, blocs)
    contest = outcome.contest
    votes = election.results.after.reindex(index=contest.seats, columns=contest.parties)
    truth = Truth.of(votes, election.winners, scored_parties)
    return _Fold(election.date, outcome, outcome.as_counted().contest, truth)


def _reliability(calls: pd.DataFrame) -> pd.DataFrame:
    band = np.digitize(calls["chance"], _BANDS[1:-1])
    banded = calls.assign(band_lower=np.take(_BANDS, band), band_upper=np.take(_BANDS, band + 1))
    return banded.groupby(["method", "band_lower", "band_upper"], as_index=False).agg(
        candidates=("won", "size"), predicted=("chance", "mean"), observed=("won", "mean")
    )
