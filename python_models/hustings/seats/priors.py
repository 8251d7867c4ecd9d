"""Where learning starts."""

from hustings.seats.model import METHODS, SwingModel
from hustings.seats.terms import Term

_ROUGH_ERRORS = {
    "log_size": -3.4,  # about as in elections before 2012
    "by_share": 0.0,
    "by_volatility": 0.5,
    "by_growth": 0.0,
    "by_absence": 0.0,
    "by_upset": 0.0,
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

# Learned from thirteen pairs of general elections, without the terms that name a party: Britain's
# of 1955 to 1979 and 2010 to 2024, and Canada's of 2004 to 2011.
# `python -m benchmarks.seats_defaults` derives them again.
_COEFFICIENTS = {
    "loyalty": 2.51,
    "loyalty_by_size": -0.82,
    "loyalty_by_strength": 0.23,
    "pooled_loyalty": 0.34,
    "same_bloc": 0.74,
    "strength": 0.56,
    "saturation": -0.13,
    "surge_strength": -0.03,
    "surge_saturation": -0.53,
    "returning": 4.54,
    "entry": 0.35,
    "in_contention": 0.31,
    "group_lean": 0.07,
    "group_lean_in_rise": 0.37,
    "narrow_hold": 0.07,
    "retirement": -0.07,
    "first_term": 0.1,
    "kind_of_place": 1.23,
    "own_wards": 0.11,
    "by_election": 0.42,
}
_ERRORS = {  # in the order of _ROUGH_ERRORS
    "flows": (-3.38, 0.0, 0.5, 0.08, 0.37, 0.04, 0.09, 0.17, 0.12),
    "uniform_swing": (-3.21, -0.08, 0.32, 0.29, 0.93, 0.07, 0.16, 0.19, 0.11),
    "proportional_swing": (-3.23, -0.01, 0.25, 0.15, 1.1, 0.08, 0.15, 0.2, 0.13),
}
DEFAULT_MODEL = SwingModel(
    coefficients={Term(name): value for name, value in _COEFFICIENTS.items()},
    errors={method: dict(zip(_ROUGH_ERRORS, _ERRORS[method], strict=True)) for method in METHODS},
    elections=4,  # fewer than it rests on, since a country's own elections say more about it
)
