"""Seats for a stated national vote, from the model that a warehouse has learned."""

from collections.abc import Hashable, Iterable, Mapping

import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError
from hustings.reading.parties import Parties
from hustings.seats.house import House
from hustings.seats.model import BASELINES, SwingModel
from hustings.warehouse.published import table_names


def project(
    connection: DuckDBPyConnection, stated: Iterable[tuple[Hashable, float]], by_seat: bool
) -> tuple[pd.DataFrame, list[str]]:
    """The table, and what to say beside it."""
    has_model = "seat_model" in table_names(connection)
    if not has_model or (learned := connection.table("seat_model").df()).empty:
        raise InputError(
            "The warehouse has no seats to project. Build it in full, with a general election's "
            "candidates in general/."
        )
    wanted = ("seat_baseline", "seat_groups", "seat_blocs", "seat_signals")
    tables = [name for name in wanted if name in table_names(connection)]
    house = House(*(connection.sql(f"from {name} order by all").df() for name in tables))
    names = dict(connection.sql("select party, name from parties order by position").fetchall())
    names = {party: name for party, name in names.items() if party in house.previous}
    target = house.stated_target(_by_party(stated, names))
    model = SwingModel.from_frame(learned)
    projection = house.project(target, model).require_sound()
    table = house.by_seat(projection) if by_seat else house.totals(projection)
    for method in () if by_seat else BASELINES:
        leads = house.leads(target, model, method)
        table[method] = table["party"].map(leads).fillna(table["seats_favourite"]).astype(int)
    return table, [*projection.notes, f"A majority is {projection.majority} seats."]


def _by_party(
    stated: Iterable[tuple[Hashable, float]], names: Mapping[str, str]
) -> dict[str, float]:
    """A party goes by its code, or the starts of its name's words, in any case: Lab, LibDem."""
    parties = Parties({party: [name, party] for party, name in names.items()})
    percents: dict[str, float] = {}
    for typed, percent in stated:
        party = parties.find(str(typed).strip()) or parties.shortened(typed, is_typed=True)
        if party is None:
            raise InputError(f"{typed!r} does not name one party. Use one of: {', '.join(names)}.")
        if party in percents:
            raise InputError(f"{party} is given twice. Give each party once.")
        percents[str(party)] = percent
    return percents
