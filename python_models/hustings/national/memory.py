"""Backtests ask for the same small fits many times over. This answers the repeats from memory."""

import pickle
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

Result = TypeVar("Result")


def remembered(calls: int) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """`lru_cache` for a function of arrays, by their content. Callers must not alter a result."""

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        @lru_cache(calls)
        def by_content(content: bytes) -> Result:
            return function(*pickle.loads(content))

        @wraps(function)
        def call(*arguments: Any) -> Result:
            return by_content(pickle.dumps(arguments))

        return call

    return decorate
