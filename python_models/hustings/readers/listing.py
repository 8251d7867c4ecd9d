"""Everything in a data folder: the files to read, the user's seeds, and why the rest is not."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hustings.core.errors import InputError

FOLDERS = ["local", "general", "by_elections", "census", "polls", "history", "maps", "small_areas"]
SEEDS = "seeds"
ELSEWHERE = f"Hustings reads only what is in {'/, '.join(FOLDERS)}/ and {SEEDS}/"
# What operating systems, spreadsheets and archivers leave beside a user's files.
_LITTER = (".", "~$", "__macosx", "thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Listing:
    """Each by its path within the data folder. A folder's path ends in a slash."""

    files: dict[str, Path] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)  # the reason


def list_folder(folder: Path, warehouse: Path | None = None) -> Listing:
    """Links are followed, and the folders' names may be in any case."""
    if not folder.is_dir():
        raise InputError(f"The data folder {folder} does not exist. Check the path.")
    listing = Listing()
    for child in _children(folder, warehouse):
        if not (child.is_dir() and child.name.lower() in [*FOLDERS, SEEDS]):
            listing.unread[child.name + "/" * child.is_dir()] = ELSEWHERE
            continue
        for path, reason in _walk(child, [folder.resolve()], warehouse):
            name = path.relative_to(folder).as_posix()
            if reason:
                listing.unread[name] = reason
            else:
                listing.files[name] = path
    return listing


def folder_of(name: str) -> str:
    return name.partition("/")[0].lower()


def _walk(
    path: Path, above: Collection[Path], warehouse: Path | None
) -> Iterator[tuple[Path, str | None]]:
    if not path.is_dir():
        yield path, None if path.is_file() else "it is not a file, or links to one that is gone"
    elif path.resolve() in above:
        yield path, "it links to a folder that holds it"
    else:
        for child in _children(path, warehouse):
            yield from _walk(child, [*above, path.resolve()], warehouse)


def _children(folder: Path, warehouse: Path | None) -> list[Path]:
    try:
        found = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder} cannot be listed ({error.strerror}). Check it.") from error
    return [p for p in found if not p.name.lower().startswith(_LITTER) and p != warehouse]
