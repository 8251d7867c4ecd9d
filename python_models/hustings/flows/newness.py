"""When a party counts as new."""

from hustings.core.arrays import Flags


def is_really_new(had_votes_before: Flags, has_votes_after: Flags) -> bool:
    """It now stands in most areas, and stood in at most half as many before."""
    return bool(
        has_votes_after.mean() > 0.5 and had_votes_before.sum() <= has_votes_after.sum() / 2
    )
