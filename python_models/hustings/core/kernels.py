"""Compiles a numerical loop once per machine."""

from collections.abc import Callable
from typing import Any

import numba
from platformdirs import user_cache_dir


def kernel(function: Callable[..., Any]) -> Any:
    """`numba.njit`, cached in the user's cache folder: its default is inside this package."""
    settings: Any = numba.config
    chosen = settings.CACHE_DIR
    settings.CACHE_DIR = chosen or user_cache_dir("hustings")
    try:
        return numba.njit(function, cache=True, error_model="numpy")
    finally:
        settings.CACHE_DIR = chosen
