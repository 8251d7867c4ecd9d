"""What a build reads: the data folder, or the sample where there is none."""

from hustings.readers.listing import SEEDS, Listing, folder_of, list_folder
from hustings.readers.sheets import TABLE_SUFFIXES, check_size
from hustings.warehouse import paths


def input_files() -> Listing:
    folder = paths.data_folder()
    if folder is None:
        from hustings.sample import write_sample

        folder = write_sample(paths.build_folder() / "sample")
    listing = list_folder(folder, paths.warehouse_folder())
    for name, path in list(listing.files.items()):
        check_size(path)
        if folder_of(name) == SEEDS and path.suffix.lower() not in TABLE_SUFFIXES:
            listing.unread[name] = "a seed is CSV, a workbook or Parquet"
            del listing.files[name]
    return listing


def is_simulated() -> bool:
    return paths.data_folder() is None
