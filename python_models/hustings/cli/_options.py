"""Options that several commands share."""

from pathlib import Path

import click

from hustings.warehouse.paths import DEFAULT_WAREHOUSE

warehouse_option = click.option(
    "--warehouse",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_WAREHOUSE,
    envvar="HUSTINGS_WAREHOUSE",
    show_default=True,
    help="The folder that holds hustings.duckdb.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the result.",
)
scenario_option = click.option(
    "--scenario", metavar="NAME", help="One of seat_scenarios. By default, the current polls."
)
election_option = click.option(
    "--election",
    type=click.Choice(["general", "local"], case_sensitive=False),
    help="By default local if the file names wards or councils, and otherwise general.",
)
