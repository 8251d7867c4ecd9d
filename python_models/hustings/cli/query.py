"""`hustings query`"""

from pathlib import Path

import click

from hustings.cli._options import format_option, warehouse_option
from hustings.cli._output import print_rows, result_rows
from hustings.core.errors import InputError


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
    import duckdb

    from hustings.cli._simulated import warn_if_simulated
    from hustings.warehouse.published import connect, seal

    with connect(warehouse) as connection:
        warn_if_simulated(connection)
        seal(connection)
        try:
            result = connection.execute(sql)
            if result is None:
                raise InputError('The query is empty. Try "show tables".')
            print_rows(*result_rows(result), output_format)
        except duckdb.PermissionException as error:
            raise InputError(
                "A query reads only the warehouse, and writes no file. Save a result with "
                "`--format csv > FILE`, or a table with `hustings export`."
            ) from error
        except (duckdb.IOException, duckdb.SerializationException):
            raise
        except duckdb.Error as error:
            raise InputError(str(error)) from error
