"""What a build reads: the data folder, or the sample where there is none."""

from hustings.core.errors import InputError
from hustings.core.limits import MAX_OPTIONS
from hustings.readers.layout import load_layouts
from hustings.readers.limits import check_limits
from hustings.readers.listing import SEEDS, Listing, folder_of, list_folder
from hustings.readers.sheets import TABLE_SUFFIXES
from hustings.warehouse import paths, replacing, seeds


def input_files() -> Listing:
    folder = paths.data_folder()
    if folder is None:
        from hustings.sample import write_sample

        folder = write_sample(paths.build_folder() / "sample")
    listing = list_folder(folder, paths.warehouse_folder())
    for name, path in list(listing.files.items()):
        if folder_of(name) == SEEDS and path.suffix.lower() not in TABLE_SUFFIXES:
            listing.unread[name] = "a seed is CSV, a workbook or Parquet"
            del listing.files[name]
    return listing


def is_simulated() -> bool:
    return paths.data_folder() is None


def check_inputs() -> None:
    """Refuse what can be refused before any work: it takes a moment, however large the files."""
    if is_simulated():
        replacing.check(replacing.BY_THE_SAMPLE)
        return
    listing, layouts = input_files(), load_layouts()
    folders = set(map(folder_of, listing.files))
    if folders <= {SEEDS}:
        replacing.check(replacing.BY_NOTHING)
    for name, path in listing.files.items():
        check_limits(path, [layout for layout in layouts if layout.folder == folder_of(name)])
    mapping = seeds.own_seeds(listing).get("party_mapping")
    if mapping and "local" in folders:
        kinds = seeds.read_seed(mapping, {"kind": {"type": "VARCHAR"}})["kind"].str.lower()
        if (options := (~kinds.isin(["regional", "independent"])).sum()) > MAX_OPTIONS:
            raise InputError(
                f"seeds/{mapping.name} makes {options} options, with Oth and DNV; the limit is "
                f"{MAX_OPTIONS}. Remove the smallest parties, which then count as Oth."
            )
