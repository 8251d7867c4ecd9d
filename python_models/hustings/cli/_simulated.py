"""Simulated data says so wherever it shows."""

import click
from duckdb import DuckDBPyConnection

from hustings.warehouse.published import SIMULATED


def warn_if_simulated(connection: DuckDBPyConnection) -> bool:
    is_simulated = bool(connection.execute("from build_info where is_simulated").fetchall())
    if is_simulated:
        click.echo(SIMULATED, err=True)
    return is_simulated
