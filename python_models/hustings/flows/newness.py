"""When a party counts as new."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags
from hustings.core.errors import InputError


def is_really_new(had_votes_before: Flags, has_votes_after: Flags) -> bool:
    """It now stands in most areas, and stood in at most half as many before."""
    return bool(
        has_votes_after.mean() > 0.5 and had_votes_before.sum() <= has_votes_after.sum() / 2
    )


def find_new_party(
    had_votes: Flags, has_votes: Flags, keys: Sequence[list[str]], options: pd.Index
) -> Hashable:
    """Of the later options. `keys` are each side's, and are the same for the same party."""
    earlier = dict(zip(keys[0], had_votes.T, strict=True))
    new = [
        name
        for name, key, later in zip(options, keys[1], has_votes.T, strict=True)
        if is_really_new(earlier.get(key, np.zeros_like(later)), later)
    ]
    if len(new) != 1:
        found = f"{', '.join(map(str, new))} are all new" if new else "no party is new"
        raise InputError(f"The latent model needs one new party, and {found}. Name it: new_party.")
    return new[0]
