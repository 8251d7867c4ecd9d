"""Every ward as it stood at the latest local elections: their pattern, and its own lean."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers, as_shares
from hustings.core.frames import long_table
from hustings.places.country import like_council
from hustings.places.election import NATION_SD, Election
from hustings.places.partial import PartialPredictor
from hustings.predictor import Areas
from hustings.predictor.areas import spread_evenly

# A result's weight against one a year newer, and how many fresh results it takes for a lean to
# count for half. Both were chosen on the elections of 2022 to 2025.
YEARLY_DECAY, PRIOR_RESULTS = 0.55, 0.1
LEAN_SD = 0.07  # of a root share: what stays unknown of a ward that has no result
CYCLE = 4  # elections, in which every kind of council votes
MOST_FITTED = 750  # wards of each, so that a cycle's are as many as the trend is fitted to
SMALLEST_ROOT = 0.1  # whoever stands wins about 1%
_WIDTH = 2 * NormalDist().inv_cdf(0.9)  # of an 80% interval, in standard deviations


class Leans:
    """What each ward's ground has done beyond the pattern, in the elections added so far."""

    def __init__(self, first: Election) -> None:
        self._country, self._day = first.country, first.day
        self._sums, self.weights = np.zeros((2, *first.may_stand.shape))
        self.stood = np.zeros_like(first.may_stand)  # when it last voted
        self.last_voted = np.full(len(self.stood), np.datetime64("NaT", "s"))

    def add(self, election: Election, expected: Floats) -> None:
        """`expected` is the pattern in its wards. Elections must come in order of date."""
        is_seen = election.stood & (expected > 0)
        misses = (np.sqrt(election.shares) - np.sqrt(expected)) * is_seen
        sums, stood, covered = (
            self._country.spread(election.rows, values)
            for values in (misses, 1.0 * is_seen, np.ones((len(misses), 1)))
        )
        kept = YEARLY_DECAY ** ((election.day - self._day).days / 365.25)
        self._sums, self.weights = kept * self._sums + sums, kept * self.weights + stood
        voted = covered[:, 0] > 0.5
        self.stood[voted] = (stood > covered / 2)[voted]
        self.last_voted[voted], self._day = election.day, election.day

    def areas(self, rows: Integers, expected: Floats, groups: Integers) -> Areas:
        """Wards as the predictor takes them, starting from the pattern plus their lean."""
        leans = self._sums / (self.weights + PRIOR_RESULTS)
        leans[~self.weights.any(axis=1)] = np.nan
        wards = self._country.wards
        leans = like_council(pd.DataFrame(leans, wards.index), wards).fillna(0).to_numpy()
        standing = expected > 0
        before = as_shares(
            np.maximum(np.sqrt(expected) + leans[rows], SMALLEST_ROOT) ** 2 * standing
        )
        return Areas(
            before=before,
            stood_before=self.stood[rows],
            stood_after=standing,
            groups=groups,
            covariates=np.empty((len(rows), 0)),
            regions=np.zeros_like(groups),
        )


def estimate_wards(
    elections: Sequence[Election], rows: Integers, standing: Flags | None = None
) -> pd.DataFrame:
    """A row per ward and party: its `share`, and the `spread` of that at a fresh election.

    Unless told, every party stands but the others, who do if they did last time.
    """
    latest, country = elections[-1], elections[-1].country
    leans, predictor = _learn(elections)
    if standing is None:
        standing = leans.stood[rows] | (country.kinds != "other").to_numpy()
    expected = latest.expected(rows, standing & latest.may_stand[rows])
    # A council's past is in its wards' leans, so each is new to the predictor.
    found = predictor(leans.areas(rows, expected, np.full(len(rows), CYCLE * MOST_FITTED)))

    # As an angle, a share's error is much the same whatever its size, and whoever its rivals are.
    spread = (np.arcsin(np.sqrt(found.upper)) - np.arcsin(np.sqrt(found.lower))) / _WIDTH
    spread = np.where(predictor.is_learned, spread, spread.max(axis=1, keepdims=True))
    unknown = LEAN_SD * PRIOR_RESULTS / (leans.weights[rows].max(axis=1) + PRIOR_RESULTS)
    table = long_table(
        {"ward_id": country.wards.index[rows], "party": country.kinds.index},
        share=found.mean,
        spread=np.hypot(
            spread, np.hypot(unknown, NATION_SD * latest.in_other_nation[rows])[:, None]
        ),
        last_voted=leans.last_voted[rows].repeat(len(country.kinds)),
    )
    return table[expected.ravel() > 0].assign(election_date=latest.day)


def _learn(elections: Sequence[Election]) -> tuple[Leans, PartialPredictor]:
    """How far a lean holds, from the last few elections: each with the leans from before it."""
    leans, seen, results, councils = Leans(elections[0]), [], [], 0
    for election in elections:
        expected = election.expected(election.rows, election.stood)
        if election in elections[-CYCLE:]:
            some = spread_evenly(len(expected), MOST_FITTED)
            numbers, names = pd.factorize(
                election.country.wards["council"].iloc[election.rows[some]]
            )
            seen.append(leans.areas(election.rows[some], expected[some], councils + numbers))
            results.append(election.shares[some] * (expected[some] > 0))
            councils += len(names)
        leans.add(election, expected)
    areas = Areas.stacked(seen)
    lasting = np.ones(areas.before.shape[1], dtype=bool)
    return leans, PartialPredictor(areas, np.vstack(results), lasting)
