"""The area predictor, where some parties stand only in wards unlike any that it has seen."""

from dataclasses import replace

import numpy as np

from hustings.core.arrays import Flags, Floats
from hustings.predictor import Areas, Prediction, Predictor

FEWEST_TO_LEARN = 20  # wards, for a party's vote or a nation's; by judgement


class PartialPredictor:
    """Origins and destinations are the same parties. Those that stood in few wards are not learned.

    Of those, the `lasting` keep their earlier share wherever they stand. The rest win nothing.
    """

    def __init__(self, areas: Areas, after: Floats, lasting: Flags) -> None:
        self.is_learned = areas.stood_after.sum(axis=0) >= FEWEST_TO_LEARN
        self._is_kept = lasting & ~self.is_learned
        after = after[:, self.is_learned]
        usable = np.flatnonzero(after.any(axis=1))
        same_party = np.eye(len(lasting), dtype=bool)[~self._is_kept][:, self.is_learned]
        self._predictor = Predictor(
            self._narrowed(areas.take(usable)),
            after[usable],
            same_party,
            np.ones_like(same_party),
            is_counts=False,
        )

    def __call__(self, areas: Areas) -> Prediction:
        """With 80% intervals, which have no width for a party that keeps its share."""
        found = self._predictor(self._narrowed(areas), 0.8)
        return Prediction(*self._widened(areas, np.array([found.mean, found.lower, found.upper])))

    def draws(self, areas: Areas, count: int, seed: int) -> Floats:
        return self._widened(areas, self._predictor.draws(self._narrowed(areas), count, seed))

    def _narrowed(self, areas: Areas) -> Areas:
        """With only the parties that the inner predictor knows."""
        standing = areas.stood_after[:, self.is_learned]
        return replace(
            areas,
            before=areas.before[:, ~self._is_kept] + 1e-9,
            stood_before=areas.stood_before[:, ~self._is_kept],
            stood_after=standing | ~standing.any(axis=1, keepdims=True),
        )

    def _widened(self, areas: Areas, learned: Floats) -> Floats:
        """Its shares, stacked on a first axis, with the other parties put back."""
        kept = areas.before * areas.stood_after * self._is_kept
        shares = np.tile(kept, (len(learned), 1, 1))
        shares[..., self.is_learned] = learned * (1 - kept.sum(axis=1, keepdims=True))
        return shares
