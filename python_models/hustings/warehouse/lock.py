"""One build at a time. The system frees the lock when its holder ends, however it ends."""

from filelock import BaseFileLock, FileLock, Timeout

from hustings.core.errors import InputError
from hustings.warehouse import paths


def lock_build_folder() -> BaseFileLock:
    """Take the lock, or keep it if this process has it already."""
    folder = paths.build_folder()
    if "?" in str(folder):
        raise InputError(f"DuckDB cannot write below {folder.parent}, since it has a ?. Rename it.")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock", is_singleton=True, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(
            f"Another build is writing to {folder.parent}. Wait for it, then build again."
        ) from error
    return lock
