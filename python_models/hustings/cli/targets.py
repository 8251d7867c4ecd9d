"""`hustings targets`"""

from pathlib import Path

import click

from hustings.cli._options import format_option, scenario_option, warehouse_option
from hustings.cli._output import in_points, print_frame, warn


@click.command()
@click.argument("party", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1), default=20, show_default=True, help="How many.")
@click.option(
    "--by",
    type=click.Choice(["swing", "chance"], case_sensitive=False),
    default="swing",
    show_default=True,
    help="Rank by the swing needed, or by the chance of winning.",
)
@scenario_option
@warehouse_option
@format_option
def targets(
    party: tuple[str, ...],
    top: int,
    by: str,
    scenario: str | None,
    warehouse: Path,
    output_format: str,
) -> None:
    """Rank the seats that a party does not hold, with the swing needed and its best wards.

    \b
    Examples:
      hustings targets Green
      hustings targets Ref --by chance --top 100 --format csv
    """
    from hustings.cli._simulated import warn_if_simulated
    from hustings.warehouse.published import connect
    from hustings.warehouse.target_seats import target_seats

    with connect(warehouse) as connection:
        warn_if_simulated(connection)
        table = target_seats(connection, " ".join(party), scenario, top, by)
    for note in table.attrs["notes"]:
        warn(note)
    if output_format == "table":
        warn("Figures are in per cent.")
        table = in_points(table.drop(columns=["seat_id", "region"]))
    print_frame(table, output_format)
