"""`hustings report`"""

from pathlib import Path

import click

from hustings.cli._options import warehouse_option


@click.command()
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.  [default: report.html in the warehouse]",
)
@warehouse_option
def report(out: Path | None, warehouse: Path) -> None:
    """Write the findings as one HTML page that works offline.

    \b
    Examples:
      hustings report
      hustings report --out election.html
    """
    from hustings.report import write_report

    click.echo(write_report(warehouse, out))
