"""`hustings project`"""

import re
from pathlib import Path
from typing import Any

import click

from hustings.cli._options import format_option, warehouse_option
from hustings.cli._output import print_frame, warn
from hustings.core.errors import InputError

# As in Lab=24, "Lab 24%", Lab=24,5 or Scotland:SNP=34.
_SHARE = re.compile(
    r"(?P<party>([^=:]+?:\s*(?=[^\s\d.]))?[^=:]+?)(\s*[=:]\s*|\s+)"
    r"(?P<percent>(\d+(\.\d*|,\d+)?|\.\d+)\s*%?)([,;]\s*|\s+|$)"
)


@click.command()
@click.argument("shares", metavar="[[PLACE:]PARTY=PERCENT]...", nargs=-1)
@click.option(
    "--against",
    multiple=True,
    metavar="PARTY=SHARE",
    help="This share of its opponents' voters back the best placed of them.",
)
@click.option(
    "--pact",
    multiple=True,
    metavar="A+B[=SHARE]",
    help="The weaker stands down in each seat, and this share of its voters follow: two thirds.",
)
@click.option(
    "--flow",
    multiple=True,
    metavar="[GROUP:]FROM:TO=SHARE",
    help="This share of one party's last voters go to another.",
)
@click.option("--coalition", multiple=True, metavar="A+B", help="Add a row for these together.")
@click.option("--by-seat", is_flag=True, help="Print every seat instead of the totals.")
@warehouse_option
@format_option
def project(
    shares: tuple[str, ...],
    against: tuple[str, ...],
    pact: tuple[str, ...],
    flow: tuple[str, ...],
    coalition: tuple[str, ...],
    by_seat: bool,
    warehouse: Path,
    output_format: str,
) -> None:
    """Project seats from a national vote, or else the poll average, with 80% intervals.

    A regional party that you leave out keeps its last share. Others that you leave out split
    what remains as they did last time.

    \b
    Examples:
      hustings project Lab=24 Ref=27 Con=18 LD=13 Grn=11
      hustings project Scotland:SNP=34 --against Ref=0.4 --coalition Lab+LD
      hustings project Lab=35 Con=30 --pact Con+Ref --by-seat --format csv
    """
    from hustings.cli._simulated import warn_if_simulated
    from hustings.warehouse.projecting import Projector
    from hustings.warehouse.published import connect

    if by_seat and coalition:
        raise InputError("A coalition is a row of the totals. Leave out --by-seat.")
    vote, flows = _read_shares(shares, "its per cent. Write, say, Lab=24"), _read_flows(flow)
    tactical = _read_shares(against, "a share of voters. Write, say, --against Ref=0.4")
    pacts = {partners: share or None for partners, _, share in (x.partition("=") for x in pact)}
    with connect(warehouse) as connection:
        warn_if_simulated(connection)
        answer = Projector.read(connection).ask(vote, against=tactical, pacts=pacts, flows=flows)
    table = answer.by_seat if by_seat else answer.totals(coalition)
    for note in table.attrs["notes"]:
        warn(note)
    if output_format == "table":
        table = table.round(3) if by_seat else _narrowed(table)
    print_frame(table, output_format)


def _read_shares(arguments: tuple[str, ...], wanted: str) -> list[tuple[str, str]]:
    typed = " ".join(arguments)
    if stray := _SHARE.sub("", typed).strip():
        raise InputError(f"{stray!r} is not a party and {wanted}.")
    return [(found["party"], found["percent"]) for found in _SHARE.finditer(typed)]


def _read_flows(arguments: tuple[str, ...]) -> list[tuple[str, ...]]:
    flows = []
    for typed in arguments:
        cell, _, share = typed.partition("=")
        if len(names := cell.split(":")) not in (2, 3) or not share:
            raise InputError(f"{typed!r} is not a flow. Write, say, --flow Lab:Grn=0.2.")
        flows.append((*names, share))
    return flows


def _narrowed(totals: Any) -> Any:
    """For a terminal. A carried party is known by its lack of a vote."""
    chances = dict.fromkeys(totals.filter(like="probability"), 2)
    rounded = totals.round({"seats": 0, "vote_share": 3} | chances).drop(columns="is_carried_over")
    return rounded.rename(columns=lambda name: name.removesuffix("_probability"))
