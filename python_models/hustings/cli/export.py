"""`hustings export`"""

from pathlib import Path

import click

from hustings.cli._options import warehouse_option


@click.command()
@click.argument("tables", nargs=-1)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="export",
    show_default=True,
    help="The folder to write to.",
)
@click.option("--format", "suffix", type=click.Choice(["csv", "parquet"]), default="csv")
@warehouse_option
def export(tables: tuple[str, ...], out: Path, suffix: str, warehouse: Path) -> None:
    """Save published tables, or all of them, as CSV or Parquet files.

    \b
    Examples:
      hustings export flow_matrix seat_totals
      hustings export --format parquet --out tables
    """
    from hustings.cli._output import result_rows, write_csv
    from hustings.cli._simulated import warn_if_simulated
    from hustings.warehouse.published import connect, require_tables, table_names

    with connect(warehouse) as connection:
        require_tables(connection, tables)
        prefix = "simulated_" if warn_if_simulated(connection) else ""
        out.mkdir(parents=True, exist_ok=True)
        for table in tables or sorted(table_names(connection)):
            path = out / f"{prefix}{table}.{suffix}"
            if suffix == "parquet":
                connection.table(table).write_parquet(str(path))
            else:
                with path.open("w", encoding="utf-8", newline="") as file:
                    write_csv(*result_rows(connection.execute(f'from "{table}"')), file)
            click.echo(path)
