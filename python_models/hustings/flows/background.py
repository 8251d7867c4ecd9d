"""What a user knows beyond the two results: kinds of problem, party and place; a survey."""

import math
import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats
from hustings.core.errors import InputError
from hustings.core.labels import listed, name_key
from hustings.core.numbers import as_numbers, refuse_cells, refuse_repeats
from hustings.flows.framing import Frame, by_name, check_names
from hustings.flows.problem import KINDS, Problem
from hustings.reading.beside import for_areas
from hustings.reading.units import whole_of

Positions: TypeAlias = Mapping[Any, str | float | None] | pd.Series
Zeros: TypeAlias = Iterable[tuple[Hashable, Hashable]]
SURVEY_ROW_SIZE = 100  # respondents assumed for each row of a survey that gives only shares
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


def read_survey(survey: pd.DataFrame, frame: Frame) -> Floats:
    """Respondents, origins x destinations."""
    survey = as_numbers(survey, "prior").fillna(0)
    refuse_repeats(survey.index.map(name_key), "row", "prior")
    refuse_repeats(survey.columns.map(name_key), "column", "prior")
    refuse_cells(survey, survey.to_numpy() < 0, "prior", "Respondents cannot be negative.")
    check_names(survey.index, frame.earlier_options, "A row of the prior")
    check_names(survey.columns, frame.later_options, "A column of the prior")
    cells = by_name(by_name(survey, frame.destinations).T, frame.origins).T.fillna(0).to_numpy()
    return cells * (SURVEY_ROW_SIZE if whole_of(survey.to_numpy()) == 1 else 1)


def read_zeros(zeros: Zeros, frame: Frame) -> Flags:
    """Origins x destinations: the cells that must be zero."""
    zeros = list(zeros)
    if not all(isinstance(cell, tuple | list | np.ndarray) and len(cell) == 2 for cell in zeros):
        raise InputError('zeros must be (origin, destination) pairs, such as [("Lab", "Con")].')
    check_names([origin for origin, _ in zeros], frame.earlier_options, "zeros")
    check_names([destination for _, destination in zeros], frame.later_options, "zeros")
    keys = {(name_key(origin), name_key(destination)) for origin, destination in zeros}
    return np.array(
        [[(name_key(o), name_key(d)) in keys for d in frame.destinations] for o in frame.origins]
    )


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
