"""What a user may know beyond the two results: the kind of problem, of party and of place."""

import math
import re
from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

import pandas as pd

from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.core.numbers import as_numbers, refuse_cells
from hustings.flows.framing import Frame
from hustings.flows.problem import KINDS, Problem
from hustings.reading.beside import for_areas

Positions: TypeAlias = Mapping[Any, str | float | None] | pd.Series
UNKNOWN = "Unknown"  # the place of an area that is given none
MOST_PLACES = 500  # each takes a column for every area, and its own draws


def read_kind(kind: str | None) -> str | None:
    if kind is None:
        return None
    for known in KINDS:
        if re.sub(r"[ _-]", "", name_key(kind)) == known.replace("_", ""):
            return known
    raise InputError(f"kind is {kind}. Choose from {', '.join(KINDS)}, or leave it out.")


def read_positions(
    positions: Positions | None, frame: Frame, problem: Problem
) -> dict[str, str | float]:
    """By the problem's spelling of each option. A list may name parties that did not stand."""
    if positions is None:
        return {}
    if not isinstance(positions, Mapping | pd.Series):
        raise InputError('positions must be a dict by party, such as {"Lab": "left"}.')
    labels, names = [*frame.origins, *frame.destinations], [*problem.origins, *problem.destinations]
    options = dict(zip(map(name_key, labels), names, strict=True))
    found: dict[str, str | float] = {}
    unknown = []
    for party, value in positions.items():
        if (position := _position(party, value)) is None:
            continue
        if name_key(party) not in options:
            unknown.append(party)
        elif found.setdefault(options[name_key(party)], position) != position:
            raise InputError(f"positions has {party} twice, with different values. Keep one.")
    if unknown and not found:
        known = ", ".join(dict.fromkeys(names))
        raise InputError(f"positions names {listed(unknown)}, but the options are {known}.")
    if unknown:
        frame.notes.append(f"positions: not used, as not an option with votes: {listed(unknown)}.")
    return found


def place_parts(places: Any, areas: pd.Index) -> pd.DataFrame:
    """Areas x places. Each row sums to one, and each place has some area."""
    given = for_areas(places, areas, "places")
    if isinstance(given, pd.DataFrame) and given.shape[1] == 1:
        given = given.iloc[:, 0]
    count = given.nunique() if isinstance(given, pd.Series) else given.shape[1]
    if count > MOST_PLACES:
        raise InputError(f"places has {count:,} kinds. Give up to {MOST_PLACES}, or use by_group.")
    if isinstance(given, pd.Series):
        given = pd.get_dummies(given, dtype=float)
    parts = as_numbers(given, "places").fillna(0)
    refuse_cells(parts, parts.to_numpy() < 0, "places", "A part of an area cannot be negative.")
    parts[UNKNOWN] = parts.get(UNKNOWN, 0.0) + ~parts.any(axis="columns")
    return parts.div(parts.sum(axis="columns"), axis="index").loc[:, parts.any()]


def _position(party: Hashable, value: Any) -> str | float | None:
    """A number, a label in lower case, or None for a blank."""
    if pd.api.types.is_scalar(value):
        if pd.isna(value) or not name_key(value):
            return None
        try:
            number = float(value)
        except (TypeError, ValueError):
            return name_key(value)
        if math.isfinite(number):
            return number
    raise InputError(f"The position of {party} is {value}. Give one label, or one number.")
