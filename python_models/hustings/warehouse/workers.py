"""Where a build's independent fits run: in local workers, or on a Dask cluster if one is named."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Thread

from joblib import Parallel, cpu_count, delayed, parallel_config

_SCHEDULER = "HUSTINGS_DASK_SCHEDULER"


@contextmanager
def chosen_backend() -> Iterator[None]:
    address = os.environ.get(_SCHEDULER)
    if not address:
        yield
        return
    from distributed import Client  # the optional `dask` extra

    with Client(address), parallel_config(backend="dask"):
        yield


def start_workers(module: str) -> None:
    """Have the local workers import a slow module now, while dbt keeps only one core busy."""
    if cpu_count() > 1 and not os.environ.get(_SCHEDULER):
        jobs = [delayed(_load)(module) for _ in range(cpu_count())]
        Thread(target=Parallel(-1), args=[jobs]).start()


def _load(module: str) -> None:
    import_module(module)
