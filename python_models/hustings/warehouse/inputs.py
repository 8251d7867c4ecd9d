"""What a build reads: the data folder, or the sample where there is none."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from hustings.core import fingerprint
from hustings.core.errors import InputError
from hustings.core.limits import MAX_OPTIONS
from hustings.readers.folder import read_folder
from hustings.readers.layout import load_layouts
from hustings.readers.limits import check_limits
from hustings.readers.listing import FOLDERS, SEEDS, Listing, folder_of, list_folder
from hustings.readers.sheets import TABLE_SUFFIXES, has_more_rows
from hustings.warehouse import paths, replacing, seeds

# The dbt sources that are no one folder: the rest of the files, and what a build knows of itself.
REST, BUILD = "data_folder", "build"
_MANY_ROWS = 750_000  # about 150,000 wards, whose fit takes half a gigabyte
_PROJECT_FOLDERS = ["dbt_project", "seeds", "expectations"]


@dataclass(frozen=True)
class Inputs:
    listing: Listing
    is_simulated: bool

    @cached_property
    def seeds(self) -> dict[str, Path]:
        return seeds.own_seeds(self.listing)

    @cached_property
    def is_large(self) -> bool:
        return any(has_more_rows(path, _MANY_ROWS) for path in self.listing.files.values())

    @cached_property
    def sources(self) -> dict[str, Listing]:
        parts = {source: Listing() for source in [*FOLDERS, REST]}

        def part(name: str) -> Listing:
            return parts.get(folder_of(name) if "/" in name else REST, parts[REST])

        for name, path in self.listing.files.items():
            part(name).files[name] = path
        for name, reason in self.listing.unread.items():
            part(name).unread[name] = reason
        return parts

    @cached_property
    def context(self) -> tuple[pd.DataFrame, pd.DataFrame, bool]:
        """What the files are read by."""
        return *seeds.for_reading(self.listing), self.is_simulated

    @cached_property
    def is_british(self) -> bool:
        return seeds.has_british_parties(self.context[1]["label"])

    @cached_property
    def digests(self) -> dict[str, str]:
        """Of each source, and each seed that is the user's own, by its dbt selector."""
        reading = fingerprint.of_value([read_folder, *self.context])
        return (
            {f"source:{BUILD}": str([self.is_simulated, self.is_british])}
            | {name: "abroad" for name in seeds.project_seeds() if not self.is_british}
            | {f"source:{n}": fingerprint.of_value([reading, x]) for n, x in self.sources.items()}
            | {name: fingerprint.of_files([path]) for name, path in self.seeds.items()}
        )


@cache
def find_inputs() -> Inputs:
    """Refuses what can be refused before any work: it takes a moment, however large the files.

    `hustings build` and then dbt's first hook ask. Whoever asks last clears the cache.
    """
    folder = paths.data_folder()
    if folder is None:
        from hustings.sample import write_sample

        replacing.check(replacing.BY_THE_SAMPLE)
        return Inputs(_listing(write_sample(paths.build_folder() / "sample")), is_simulated=True)
    inputs = Inputs(_listing(folder), is_simulated=False)
    _check(inputs)
    return inputs


def recipe(variables: dict[str, Any]) -> str:
    """A digest of all that goes into a build but the data folder: code, libraries and vars."""
    folders = [fingerprint.PACKAGE, *(paths.PROJECT / name for name in _PROJECT_FOLDERS)]
    code = [path for folder in folders for path in fingerprint.source_files(folder)]
    code.append(paths.PROJECT / "dbt_project.yml")
    settings = json.dumps(variables, sort_keys=True, default=str)
    return fingerprint.of_value([fingerprint.of_files(code), fingerprint.of_libraries(), settings])


def _listing(folder: Path) -> Listing:
    listing = list_folder(folder, paths.warehouse_folder())
    for name, path in list(listing.files.items()):
        if folder_of(name) == SEEDS and path.suffix.lower() not in TABLE_SUFFIXES:
            listing.unread[name] = "a seed is CSV, a workbook or Parquet"
            del listing.files[name]
    return listing


def _check(inputs: Inputs) -> None:
    files, layouts = inputs.listing.files, load_layouts()
    folders = set(map(folder_of, files))
    if folders <= {SEEDS}:
        replacing.check(replacing.BY_NOTHING)
    for name, path in files.items():
        check_limits(path, [layout for layout in layouts if layout.folder == folder_of(name)])
    if any(name.startswith("scenario_") for name in inputs.seeds):
        from hustings.warehouse.scenario_check import check_scenarios

        check_scenarios(inputs.seeds)
    mapping = inputs.seeds.get("party_mapping")
    if mapping and "local" in folders:
        kinds = seeds.read_seed(mapping, {"kind": {"type": "VARCHAR"}})["kind"].str.lower()
        if (options := (~kinds.isin(["regional", "independent"])).sum()) > MAX_OPTIONS:
            raise InputError(
                f"seeds/{mapping.name} makes {options} options, with Oth and DNV; the limit is "
                f"{MAX_OPTIONS}. Remove the smallest parties, which then count as Oth."
            )
