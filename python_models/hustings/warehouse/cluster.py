"""Sends a build's independent fits to a Dask cluster, if one is named."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from joblib import parallel_config


@contextmanager
def chosen_backend() -> Iterator[None]:
    address = os.environ.get("HUSTINGS_DASK_SCHEDULER")
    if not address:
        yield
        return
    from distributed import Client  # the optional `dask` extra

    with Client(address), parallel_config(backend="dask"):
        yield
