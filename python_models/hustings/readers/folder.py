"""Reads a whole data folder: a table per layout, and a record of every file and skipped row."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import pandas as pd

from hustings.core import fingerprint
from hustings.core.cache import cached
from hustings.core.errors import InputError
from hustings.readers.catalogue import credit
from hustings.readers.layout import Layout, load_layouts
from hustings.readers.sheets import check_size
from hustings.readers.tables import Table, read_file

FOLDERS = ["local", "general", "census", "polls", "history", "maps"]


def data_files(folder: Path) -> dict[str, Path]:
    """The files to read, by their path within the folder. Hidden and lock files are not data."""
    if not folder.is_dir():
        raise InputError(f"The data folder {folder} does not exist. Check the path.")
    found = {
        path.relative_to(folder).as_posix(): path
        for child in sorted(folder.iterdir())
        if child.name.lower() in FOLDERS
        for path in fingerprint.source_files(child)
    }
    files = {name: path for name, path in found.items() if "/." not in name and "/~$" not in name}
    for path in files.values():
        check_size(path)
    return files


def read_folder(
    files: dict[str, Path], polling_days: pd.DataFrame, is_simulated: bool
) -> dict[str, pd.DataFrame]:
    layouts = load_layouts()
    days = sorted(polling_days["election_date"].dt.date)
    rows = {layout.name: [layout.conform(pd.DataFrame())] for layout in layouts}
    sources, skipped, notes = [], [], []
    first_copies: dict[str, str] = {}
    for name, path in files.items():
        digest = fingerprint.of_files([path])
        is_copy = first_copies.setdefault(digest, name) != name
        tables = [] if is_copy else _read(name, path, layouts, days)
        for table in tables:
            rows[table.layout.name].append(table.rows.assign(file=name))
            skipped += [(name, table.sheet, row, why) for row, why in table.skipped.items()]
        if is_copy:
            notes.append(f"{name} was not read: it is a copy of {first_copies[digest]}.")
        elif not tables:
            notes.append(f"{name} was not read: {_expected(name, layouts)}")
        sources.append(
            {
                "file": name,
                "layout": ", ".join(dict.fromkeys(table.layout.name for table in tables)) or None,
                "rows_read": sum(
                    len(t.rows.drop_duplicates(["sheet", "file_row"])) for t in tables
                ),
                "sha256": digest,
                **credit(name, digest, is_simulated),
            }
        )
    return {name: pd.concat(tables, ignore_index=True) for name, tables in rows.items()} | {
        "sources": pd.DataFrame(sources),
        "skipped_rows": pd.DataFrame(skipped, columns=["file", "sheet", "file_row", "reason"]),
        "notes": pd.DataFrame({"note": notes}, dtype="str"),
        "folder": pd.DataFrame({"is_simulated": [is_simulated]}),
    }


def _layouts_for(name: str, layouts: Sequence[Layout]) -> list[Layout]:
    return [layout for layout in layouts if name.lower().startswith(f"{layout.folder}/")]


def _read(name: str, path: Path, layouts: Sequence[Layout], days: list[date]) -> list[Table]:
    return cached(read_file, path, _layouts_for(name, layouts), days)


def _expected(name: str, layouts: Sequence[Layout]) -> str:
    kinds = dict.fromkeys(layout.description for layout in _layouts_for(name, layouts))
    return f"its columns are not those of {', or '.join(kinds)}. Compare them, or move the file."
