"""Where a build's work runs, beside the one core that dbt keeps busy."""

import atexit
import gc
import os
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from threading import Thread
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from joblib.externals.loky import ProcessPoolExecutor

Result = TypeVar("Result")
_SCHEDULER = "HUSTINGS_DASK_SCHEDULER"
_aside: Executor | None = None
_is_large = False


def plan(is_large: bool) -> None:
    """With a large input, memory matters more than time, so all work stays in this process."""
    global _is_large
    _is_large = is_large
    # A worker that has grown by 300 MB is replaced between jobs, which loses nothing.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")


def collect_garbage_rarely() -> None:
    """dbt and Great Expectations make a million small objects, which Python would search again
    and again, and once more on leaving."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def is_large() -> bool:
    return _is_large


@contextmanager
def chosen_backend() -> Iterator[None]:
    """Independent fits run in local workers, or on a Dask cluster if one is named."""
    address = os.environ.get(_SCHEDULER)
    if not address:
        with parallel_config(n_jobs=1 if _is_large else -1):
            yield
        return
    from distributed import Client  # the optional `dask` extra

    with Client(address), parallel_config(backend="dask"):
        yield


def start_workers(module: str) -> None:
    """Have the local workers import a slow module now, while dbt keeps only one core busy."""
    if cpu_count() > 1 and not _is_large and not os.environ.get(_SCHEDULER):
        jobs = [delayed(_load)(module) for _ in range(cpu_count())]
        Thread(target=Parallel(-1), args=[jobs]).start()


def start_aside(*modules: str) -> None:
    """Start a process that imports these slow modules while dbt starts, and then serves `aside`."""
    global _aside
    if cpu_count() > 1 and not _is_large and _aside is None:
        _aside = ProcessPoolExecutor(1, initializer=collect_garbage_rarely)
        for module in modules:
            _aside.submit(_load, module)


def aside(function: Callable[..., Result], *args: Any) -> Callable[[], Result]:
    """Begin `function(*args)` in that process, if there is one. Call this for its result."""
    return _aside.submit(function, *args).result if _aside else partial(function, *args)


def _load(module: str) -> None:
    import_module(module)
