"""`hustings query`"""

from pathlib import Path

import click

from hustings.cli._options import format_option, warehouse_option
from hustings.cli._output import print_rows, result_rows


@click.command()
@click.argument("sql")
@warehouse_option
@format_option
def query(sql: str, warehouse: Path, output_format: str) -> None:
    """Run SQL on the published warehouse, read-only.

    \b
    Examples:
      hustings query "show tables"
      hustings query "from flow_matrix where origin = 'Lab'" --format csv
    """
    from hustings.cli._simulated import warn_if_simulated
    from hustings.warehouse.published import asking, connect

    with connect(warehouse) as connection:
        warn_if_simulated(connection)
        with asking(connection, sql) as result:
            print_rows(*result_rows(result), output_format)
