"""Fetches public files into a data folder."""

import shutil
import tempfile
from pathlib import Path

import pooch
from requests import RequestException

from hustings.core import fingerprint
from hustings.core.errors import InputError
from hustings.readers.catalogue import PublicFile
from hustings.readers.layout import load_layouts
from hustings.readers.listing import folder_of
from hustings.readers.tables import read_file

_RECORDS = ".downloads"
RETRIES = 2
TIMEOUT_SECONDS = 120  # Democracy Club makes its export on request
# Results and polls are added to and now and then corrected. A file that shrinks more is broken.
_FEWEST_ROWS_KEPT = 0.9


def fetch(
    file: PublicFile, folder: Path, show_progress: bool = False, refresh: bool = False
) -> str:
    """Put one file in the folder, whole or not at all, and say what was done."""
    target = folder / file.file
    if target.exists():
        digest, receipt = fingerprint.of_files([target]), _receipt(target)
        fetched_as = file.sha256 or (receipt.read_text() if receipt.exists() else None)
        if fetched_as not in (digest, None):
            return "differs from the published file; delete it to fetch that"
        if file.sha256 or not refresh:
            return "present"
        _fetch_from(file.url, file, target, show_progress)
        return "up to date" if receipt.read_text() == digest else "refreshed"
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        _fetch_from(file.url, file, target, show_progress)
    except InputError as error:
        if not file.dated_copy_url:
            raise
        _fetch_from(file.dated_copy_url, file, target, show_progress)
        return f"fetched a dated copy, because the live file failed ({error})"
    return "fetched"


def _fetch_from(url: str, file: PublicFile, target: Path, show_progress: bool) -> None:
    pooch.get_logger().setLevel("ERROR")
    # Hidden, so that a build never reads what a killed download leaves.
    with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as scratch:
        fetcher = pooch.Pooch(
            Path(scratch),
            base_url="",
            registry={target.name: file.sha256 or None},
            urls={target.name: url},
            retry_if_failed=RETRIES,
        )
        downloader = pooch.HTTPDownloader(progressbar=show_progress, timeout=TIMEOUT_SECONDS)
        try:
            fetched = Path(fetcher.fetch(target.name, downloader=downloader))
        except (RequestException, ValueError) as error:
            raise InputError(str(error)) from error
        if not file.sha256:
            _check_live(url, file, fetched, target)
        fetched.replace(target)
        if not file.sha256:
            _receipt(target).write_text(fingerprint.of_files([target]))


def _check_live(url: str, file: PublicFile, fetched: Path, target: Path) -> None:
    """With no checksum to go by, an error page or half a file would otherwise pass for data."""
    layouts = [layout for layout in load_layouts() if layout.folder == folder_of(file.file)]

    def rows_in(path: Path) -> int:
        return sum(len(table.rows) for table in read_file(path, layouts))

    if not (rows := rows_in(fetched)):
        raise InputError(f"{url} did not return the expected table")
    _receipt(target).parent.mkdir(exist_ok=True)
    if target.exists():
        if rows < _FEWEST_ROWS_KEPT * (before := rows_in(target)):
            raise InputError(
                f"{url} has {rows:,} rows where it had {before:,}, so it was not taken"
            )
        if not _receipt(target).exists():  # nothing shows that the user has not edited it
            shutil.copy(target, _receipt(target).with_name(target.name))


def _receipt(target: Path) -> Path:
    """Holds the checksum of a live file as it was fetched, by which a user's edits are known."""
    return target.parents[1] / _RECORDS / f"{target.name}.sha256"
