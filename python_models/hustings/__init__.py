"""Voter flows, voter groups and forecasts from published election results."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that `hustings --help` does not wait for the numerical libraries.
_HOMES = {
    "InputError": "hustings.core.errors",
    "fit_archetypes": "hustings.archetypes",
    "fit_flows": "hustings.flows",
    "fit_predictor": "hustings.flows",
    "fit_stubborn": "hustings.national",
    "forecast_shares": "hustings.national",
    "nowcast": "hustings.night",
    "open_warehouse": "hustings.warehouse.opened",
    "project_seats": "hustings.seats",
    "read_results": "hustings.readers.results",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hustings' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
