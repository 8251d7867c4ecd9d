"""Declared layouts: which columns a kind of file has, and what people call them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
import yaml

from hustings.core import fingerprint

DTYPES = {
    "text": "str",
    "count": "float64",  # a number in which 1.234 means over a thousand
    "number": "float64",
    "flag": "boolean",
    "date": "datetime64[us]",
}
# `file_year` is the one in the title above the header or, failing that, in the file's name.
ORIGIN_DTYPES = {"file": "str", "sheet": "str", "file_row": "int64", "file_year": "Int64"}


@dataclass(frozen=True)
class Column:
    type: str = "text"
    names: list[str] = field(default_factory=list)  # synonyms, best first, after its own name
    required: bool = False  # a header without it is not this layout
    blank: bool = False  # a required column may have blank cells
    position: int | None = None  # from 1, in a file without a header

    @property
    def spellings(self) -> list[str]:
        return [name.lower() for name in self.names]


@dataclass(frozen=True)
class Layout:
    name: str
    folder: str
    description: str
    columns: dict[str, Column]
    file_name: str | None = None  # a glob, for a file that has no header to know it by
    reader: str | None = None  # "module:function" from a path to these columns, with `file_name`
    known_by: list[str] = field(default_factory=list)  # first-row cells that reveal it if renamed
    others: str | None = None  # a regex: other columns that match it become variable and value
    keep: dict[str, str] = field(default_factory=dict)  # column: regex; other rows are skipped

    @property
    def required(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.required]

    @property
    def dtypes(self) -> dict[str, str]:
        declared = {name: DTYPES[column.type] for name, column in self.columns.items()}
        melted = {"variable": "str", "value": "float64"} if self.others else {}
        return ORIGIN_DTYPES | declared | melted

    def find_columns(self, header: Sequence[str]) -> dict[str, list[int]]:
        """Where each declared column is in a header, under the best of its names."""
        positions: dict[str, list[int]] = {}
        for position, title in enumerate(header):
            positions.setdefault(header_key(title), []).append(position)
        found = {}
        for name, column in self.columns.items():
            keys = [key for key in map(header_key, [name, *column.names]) if key in positions]
            if keys:
                # One handbook has both COUNTYNAME and County name.
                exact = [p for p in positions[keys[0]] if header[p].lower() in column.spellings]
                found[name] = exact or positions[keys[0]]
        return found

    def conform(self, table: pd.DataFrame) -> pd.DataFrame:
        """Exactly this layout's columns and types, with absent ones blank."""
        return table.reindex(columns=list(self.dtypes)).astype(self.dtypes)


def header_key(title: str) -> str:
    """Case, spacing and punctuation do not tell headers apart; a per cent sign does."""
    return re.sub(r"[^\w%]|_", "", title).casefold()


def load_layouts() -> list[Layout]:
    layouts = []
    for path in fingerprint.source_files(Path(__file__).parent / "layouts"):
        for name, declared in yaml.safe_load(path.read_text(encoding="utf-8")).items():
            columns = {key: Column(**(rule or {})) for key, rule in declared["columns"].items()}
            layouts.append(Layout(name=name, **declared | {"columns": columns}))
    return layouts
