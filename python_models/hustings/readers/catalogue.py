"""The public files that Hustings knows: where they are, who made them and on what terms."""

import csv
from dataclasses import dataclass
from pathlib import Path

OWN = "Your own file"


@dataclass(frozen=True)
class PublicFile:
    file: str  # its path within a data folder
    publisher: str
    licence: str
    url: str
    sha256: str = ""  # blank where the publisher may change the file
    dated_copy_url: str = ""


def public_files() -> list[PublicFile]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        return [PublicFile(**row) for row in csv.DictReader(file)]


def credit(name: str, sha256: str, is_simulated: bool) -> dict[str, str | None]:
    """A file's publisher and licence, known by its content or else by the start of its name."""
    if is_simulated:
        return {"publisher": "Simulated by Hustings", "licence": "MIT", "url": None}
    known = public_files()
    matches = [file for file in known if file.sha256 == sha256] or [
        file for file in known if name.startswith(file.file.rpartition(".")[0])
    ]
    if not matches:
        return {"publisher": OWN, "licence": None, "url": None}
    return {"publisher": matches[0].publisher, "licence": matches[0].licence, "url": matches[0].url}
