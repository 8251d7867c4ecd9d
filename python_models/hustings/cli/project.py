"""`hustings project`"""

import re
from pathlib import Path

import click

from hustings.cli._options import format_option, warehouse_option
from hustings.cli._output import print_rows, warn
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
    from hustings.warehouse import projecting
    from hustings.warehouse.published import connect

    with connect(warehouse) as connection:
        warn_if_simulated(connection)
        table, notes = projecting.project(connection, _read_shares(shares), by_seat)
    for note in notes:
        warn(note)
    if output_format == "table":
        table = table.round(3) if by_seat else table.round({"seats": 0, "vote_share": 3})
    print_rows(list(table.columns), table.itertuples(index=False), output_format)


def _read_shares(arguments: tuple[str, ...]) -> list[tuple[str, float]]:
    typed = " ".join(arguments)
    if stray := _SHARE.sub("", typed).strip():
        raise InputError(f"{stray!r} is not a party and its per cent. Write, say, Lab=24.")
    return [(m["party"], float(m["percent"].replace(",", "."))) for m in _SHARE.finditer(typed)]
