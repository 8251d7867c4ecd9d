"""Simulated data says so wherever it shows."""

import click
from duckdb import DuckDBPyConnection


def warn_if_simulated(connection: DuckDBPyConnection) -> bool:
    is_simulated = bool(connection.execute("from build_info where is_simulated").fetchall())
    if is_simulated:
        click.echo("Simulated sample: only the national vote series are real.", err=True)
    return is_simulated
