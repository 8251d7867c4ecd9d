"""Fetches public files into a data folder."""

import tempfile
from pathlib import Path

import pooch
from requests import RequestException

from hustings.core import fingerprint
from hustings.core.errors import InputError
from hustings.readers.catalogue import PublicFile
from hustings.readers.layout import load_layouts
from hustings.readers.tables import read_file

RETRIES = 2
TIMEOUT_SECONDS = 120  # Democracy Club makes its export on request


def fetch(file: PublicFile, folder: Path, show_progress: bool = False) -> str:
    """Put one file in the folder, whole or not at all, and say what was done."""
    target = folder / file.file
    if target.exists():
        is_edited = file.sha256 and fingerprint.of_files([target]) != file.sha256
        return (
            "differs from the published file; delete it to fetch that" if is_edited else "present"
        )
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
        # With no checksum to go by, an error page would otherwise pass for data.
        if not file.sha256 and not read_file(fetched, load_layouts()):
            raise InputError(f"{url} did not return the expected table")
        fetched.replace(target)
