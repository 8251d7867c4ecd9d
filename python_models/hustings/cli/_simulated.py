"""Simulated data says so wherever it shows."""

import click
from duckdb import DuckDBPyConnection


def warn_if_simulated(connection: DuckDBPyConnection) -> None:
    if connection.execute("from build_info where is_simulated").fetchall():
        click.echo("Simulated sample: only the national vote series are real.", err=True)
