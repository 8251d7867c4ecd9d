"""Where learning starts."""

from hustings.seats.model import METHODS, SwingModel
from hustings.seats.terms import Term

_ROUGH_ERRORS = {
    "log_size": -3.7,
    "by_share": 0.0,
    "by_volatility": 0.5,
    "by_growth": 0.0,
    "by_absence": 0.0,
    "shape": 0.1,
    "group": 0.1,
    "locality": 0.1,
}

# Round numbers fitted to nothing: most voters stay, and the rest lean to parties that are strong
# nearby. Backtests start here, so that no election helps to project itself.
UNINFORMED_MODEL = SwingModel(
    coefficients={Term("loyalty"): 3.0, Term("strength"): 0.5, Term("returning"): 4.0},
    errors=dict.fromkeys(METHODS, _ROUGH_ERRORS),
)

# Learned from the British general elections of 2010 to 2024 (House of Commons Library), without
# the terms that name a party. `python -m benchmarks.seats_defaults` derives them again.
_COEFFICIENTS = {
    "loyalty": 2.99,
    "loyalty_by_size": -0.38,
    "loyalty_by_strength": 0.38,
    "same_bloc": 1.22,
    "strength": 0.75,
    "saturation": -0.92,
    "surge_strength": -0.16,
    "surge_saturation": -0.5,
    "returning": 4.04,
    "in_contention": 0.38,
    "retirement": -0.09,
    "first_term": 0.14,
    "group_lean": 0.09,
    "group_lean_in_rise": 0.45,
}
_ERRORS = {  # in the order of _ROUGH_ERRORS
    "flows": (-3.29, 0.11, 0.58, -0.01, 0.2, 0.16, 0.2, 0.1),
    "uniform_swing": (-3.18, -0.04, 0.64, 0.15, 0.17, 0.15, 0.16, 0.11),
    "proportional_swing": (-3.11, 0.06, 0.44, 0.04, 0.32, 0.12, 0.19, 0.12),
}
DEFAULT_MODEL = SwingModel(
    coefficients={Term(name): value for name, value in _COEFFICIENTS.items()},
    errors={method: dict(zip(_ROUGH_ERRORS, _ERRORS[method], strict=True)) for method in METHODS},
    elections=4,
)
