"""Election night: the likely outcome, from the areas that have declared so far."""

from hustings.night.call import nowcast
from hustings.night.result import Nowcast

__all__ = ["Nowcast", "nowcast"]
