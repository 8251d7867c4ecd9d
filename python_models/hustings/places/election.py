"""One day's local elections, and what any ward would have done on that day."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, Integers, as_shares
from hustings.places.country import Country
from hustings.places.partial import FEWEST_TO_LEARN, PartialPredictor
from hustings.predictor import Areas
from hustings.predictor.areas import numbered, spread_evenly

MOST_FITTED = 2000  # wards: beyond that, a total's error is its councils' and not its wards'
DRAWS = 200  # twenty beyond each end of an 80% interval
MOST_DRAWN = 1000  # wards in a draw, for the same reason as MOST_FITTED
# A party with candidates in this part of the wards is taken to stand everywhere, much as in the
# BBC's projected share. Any other stands as often as it did.
WIDELY_STOOD = 0.5
# The further error of a root share in a nation that did not vote: eight points on 25%. It is about
# what holding out Scotland and Wales shows.
NATION_SD = 0.08


class Election:
    """The area predictor, from each ward's seats' general election result and its census.

    `shares` has a row for each ward that voted, and NaN where a party did not stand.
    """

    def __init__(self, country: Country, day: pd.Timestamp, shares: pd.DataFrame) -> None:
        self.country, self.day = country, day
        self.rows = country.wards.index.get_indexer(shares.index)
        self.stood, self.shares = shares.notna().to_numpy(), shares.fillna(0).to_numpy()
        by_nation = country.wards["nation"].iloc[self.rows].value_counts()
        self.nations = sorted(by_nation.index[by_nation >= FEWEST_TO_LEARN])
        # By ward: its nation did not vote, or in too few wards to learn from.
        self.in_other_nation = ~country.wards["nation"].isin(self.nations).to_numpy()

        some = spread_evenly(len(shares), MOST_FITTED)
        fitted = country.wards.iloc[self.rows[some]]
        self._councils, self._regions = (
            pd.Index(fitted[x].unique()) for x in ("council", "region")
        )
        self._baseline = country.baseline(day).to_numpy()
        is_regional = (country.kinds == "regional").to_numpy()
        areas = self._areas(self.rows[some], self.stood[some])
        self._predictor = PartialPredictor(areas, self.shares[some], lasting=is_regional)
        # Wards x parties: those whose vote there can be told.
        self.may_stand = np.where(is_regional, self._baseline > 0, self._predictor.is_learned)

    def expected(self, rows: Integers, standing: Flags) -> Floats:
        """These wards' shares by the national pattern, which knows nothing of their councils."""
        areas = self._areas(rows, standing)
        return self._predictor(replace(areas, groups=areas.groups + len(self._councils))).mean

    def national_vote(self, seed: int) -> Floats:
        """Draws x parties: the vote of the current wards, had they all voted."""
        rows, kinds = self.country.current, self.country.kinds.to_numpy()
        rates = self.stood.sum(axis=0) / np.maximum(self.may_stand[self.rows].sum(axis=0), 1)
        is_sure = ~self._predictor.is_learned | ((rates >= WIDELY_STOOD) & (kinds != "other"))
        by_chance = np.random.default_rng([seed, 1]).random((len(rows), len(rates))) < rates
        voters = self.country.wards["voters"].to_numpy()[rows]
        return self.totals(rows, self.may_stand[rows] & (is_sure | by_chance), voters, seed)

    def totals(self, rows: Integers, standing: Flags, voters: Floats, seed: int) -> Floats:
        """Draws x parties: these wards' vote together."""
        areas, random = self._areas(rows, standing), np.random.default_rng([seed, 2])
        some = spread_evenly(len(rows), MOST_DRAWN)
        draws = self._predictor.draws(areas.take(some), DRAWS, seed)
        nations = self.country.wards["nation"].to_numpy()[rows[some]]
        for nation in np.unique(nations[self.in_other_nation[rows[some]]]):
            there = draws[:, nations == nation]
            errors = random.normal(0, NATION_SD, (DRAWS, 1, draws.shape[2])) * (there > 0)
            draws[:, nations == nation] = as_shares((np.sqrt(there) + errors) ** 2)
        # The draws give the spread, and every ward's prediction gives the mean.
        totals, mean = voters[some] @ draws, voters @ self._predictor(areas).mean
        return as_shares(mean * (totals + 1e-9) / (totals.mean(axis=0) + 1e-9))

    def _areas(self, rows: Integers, standing: Flags) -> Areas:
        wards, before = self.country.wards.iloc[rows], self._baseline[rows]
        return Areas(
            before=before,
            stood_before=before > 0,
            stood_after=standing,
            groups=numbered(wards["council"], self._councils),
            covariates=self.country.covariates[rows],
            regions=numbered(wards["region"], self._regions),
        )
