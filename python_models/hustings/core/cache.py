"""The fit cache: work whose inputs, settings and code are unchanged is not done again."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from joblib import Memory, Parallel, delayed
from joblib.parallel import get_active_backend

from hustings.core import fingerprint

Result = TypeVar("Result")
SIZE_LIMIT = "4G"

_memory = Memory(None)


def use_cache(folder: Path | None) -> None:
    """Keep results in this folder from now on. Until this is called, nothing is kept."""
    global _memory
    _memory = Memory(folder, verbose=0)
    _memory.reduce_size(bytes_limit=SIZE_LIMIT)


def cached(function: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    """`function(*args, **kwargs)`, from the cache if it is there. A path counts by its content."""
    if _memory.location is None:
        return function(*args, **kwargs)
    key = fingerprint.of_value([function, args, kwargs])
    return _stored()(key, lambda: function(*args, **kwargs))


def run_all(function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]) -> list[Result]:
    """`function(*job)` for independent jobs: cached ones are read, the rest go through joblib.

    Every core is used unless `joblib.parallel_config` says otherwise; joblib caps each
    worker's BLAS threads. Starting workers costs a second or two, so keep small work out.
    """
    jobs = list(jobs)
    stored = _stored()
    keys = [fingerprint.of_value([function, job, {}]) if _memory.location else "" for job in jobs]
    known = [stored.check_call_in_cache(key, None) for key in keys]
    missing = [job for job, is_known in zip(jobs, known, strict=True) if not is_known]
    workers = (get_active_backend()[1] or -1) if len(missing) > 1 else 1
    fresh = Parallel(workers, return_as="generator")(delayed(function)(*job) for job in missing)
    # Each result is stored as it arrives, so a build that is stopped keeps what it finished.
    results = [
        stored(key, partial(function, *job) if is_known else _constant(next(fresh)))
        for key, job, is_known in zip(keys, jobs, known, strict=True)
    ]
    return results + list(fresh)  # nothing is left, but joblib frees its workers only at the end


def _constant(value: Result) -> Callable[[], Result]:
    return lambda: value


def _stored() -> Any:
    return _memory.cache(_compute, ignore=["work"])


def _compute(key: str, work: Callable[[], Result]) -> Result:
    return work()
