"""Reads the rows of the scenario seeds as what each scenario supposes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.seats.what_if import WhatIf

VOTES, FLOWS, TACTICS = "scenario_votes", "scenario_flows", "scenario_tactics"
# Each ends with its figure, and the rest is its key.
COLUMNS = {
    VOTES: ["scenario", "party", "place", "percent"],
    FLOWS: ["scenario", "voter_group", "origin", "destination", "share"],
    TACTICS: ["scenario", "kind", "parties", "share"],
}
OPTIONAL = {VOTES: "place", FLOWS: "voter_group", TACTICS: "share"}
AGAINST, PACT = "against", "pact"

Seeds = Mapping[str, pd.DataFrame]  # rows that have a `file` and `file_row` are cited by them


def scenario_names(seeds: Seeds) -> list[str]:
    for seed, rows in seeds.items():
        for row in rows[rows["scenario"].isna()].to_dict("records"):
            raise InputError(f"{_where(seed, row)} has a blank scenario. Fill it in.")
    return sorted({name for rows in seeds.values() for name in rows["scenario"]})


def read_scenario(name: str, seeds: Seeds, what_if: WhatIf) -> WhatIf:
    """Fills `what_if`, and returns it."""
    for seed, rows in seeds.items():
        seen, own = set(), rows[rows["scenario"] == name].to_dict("records")
        for row in own:
            cells = {key: None if pd.isna(row.get(key)) else row[key] for key in COLUMNS[seed][1:]}
            key = tuple(cells.values())[:-1]
            with _cited(seed, row):
                if key in seen:
                    raise InputError(f"it has {' '.join(filter(None, key))} twice. Remove one.")
                _add(seed, cells, what_if)
            seen.add(key)
        if own and seed == VOTES:
            with _cited(seed, own[0]):
                what_if.check_units()
    return what_if


def _add(seed: str, cells: dict[str, Any], what_if: WhatIf) -> None:
    for column, cell in cells.items():
        if cell is None and (column != OPTIONAL[seed] or cells.get("kind") == AGAINST):
            raise InputError(f"it has a blank {column}. Fill it in.")
    if seed == VOTES:
        what_if.add_vote(**cells)
    elif seed == FLOWS:
        what_if.add_flow(*cells.values())
    elif cells["kind"] == PACT:
        what_if.add_pact(cells["parties"], cells["share"])
    else:
        what_if.add_against(cells["parties"], cells["share"])


@contextmanager
def _cited(seed: str, row: dict) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.args = (f"{_where(seed, row)}, scenario {row['scenario']}: {error}",)
        raise


def _where(seed: str, row: dict) -> str:
    return f"seeds/{row['file']}, row {row['file_row']}" if "file" in row else f"The {seed} seed"
