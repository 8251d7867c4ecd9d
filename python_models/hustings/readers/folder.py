"""Reads a whole data folder: a table per layout, and a record of every file and skipped row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

import pandas as pd

from hustings.core import fingerprint
from hustings.core.cache import cached
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.readers.catalogue import OWN, credit
from hustings.readers.large import read_large
from hustings.readers.layout import Layout, load_layouts
from hustings.readers.listing import SEEDS, Listing, folder_of
from hustings.readers.recognition import best_match
from hustings.readers.sheets import TABLE_SUFFIXES, read_sheets
from hustings.readers.tables import Contents, Table, read_contents
from hustings.readers.versions import without_repeats
from hustings.readers.years import elections, goes_by_year, years_in

_SKIPPED = ["file", "sheet", "file_row", "reason"]
_SOURCES = ["file", "layout", "rows_read", "reason", "sha256", "publisher", "licence", "url"]


def read_folder(
    listing: Listing, polling_days: pd.DataFrame, party_labels: pd.DataFrame, is_simulated: bool
) -> dict[str, pd.DataFrame]:
    layouts = load_layouts(party_labels["label"].dropna())
    days = sorted(polling_days["election_date"].dt.date)
    digests = {name: fingerprint.of_files([path]) for name, path in listing.files.items()}
    read = _read_files(listing, digests, layouts, days)
    parts, skipped = {}, [_skipped(name, contents) for name, contents in read.items()]
    for layout in layouts:
        tables = [
            table.rows.assign(file=name)
            for name, contents in read.items()
            for table in contents.tables
            if table.layout.name == layout.name
        ]
        rows = pd.concat([layout.conform(pd.DataFrame()), *tables], ignore_index=True)
        parts[layout.name], repeats = without_repeats(rows, layout)
        skipped.append(repeats.drop_duplicates())
    sources = _sources(listing, digests, read, is_simulated)
    notes = [note for contents in read.values() for t in contents.tables for note in t.notes]
    return parts | {
        "sources": sources,
        "skipped_rows": pd.concat([pd.DataFrame(columns=_SKIPPED), *skipped]).astype(
            {"file": "str", "sheet": "str", "file_row": "Int64", "reason": "str"}
        ),
        "notes": pd.DataFrame({"note": [*_unread_notes(sources, read), *notes]}, dtype="str"),
    }


def _sources(
    listing: Listing, digests: dict[str, str], read: dict[str, Contents], is_simulated: bool
) -> pd.DataFrame:
    records = [
        {"file": name, "sha256": digest, **_outcome(read.get(name))}
        | credit(name, digest, is_simulated)
        for name, digest in digests.items()
    ]
    records += [
        {"file": name, "rows_read": 0, "reason": why} for name, why in listing.unread.items()
    ]
    dtypes = dict.fromkeys(_SOURCES, "str") | {"rows_read": "Int64"}
    return pd.DataFrame(records, columns=_SOURCES).astype(dtypes)


def _read_files(
    listing: Listing, digests: dict[str, str], layouts: Sequence[Layout], days: list[date]
) -> dict[str, Contents]:
    read: dict[str, Contents] = {}
    originals: dict[tuple[str, str], str] = {}
    # Of identical files, one whose name gives a year says most; then the least buried.
    order = sorted(listing.files, key=lambda n: (not years_in(Path(n).name), n.count("/"), len(n)))
    for name in order:
        if folder_of(name) == SEEDS:
            continue
        contents = _read(name, listing.files[name], layouts, days)
        key = folder_of(name), digests[name]
        if contents.tables and (original := originals.setdefault(key, name)) != name:
            _refuse_two_years({original: read[original], name: contents})
            contents = Contents(unread={None: f"it is a copy of {original}"})
        read[name] = contents
    for name, wanted in _lacking(read, layouts):
        with suppress(InputError):  # it has been read for what it is
            tables = _read(name, listing.files[name], [wanted], days).tables
            read[name] = replace(read[name], tables=[*read[name].tables, *tables])
    return dict(sorted(read.items()))


def _lacking(read: dict[str, Contents], layouts: Sequence[Layout]) -> list[tuple[str, Layout]]:
    """The files that are all there is of their election, each with the layout that it lacks."""

    def years(table: Table) -> set[str]:
        return set(elections(table.rows).str[:4])

    tables = [(name, table) for name, contents in read.items() for table in contents.tables]
    return [
        (name, wanted)
        for name, table in tables
        for wanted in layouts
        if wanted.name == table.layout.stands_in_for
        and not any(t.layout.name == wanted.name and years(t) & years(table) for _, t in tables)
    ]


def _read(name: str, path: Path, layouts: Sequence[Layout], days: list[date]) -> Contents:
    here = [layout for layout in layouts if layout.folder == folder_of(name)]
    try:
        contents = read_large(path, here) or cached(read_contents, path, here, days)
    except InputError as error:
        # Two subfolders may hold files of one name.
        place = name.partition("/")[2]
        raise InputError(str(error).replace(path.name, place, 1)) from error
    if not contents.tables and (home := _home(path, [x for x in layouts if x not in here])):
        why = f"it looks like {home.description}. Move it to {home.folder}/"
        return Contents(unread={None: why})
    return replace(contents, tables=[_dated_by_folder(t, name) for t in contents.tables])


def _home(path: Path, layouts: Sequence[Layout]) -> Layout | None:
    """The layout of another folder that a file has. One or two columns would fit by chance."""
    if path.suffix.lower() in TABLE_SUFFIXES:
        with suppress(InputError):
            telling = [layout for layout in layouts if len(layout.required) > 2]
            match = best_match(read_sheets(path, head_only=True)[0], telling)
            return match.layout if match and not match.missing else None
    return None


def _dated_by_folder(table: Table, name: str) -> Table:
    """local/2024/results.csv is of 2024, unless it says otherwise."""
    years = years_in(str(Path(name).parent))
    if len(years) != 1:
        return table
    return replace(table, rows=table.rows.fillna({"file_year": min(years)}))


def _refuse_two_years(copies: dict[str, Contents]) -> None:
    years = {
        year
        for contents in copies.values()
        for table in contents.tables[:1]
        if goes_by_year(table.rows, table.layout)
        for year in table.rows["file_year"].dropna().unique()
    }
    if len(years) > 1:
        raise InputError(
            f"{' and '.join(copies)} are the same file, but are named for different years. "
            "Remove or replace the wrong one."
        )


def _outcome(contents: Contents | None) -> dict[str, object]:
    if contents is None:
        return {"layout": "seed"}
    if not contents.tables:
        return {"rows_read": 0, "reason": max(contents.unread.values(), key=len)}
    rows = pd.concat(table.rows[["sheet", "file_row"]] for table in contents.tables)
    return {
        "layout": ", ".join(dict.fromkeys(table.layout.name for table in contents.tables)),
        "rows_read": len(rows.drop_duplicates()),
    }


def _skipped(name: str, contents: Contents) -> pd.DataFrame:
    rows = [(name, t.sheet, row, why) for t in contents.tables for row, why in t.skipped.items()]
    if contents.tables:
        rows += [(name, s, None, f"the whole sheet: {why}") for s, why in contents.unread.items()]
    return pd.DataFrame(rows, columns=_SKIPPED)


def _unread_notes(sources: pd.DataFrame, read: dict[str, Contents]) -> Iterator[str]:
    """A line for each reason, however many files it is true of."""
    for reason, files in sources.groupby("reason", sort=False)["file"]:
        if len(files) == 1:
            yield f"{files.iloc[0]} was not read: {reason}."
        else:
            yield f"{listed(files, most=8)} were not read: {re.sub('^it ', 'each ', str(reason))}."
    # A publisher's workbook always has sheets of notes; in a user's, one may be an election.
    for name in sources.loc[sources["publisher"] == OWN, "file"]:
        if name in read and read[name].tables and (sheets := read[name].unread):
            yield f"{name} has sheets that were not read: {listed(sheets)}. skipped_rows says why."
