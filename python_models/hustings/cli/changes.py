"""`hustings changes`"""

from pathlib import Path

import click

from hustings.cli._options import format_option, warehouse_option
from hustings.cli._output import print_rows, warn


@click.command()
@warehouse_option
@format_option
def changes(warehouse: Path, output_format: str) -> None:
    """Show what moved since the build before, and which input moved it.

    \b
    Example:
      hustings build --data data && hustings changes
    """
    from hustings.cli._simulated import warn_if_simulated
    from hustings.warehouse.changes import COLUMNS, NO_EARLIER_BUILD, find_changes
    from hustings.warehouse.published import connect

    with connect(warehouse) as connection:
        warn_if_simulated(connection)
    found = find_changes(warehouse)
    if found is None:
        warn(NO_EARLIER_BUILD)
        print_rows(COLUMNS, [], output_format)
        return
    warn(found.summary if found.figures.empty else f"{found.heading}:")
    table = found.figures.round(1) if output_format == "table" else found.figures
    print_rows(COLUMNS, table.itertuples(index=False), output_format)
