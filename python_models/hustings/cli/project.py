"""`hustings project`"""

import re
from collections.abc import Mapping
from pathlib import Path

import click

from hustings.cli._options import format_option, warehouse_option
from hustings.cli._output import print_rows, printable
from hustings.core.errors import InputError

# As in Lab=24, "Lab 24%" or Lab=24,5.
_SHARE = re.compile(
    r"(?P<party>[^=:]+?)(\s*[=:]\s*|\s+)(?P<percent>\d+(\.\d*|,\d+)?|\.\d+)\s*%?([,;]\s*|\s+|$)"
)


@click.command()
@click.argument("shares", metavar="PARTY=PERCENT...", nargs=-1, required=True)
@click.option("--by-seat", is_flag=True, help="Print every seat instead of the totals.")
@warehouse_option
@format_option
def project(shares: tuple[str, ...], by_seat: bool, warehouse: Path, output_format: str) -> None:
    """Project seats from a national vote, with 80% intervals.

    A regional party that you leave out keeps its last share. Others that you leave out split
    what remains as they did last time.

    \b
    Examples:
      hustings project Lab=24 Ref=27 Con=18 LD=13 Grn=11
      hustings project Lab=35 Con=30 --by-seat --format csv
    """
    from hustings.cli._simulated import warn_if_simulated
    from hustings.seats.house import House
    from hustings.seats.model import BASELINES, SwingModel
    from hustings.warehouse.published import connect, table_names

    with connect(warehouse) as connection:
        warn_if_simulated(connection)
        has_model = "seat_model" in table_names(connection)
        if not has_model or (learned := connection.table("seat_model").df()).empty:
            raise InputError(
                f"The warehouse in {warehouse} has no seats to project. Build it in full, with a "
                "general election's candidates in general/."
            )
        tables = ("seat_baseline", "seat_groups", "seat_blocs")
        house = House(*(connection.sql(f"from {name} order by all").df() for name in tables))
        names = dict(connection.sql("select party, name from parties order by position").fetchall())
    names = {party: name for party, name in names.items() if party in house.previous}
    target = house.stated_target(_read_shares(shares, names))
    model = SwingModel.from_frame(learned)
    projection = house.project(target, model).require_sound()
    for note in (*projection.notes, f"A majority is {projection.majority} seats."):
        click.echo(printable(note), err=True)
    table = house.by_seat(projection) if by_seat else house.totals(projection)
    if not by_seat:
        for method in BASELINES:
            leads = house.leads(target, model, method)
            table[method] = table["party"].map(leads).fillna(table["seats_favourite"]).astype(int)
    if output_format == "table":
        table = table.round(3) if by_seat else table.round({"seats": 0, "vote_share": 3})
    print_rows(list(table.columns), table.itertuples(index=False), output_format)


def _read_shares(arguments: tuple[str, ...], names: Mapping[str, str]) -> dict[str, float]:
    typed, percents = " ".join(arguments), {}
    if stray := _SHARE.sub("", typed).strip():
        raise InputError(f"{stray!r} is not a party and its per cent. Write, say, Lab=24.")
    for found in _SHARE.finditer(typed):
        party = _party(found["party"], names)
        if party in percents:
            raise InputError(f"{party} is given twice. Give each party once.")
        percents[party] = float(found["percent"].replace(",", "."))
    return percents


def _party(typed: str, names: Mapping[str, str]) -> str:
    """By its code, or the starts of its name's words, in any case: Lab, Green, LibDem."""
    from hustings.reading.parties import Parties

    parties = Parties({party: [name, party] for party, name in names.items()})
    found = parties.find(typed.strip()) or parties.shortened(typed, is_typed=True)
    if found is None:
        raise InputError(f"{typed!r} does not name one party. Use one of: {', '.join(names)}.")
    return str(found)
