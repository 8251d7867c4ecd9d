"""Small parties past the limit, pooled."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.core.limits import MAX_OPTIONS, too_wide
from hustings.reading import headings
from hustings.reading.results import Results

POOL = "Others"
_MOST_POOLED = 0.1  # of the vote; more is not small parties, but areas, or each seat's candidates


def pooled(sides: Sequence[Results], kept: Collection[Hashable] = ()) -> list[Results]:
    """Each side within the limit. A party is ranked by its best side, so that both agree."""
    if all(len(side.options) <= MAX_OPTIONS for side in sides):
        return list(sides)
    best: dict[str, float] = dict.fromkeys(map(name_key, kept), 1)
    for side in sides:
        shares = np.nansum(side.values, axis=0) / max(np.nansum(side.values), 1e-9)
        # Where seats are at stake, a party that wins one is not small.
        leaders = np.nan_to_num(side.values).argmax(axis=1)
        shares += _MOST_POOLED * np.isin(np.arange(len(shares)), leaders) * bool(kept)
        for option, share in zip(side.options, shares, strict=True):
            is_non_voter = option == side.non_voter
            best[name_key(option)] = max(best.get(name_key(option), 0), share, is_non_voter)
    return [_pool(side, best) if len(side.options) > MAX_OPTIONS else side for side in sides]


def _pool(side: Results, best: dict[str, float]) -> Results:
    others = [option for option in side.options if headings.OTHERS(option)]
    ranks = np.array([-1 if o in others else best[name_key(o)] for o in side.options])
    is_small = np.isin(np.arange(len(ranks)), (-ranks).argsort(kind="stable")[MAX_OPTIONS - 1 :])
    small = side.values[:, is_small]
    is_named = is_small & (ranks >= 0)
    share = np.nansum(side.values[:, is_named]) / (np.nansum(side.values) or 1)
    if share > _MOST_POOLED:
        raise InputError(too_wide(side.table.name, len(side.options)))
    pool = np.where(np.isnan(small).all(axis=1), np.nan, np.nansum(small, axis=1))
    name = next((option for option in others if option in side.options[is_small]), POOL)
    note = (
        f"to keep within {MAX_OPTIONS} options, {listed(side.options[is_named], 6)} "
        f"({share:.1%} of the vote) were pooled as {name}."
    )
    return replace(
        side,
        options=pd.Index([*side.options[~is_small], name], tupleize_cols=False),
        values=np.column_stack([side.values[:, ~is_small], pool]),
        notes=(*side.notes, note),
    )
