"""The constants that were learned from elections whose true flows are known."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Effects and spreads are in log odds. `benchmarks.hierarchical_constants` chooses them."""

    # The prior pattern.
    loyalty: float = 0.8
    affinity: float = 0.6
    direct_affinity: float = 1.3
    cell_spread: float = 0.6

    # What an area's make-up does to everyone in it.
    context: float = 0.6
    context_spread: float = 0.1
    slope_spread: float = 1.0

    # What is left unexplained.
    area_effect: float = 0.1
    tail_weight: float = 20.0  # Student's degrees of freedom
    dispersion_spread: float = 0.05
    saturation: float = 1000.0  # however many areas there are, they count as at most this many

    # From the pattern that areas show to the pattern among individuals.
    shrinkage: float = 0.1
    shrinkage_spread: float = 0.08
    cell_discrepancy: float = 0.25


DEFAULTS = Settings()
