"""`hustings serve`"""

from pathlib import Path

import click

from hustings.cli._options import election_option, warehouse_option
from hustings.cli._output import warn
from hustings.core.errors import InputError


@click.command()
@click.option(
    "--declared",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The results so far, as for `hustings night`. The page follows the file.",
)
@election_option
@click.option("--replay", type=int, metavar="YEAR", help="Start from the eve of a past election.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8650,
    show_default=True,
    help="0 takes any that is free.",
)
@warehouse_option
def serve(
    declared: Path | None, election: str | None, replay: int | None, port: int, warehouse: Path
) -> None:
    """Serve the report to this computer, with a live what-if and election night.

    \b
    Examples:
      hustings serve
      hustings serve --declared results.csv
    """
    from hustings.serve import Follower, listen
    from hustings.warehouse.opened import Warehouse
    from hustings.warehouse.published import SIMULATED

    if declared is None and (election or replay):
        raise InputError("--election and --replay describe a file. Give it with --declared.")
    opened = Warehouse(warehouse)
    if opened.is_simulated:
        warn(SIMULATED)
    server = listen(opened, Follower(declared, election, replay), port)
    click.echo(f"http://{server.effective_host}:{server.effective_port}/")
    warn("Open that address in a browser. Ctrl-C stops the server.")
    server.run()
