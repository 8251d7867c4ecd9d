"""Wards as mixtures of archetypes that were found in other areas."""

import numpy as np
import pandas as pd

from hustings.core.frames import long_table


def ward_weights(census: pd.DataFrame, profiles: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Both tables are long. A ward that lacks one of the profiles' variables is left out."""
    values, scores = (
        profiles.pivot(index="archetype", columns="variable", values=name)
        for name in ("value", "z_score")
    )
    scores = scores.loc[:, scores.any()]
    wards = census.pivot(index="ward_id", columns="variable", values="value")
    wards = wards.reindex(columns=scores.columns).dropna()
    if wards.empty:
        return {}
    from hustings.archetypes.unmixing import unmix

    # The profiles are given on both scales, which is enough to put wards on theirs.
    values = values[scores.columns]
    standard = (wards - values.mean()) * scores.std() / values.std() + scores.mean()
    weights = unmix(np.ascontiguousarray(standard), np.ascontiguousarray(scores))
    is_dominant = weights.argmax(axis=1)[:, None] == np.arange(len(scores))
    axes = {"ward_id": wards.index, "archetype": scores.index}
    return {"weights": long_table(axes, weight=weights, is_dominant=is_dominant)}
