"""Declared layouts: which columns a kind of file has, and what people call them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

DTYPES = {
    "text": "str",
    "code": "str",  # text that is the same in any case
    "count": "float64",  # a number in which 1.234 means over a thousand
    "number": "float64",
    "flag": "boolean",
    "date": "datetime64[us]",
}
# `file_year` is the one in the title above the header, the sheet's name or the file's.
ORIGIN_DTYPES = {"file": "str", "sheet": "str", "file_row": "int64", "file_year": "Int64"}
_MISREAD_BOM = "\ufeff".encode().decode("cp1252")  # a byte-order mark that was saved again as text


class UnknownTable(Exception):
    """A sheet is not the table that a reader reads. The message says why, as a clause."""


@dataclass(frozen=True)
class Column:
    type: str = "text"
    names: list[str] = field(default_factory=list)  # synonyms, best first, after its own name
    required: bool = False  # a header without it is not this layout
    blank: bool = False  # a required column may have blank cells
    choices: list[str] = field(default_factory=list)  # all that it may hold, in any case
    position: int | None = None  # from 1, in a file without a header
    shape: str | None = None  # a regex for its cells, by which such a file is known
    is_made: bool = False  # by the layout's reader, and never found in a header

    @property
    def spellings(self) -> list[str]:
        return [name.lower() for name in self.names]


@dataclass(frozen=True)
class Contest:
    """The columns that matter in a table with a row per candidate."""

    area: list[str]
    within: list[str]  # the areas that hold it, largest first
    party: str
    votes: str
    candidate: str | None = None
    has_turnout: bool = False
    parties: tuple[str, ...] = ()  # the `header_key` of each label that is known to be a party's

    @property
    def columns(self) -> list[str]:
        return [self.party, *([self.candidate] if self.candidate else [])]


@dataclass(frozen=True)
class Layout:
    name: str
    folder: str
    description: str
    columns: dict[str, Column]
    reader: str | None = None  # "module:function" from a path to these columns
    known_by: list[str] = field(default_factory=list)  # header cells that reveal `reader`'s file
    file_name: str | None = None  # a glob for `reader`'s files, where no columns tell
    # "module:function" from a sheet, its header's row, this layout and the polling days. Like
    # `reader`, it may add rows that hold only a reason in `skipped`, or a `note` for the summary.
    sheet_reader: str | None = None
    last_resort: bool = False  # `sheet_reader` gets only the sheets that no layout recognises
    is_for_own_data: bool = False  # what to suggest for a table that is like no layout at all
    # A layout to try this one's file as, if its election has no file of that layout.
    stands_in_for: str | None = None
    gives_way: bool = False  # it needs so few columns that any other layout that fits is likelier
    is_large: bool = False  # a file of it that is just as published is taken as it is
    needs_year: bool = False  # rows without an election_date or a year go by `file_year`
    contest: Contest | None = None
    key: list[str] = field(default_factory=list)  # what only one file may give figures for
    figures: list[str] = field(default_factory=list)  # on which two files must then agree
    others: str | None = None  # a regex: other columns that match it become variable and value
    others_are_votes: bool = False  # then they are counts, and a blank one makes no row
    keep: dict[str, str] = field(default_factory=dict)  # column: regex; other rows are skipped

    @property
    def required(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.required]

    @property
    def area(self) -> list[str]:
        """The columns that tell its areas apart, if its rows are of areas."""
        if self.contest:
            return [*self.contest.within, *self.contest.area]
        return [name for name in self.required if name == "area"]

    @property
    def shapes(self) -> dict[int, str]:
        """By position from 0. Only a layout without a header has any."""
        return {c.position - 1: c.shape for c in self.columns.values() if c.position and c.shape}

    @property
    def dtypes(self) -> dict[str, str]:
        declared = {name: DTYPES[column.type] for name, column in self.columns.items()}
        melted = {"variable": "str", "value": "float64"} if self.others else {}
        return ORIGIN_DTYPES | declared | melted

    def find_columns(self, header: Sequence[str]) -> dict[str, list[int]]:
        """Where each declared column is in a header, under the best of its names."""
        positions: dict[str, list[int]] = {}
        for position, title in enumerate(header):
            for key in _keys_of(title):
                positions.setdefault(key, []).append(position)
        found = {}
        for name, column in self.columns.items():
            keys = [key for key in map(header_key, [name, *column.names]) if key in positions]
            if keys and not column.is_made:
                # One handbook has both COUNTYNAME and County name.
                exact = [p for p in positions[keys[0]] if header[p].lower() in column.spellings]
                found[name] = exact or positions[keys[0]]
        return found

    def wanted(self, names: Sequence[str]) -> str:
        """These columns, each with some of the other names that it may have."""
        synonyms = {name: ", ".join(self.columns[name].names[:3]) for name in names}
        return " or ".join(f"{n} (also called {s})" if s else n for n, s in synonyms.items())

    def conform(self, table: pd.DataFrame) -> pd.DataFrame:
        """Exactly this layout's columns and types, with absent ones blank."""
        blanks = np.full(len(table), -1)
        columns = {
            name: table[name].astype(dtype).array
            if name in table
            else pd.array([], dtype).take(blanks, allow_fill=True)
            for name, dtype in self.dtypes.items()
        }
        return pd.DataFrame(columns, table.index, copy=False)


def skipped_rows(reasons: pd.Series) -> pd.DataFrame:
    """Reasons by row number, as the rows that a layout's reader hands back for them."""
    return reasons.astype("str").rename("skipped").rename_axis("file_row").reset_index()


@lru_cache(maxsize=10_000)
def header_key(title: str) -> str:
    """Case, spacing and punctuation do not tell headers apart; a per cent sign does."""
    title = title.lower().removeprefix(_MISREAD_BOM)
    return re.sub(r"[^\w%]|_", "", unicodedata.normalize("NFKC", title)).casefold()


@lru_cache(maxsize=10_000)
def _keys_of(title: str) -> set[str]:
    """A layout may write yy for any two digits, so that WDyyCD is a heading of any year."""
    return {header_key(title), re.sub(r"\d\d", "yy", header_key(title))}


def load_layouts(party_labels: Iterable[str] = ()) -> list[Layout]:
    parties = tuple(sorted(set(map(header_key, party_labels)) - {""}))
    return [
        _layout(name, declared, parties)
        for path in sorted((Path(__file__).parent / "layouts").glob("*.yml"))
        for name, declared in _parsed(path).items()
    ]


def _layout(name: str, declared: dict[str, Any], parties: tuple[str, ...]) -> Layout:
    columns = {key: Column(**(rule or {})) for key, rule in declared["columns"].items()}
    contest = Contest(**declared["contest"], parties=parties) if "contest" in declared else None
    return Layout(name=name, **declared | {"columns": columns, "contest": contest})


@cache
def _parsed(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))
