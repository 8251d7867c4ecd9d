"""The constants that were learned from elections whose true flows are known."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Effects and spreads are in log odds. `benchmarks.hierarchical_constants` validates them."""

    # The prior pattern: a party keeps its own, and shares voters with those strong where it is.
    loyalty: float = 0.8
    affinity: float = 0.7
    direct_affinity: float = 1.3
    cell_spread: float = 0.6

    # Context: how far an area's make-up sways everyone in it as it would sway an individual,
    # and how far it may sway them in any other way.
    context: float = 0.6
    slope_spread: float = 0.7

    # From the pattern that areas show to the pattern among individuals.
    shrinkage: float = 0.1
    shrinkage_spread: float = 0.025
    cell_discrepancy: float = 0.17

    # In areas too large for individuals to leave a trace, these replace their namesakes.
    large_slope_spread: float = 0.3
    large_shrinkage_spread: float = 0.1


DEFAULTS = Settings()
