"""A model's predictions for any areas, labelled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.core.numbers import require_whole
from hustings.flows.framing import Frame, check_names
from hustings.flows.posterior import Posterior
from hustings.flows.problem import Problem
from hustings.predictor import Areas, Prediction, Predictor
from hustings.reading.alone import read_alone
from hustings.reading.non_voters import count_non_voters

MOST_DRAWN = 10_000_000  # draws times areas: about 2 GB of memory, with seven options


@dataclass(frozen=True)
class AreaPredictor:
    frame: Frame
    predict: Callable[[Areas, float], Prediction]
    interval: float

    def __call__(
        self,
        before: pd.DataFrame,
        groups: Any = None,
        standing: pd.DataFrame | None = None,
        covariates: pd.DataFrame | None = None,
        regions: Any = None,
    ) -> list[pd.DataFrame]:
        """The later shares, then the lower and upper ends of their interval."""
        return self.for_areas(*self._read(before, groups, standing, covariates, regions))

    def draws(
        self,
        before: pd.DataFrame,
        groups: Any = None,
        standing: pd.DataFrame | None = None,
        covariates: pd.DataFrame | None = None,
        regions: Any = None,
        *,
        count: int = 200,
        seed: int = 0,
    ) -> pd.DataFrame:
        """Joint draws of the later shares, for totals: a row per draw and area."""
        if not isinstance(self.predict, Predictor):
            raise InputError("A model with one matrix has no joint draws. Use fit_predictor.")
        areas, index = self._read(before, groups, standing, covariates, regions)
        require_whole("count", count, 1, MOST_DRAWN // len(index))
        require_whole("seed", seed, 0)
        shares = self.predict.draws(areas, count, seed)
        rows = pd.MultiIndex.from_product(
            [range(count), index.to_flat_index()], names=["draw", "area"]
        )
        return self._labelled(shares.reshape(len(rows), -1), rows)

    def _read(self, before: pd.DataFrame, *beside: Any) -> tuple[Areas, pd.Index]:
        """`beside` is the groups, standing, covariates and regions."""
        frame = self.frame
        results = read_alone(
            before,
            "before",
            frame.origins,
            non_voter=frame.non_voter,
            fixed=frame.not_options,
            electorate=frame.roll,
            is_screened=True,
        )
        if results.electorate is not None and frame.non_voter not in (None, *results.options):
            results = count_non_voters(results)
        if frame.non_voter in frame.origins and results.non_voter is None:
            raise InputError(
                f"The fit counts non-voters, so before needs {frame.roll or frame.non_voter}."
            )
        results.reading.warn()
        votes = results.votes
        check_names(votes.columns[votes.any()], frame.origins, "before")
        if empty := list(votes.index[~votes.any(axis="columns")]):
            raise InputError(f"before has no votes in {listed(empty)}. Leave those areas out.")
        areas = frame.describe(results, *beside)
        if not areas.stood_after.any(axis=1).all():
            raise InputError("standing leaves an area with no option. Let at least one stand.")
        return areas, votes.index

    def for_areas(self, areas: Areas, index: pd.Index) -> list[pd.DataFrame]:
        """As a call does, for areas that are already read."""
        found = self.predict(areas, self.interval)
        scale = areas.stood_after / (found.mean * areas.stood_after).sum(axis=1, keepdims=True)
        return [
            self._labelled(np.minimum(shares * scale, 1), index)
            for shares in (found.mean, found.lower, found.upper)
        ]

    def _labelled(self, shares: Floats, index: pd.Index) -> pd.DataFrame:
        table = pd.DataFrame(shares, index, self.frame.destinations)
        return table.reindex(columns=self.frame.later_options, fill_value=0.0)


def area_predictor(
    frame: Frame, problem: Problem, posterior: Posterior | None, interval: float
) -> AreaPredictor:
    """The model's own predictions, if it makes any; or else the area predictor's."""
    if posterior and posterior.predict:
        return AreaPredictor(frame, posterior.predict, interval)
    predictor = Predictor(
        problem.areas, problem.after, problem.same_party, problem.allowed, problem.is_counts
    )
    return AreaPredictor(frame, predictor, interval)
