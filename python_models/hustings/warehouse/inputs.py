"""What a build reads: the data folder and its seeds, or the sample where there is none."""

from pathlib import Path

from hustings.core.errors import InputError
from hustings.readers.folder import data_files
from hustings.readers.layout import Column, Layout
from hustings.readers.tables import read_file
from hustings.sample import write_sample
from hustings.warehouse import paths

_SEED_TYPES = {"DOUBLE": "number", "INTEGER": "number", "BOOLEAN": "flag", "DATE": "date"}


def input_files() -> dict[str, Path]:
    folder = paths.data_folder()
    if folder is None:
        return data_files(write_sample(paths.build_folder() / "sample"))
    return data_files(folder)


def is_simulated() -> bool:
    return paths.data_folder() is None


def seed_overrides() -> dict[str, Path]:
    """The user's own versions of seeds, from `seeds/` in the data folder, by seed name."""
    folder = paths.data_folder()
    found = sorted((folder / "seeds").glob("[!.~]*")) if folder else []
    known = {path.stem for path in (paths.PROJECT / "seeds").rglob("*.csv")}
    for path in found:
        if path.stem.lower() not in known:
            raise InputError(
                f"seeds/{path.name} replaces no seed. Name it after one of: "
                f"{', '.join(sorted(known))}."
            )
    return {path.stem.lower(): path for path in found}


def stage_seed_override(seed: str, column_types: dict[str, str]) -> Path | None:
    """The user's version of a seed, read like any other file and left where SQL can load it."""
    path = seed_overrides().get(seed)
    if path is None:
        return None
    columns = {
        name: Column(_SEED_TYPES.get(kind, "text"), required=True, blank=True)
        for name, kind in column_types.items()
    }
    tables = read_file(path, [Layout(seed, "seeds", f"the seed {seed}", columns)])
    if not tables:
        raise InputError(f"seeds/{path.name} needs these columns: {', '.join(columns)}.")
    staged = paths.build_folder() / f"{seed}.parquet"
    tables[0].rows[list(columns)].to_parquet(staged)
    return staged
