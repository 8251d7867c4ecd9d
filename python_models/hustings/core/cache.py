"""The fit cache: work whose inputs, settings and code are unchanged is not done again."""

import gzip
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend
from platformdirs import user_cache_path

from hustings.core import fingerprint

Value = TypeVar("Value")
SIZE_LIMIT = 4 * 1024**3  # bytes; past it, the entries that were used longest ago are deleted
_ABSENT: Any = object()  # not None, which a function may return

_folder: Path | None = None


def use_cache(folder: Path | None) -> None:
    """Keep results in this folder from now on. Until this is called, nothing is kept."""
    global _folder
    _folder = folder
    if folder:
        _trim(folder)


def cached(function: Callable[..., Value], *args: Any, **kwargs: Any) -> Value:
    """`function(*args, **kwargs)`, from the cache if it is there. A path counts by its content."""
    return _load_or_compute(
        _entry(_folder, function, args, kwargs), lambda: function(*args, **kwargs)
    )


def kept_for_user(function: Callable[..., Value], *args: Any) -> Value:
    """The same in the user's cache folder, for compiled code that every warehouse shares."""
    entry = _entry(user_cache_path("hustings") / "kept", function, args, {})
    return _load_or_compute(entry, lambda: function(*args))


def run_all(function: Callable[..., Value], jobs: Iterable[tuple[Any, ...]]) -> list[Value]:
    """`function(*job)` for independent jobs: cached ones are read, the rest go through joblib.

    Every core is used unless `joblib.parallel_config` says otherwise; joblib caps each
    worker's BLAS threads. Starting workers costs a second or two, so keep small work out.
    """
    jobs = list(jobs)
    entries = [_entry(_folder, function, job, {}) for job in jobs]
    results = list(map(_load, entries))
    missing = [number for number, result in enumerate(results) if result is _ABSENT]
    workers = (get_active_backend()[1] or -1) if len(missing) > 1 else 1
    fresh = Parallel(workers, return_as="generator")(delayed(function)(*jobs[n]) for n in missing)
    # Each result is stored as it arrives, so a build that is stopped keeps what it finished.
    for result, number in zip(fresh, missing, strict=True):
        results[number] = _store(entries[number], result)
    return results


def _trim(folder: Path) -> None:
    files = [(path.stat(), path) for path in folder.rglob("*") if path.is_file()]
    size = 0
    for stat, path in sorted(files, key=lambda file: -file[0].st_mtime):
        size += stat.st_size
        if size > SIZE_LIMIT:
            path.unlink()


def _entry(folder: Path | None, *call: Any) -> Path | None:
    return folder / fingerprint.of_value(list(call)) if folder else None


def _load_or_compute(entry: Path | None, work: Callable[[], Value]) -> Value:
    result: Value = _load(entry)
    return _store(entry, work()) if result is _ABSENT else result


def _load(entry: Path | None) -> Any:
    """An entry that is damaged, or that this version of a library cannot load, is absent."""
    if entry:
        with suppress(Exception), gzip.open(entry) as file:
            result = pickle.load(file)
            file.read()  # to the end, where the checksum is
            entry.touch()
            return result
    return _ABSENT


def _store(entry: Path | None, result: Value) -> Value:
    if entry:
        # Uncompressed: gzip is here for its checksum. A cache that cannot be written is no error.
        with suppress(OSError):
            entry.parent.mkdir(parents=True, exist_ok=True)
            with gzip.open(entry, "wb", compresslevel=0) as file:
                pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
    return result
