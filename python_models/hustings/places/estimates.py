"""Every ward as it stood at the latest local elections: their pattern, and its own lean."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers
from hustings.core.frames import long_table
from hustings.places.country import like_council
from hustings.places.election import NATION_SD, Election, as_shares
from hustings.places.partial import PartialPredictor
from hustings.predictor import Areas
from hustings.predictor.areas import spread_evenly

# A result's weight against one a year newer, and how many fresh results it takes for a lean to
# count for half. Both were chosen on the elections of 2022 to 2025.
MEMORY, PRIOR_RESULTS = 0.55, 0.1
LEAN_SD = 0.07  # of a root share: what stays unknown of a ward that has no result
CYCLE = 4  # elections, in which every kind of council votes
MOST_FITTED = 750  # wards of each
SMALLEST_ROOT = 0.1  # whoever stands wins about 1%
_WIDTH = 2 * NormalDist().inv_cdf(0.9)  # of an 80% interval, in standard deviations


class Record:
    """What each ward's ground has done beyond the pattern, in the elections added so far."""

    def __init__(self, first: Election) -> None:
        self._country, self._day = first.country, first.day
        self._sums, self.weights = np.zeros((2, *first.may_stand.shape))
        self.stood = np.zeros_like(first.may_stand)  # when it last voted
        self.last_voted = np.full(len(self.stood), np.datetime64("NaT", "s"))

    def add(self, election: Election, expected: Floats) -> None:
        is_seen = election.stood & (expected > 0)
        misses = (np.sqrt(election.shares) - np.sqrt(expected)) * is_seen
        sums, stood, covered = (
            self._country.spread(election.rows, values)
            for values in (misses, 1.0 * is_seen, np.ones((len(misses), 1)))
        )
        kept = MEMORY ** ((election.day - self._day).days / 365.25)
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
        return Areas(before, self.stood[rows], standing, groups, before[:, :0], 0 * groups)


def estimate_wards(
    elections: Sequence[Election], rows: Integers, standing: Flags | None = None
) -> pd.DataFrame:
    """A row per ward and party: its `share`, and the `spread` of that at a fresh election.

    Unless told, every party stands but the others, who do if they did last time.
    """
    latest, country = elections[-1], elections[-1].country
    record, predictor = _learn(elections)
    if standing is None:
        standing = record.stood[rows] | (country.kinds != "other").to_numpy()
    expected = latest.expected(rows, standing & latest.may_stand[rows])
    # A council's past is in its wards' leans, so each is new to the predictor.
    found = predictor(record.areas(rows, expected, np.full(len(rows), CYCLE * MOST_FITTED)))

    # As an angle, a share's error is much the same whatever its size, and whoever its rivals are.
    spread = (np.arcsin(np.sqrt(found.upper)) - np.arcsin(np.sqrt(found.lower))) / _WIDTH
    spread = np.where(predictor.is_learned, spread, spread.max(axis=1, keepdims=True))
    unknown = LEAN_SD * PRIOR_RESULTS / (record.weights[rows].max(axis=1) + PRIOR_RESULTS)
    table = long_table(
        {"ward_id": country.wards.index[rows], "party": country.kinds.index},
        share=found.mean,
        spread=np.hypot(spread, np.hypot(unknown, NATION_SD * latest.is_abroad[rows])[:, None]),
        last_voted=record.last_voted[rows].repeat(len(country.kinds)),
    )
    return table[expected.ravel() > 0].assign(election_date=latest.day)


def _learn(elections: Sequence[Election]) -> tuple[Record, PartialPredictor]:
    """How far a lean holds, from the last few elections: each with the leans from before it."""
    record, seen, results, councils = Record(elections[0]), [], [], 0
    for election in elections:
        expected = election.expected(election.rows, election.stood)
        if election in elections[-CYCLE:]:
            some = spread_evenly(len(expected), MOST_FITTED)
            numbers, names = pd.factorize(
                election.country.wards["council"].iloc[election.rows[some]]
            )
            seen.append(record.areas(election.rows[some], expected[some], councils + numbers))
            results.append(election.shares[some] * (expected[some] > 0))
            councils += len(names)
        record.add(election, expected)
    areas = Areas(*map(np.concatenate, zip(*(vars(each).values() for each in seen), strict=True)))
    lasting = np.ones(areas.before.shape[1], dtype=bool)
    return record, PartialPredictor(areas, np.vstack(results), lasting)
