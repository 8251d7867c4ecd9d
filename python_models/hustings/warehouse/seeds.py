"""A user's own versions of the project's seeds, from `seeds/` in the data folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import Column, Layout, header_key
from hustings.readers.listing import SEEDS, Listing, folder_of
from hustings.readers.recognition import best_match
from hustings.readers.sheets import read_sheets
from hustings.readers.tables import read_file
from hustings.warehouse import paths

_TYPES = {"DOUBLE": "number", "INTEGER": "number", "BOOLEAN": "flag", "DATE": "date"}


def project_seeds() -> list[str]:
    return [path.stem for path in (paths.PROJECT / SEEDS).rglob("*.csv")]


def project_seed(name: str) -> Path:
    return paths.PROJECT / SEEDS / f"{name}.csv"


def has_british_parties(labels: pd.Series) -> bool:
    """Several countries have a Labour and a Conservative party, but not with one of these too."""
    known = set(map(header_key, labels.dropna()))
    third = {"ld", "libdem", "liberaldemocrat", "liberaldemocrats", "snp", "plaidcymru"}
    wanted = [{"lab", "labour"}, {"con", "conservative", "conservatives"}, third]
    return all(known & names for names in wanted)


def own_seeds(listing: Listing) -> dict[str, Path]:
    """By the name of the seed that each replaces. Several seeds have the same columns."""
    known = {header_key(seed): seed for seed in project_seeds()}
    found: dict[str, str] = {}
    for name in (name for name in listing.files if folder_of(name) == SEEDS):
        seed = known.get(header_key(Path(name).stem))
        if seed is None:
            names = ", ".join(sorted(known.values()))
            raise InputError(f"{name} replaces no seed. Name it after one of: {names}.")
        if found.setdefault(seed, name) != name:
            raise InputError(f"{found[seed]} and {name} both replace the seed {seed}. Remove one.")
    return {seed: listing.files[name] for seed, name in found.items()}


def for_reading(listing: Listing) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The polling days and the parties' labels, which the files are read by."""
    found = {name: project_seed(name) for name in ("polling_days", "party_mapping")}
    found |= own_seeds(listing)
    days = read_seed(found["polling_days"], {"election_date": {"type": "DATE"}}).dropna()
    names: dict[str, dict[str, Any]] = {
        name: {"type": "VARCHAR", "optional": True} for name in ("name", "labels", "predecessors")
    }
    parties = read_seed(found["party_mapping"], {"party": {"type": "VARCHAR"}} | names)
    return days, parties.melt()["value"].str.split("|").explode().to_frame("label")


def read_seed(
    path: Path, declared: Mapping[str, Mapping[str, Any]], cited: bool = False
) -> pd.DataFrame:
    """Read like any other file. Each column is declared by its DuckDB `type` and its `meta`.

    Rows that are to be `cited` also have their `file` and `file_row`.
    """
    columns = {
        name: Column(
            _TYPES.get(rules["type"], "text"),
            required=not rules.get("optional"),
            blank=True,
            choices=rules.get("choices", []),
        )
        for name, rules in declared.items()
    }
    layout = Layout(path.stem, SEEDS, f"the seed {path.stem}", columns)
    sheet, kept = read_sheets(path)[0], [*columns, *(["file", "file_row"] if cited else [])]
    match = best_match(sheet, [layout])
    if match and not match.missing and match.row == sheet.cells.index[-1]:
        return layout.conform(pd.DataFrame())[kept]  # a seed may have no rows
    days = pd.read_csv(project_seed("polling_days"), parse_dates=[0]).iloc[:, 0]
    tables = read_file(path, [layout], list(days.dt.date))
    if len(tables) != 1:
        raise InputError(
            f"seeds/{path.name} needs one table with these columns: {', '.join(layout.required)}."
        )
    return tables[0].rows[kept]
