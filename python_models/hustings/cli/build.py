"""`hustings build`"""

from pathlib import Path

import click

from hustings.cli._options import warehouse_option


@click.command()
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="HUSTINGS_DATA",
    help="The data folder. Without it, the simulated sample is built.",
)
@warehouse_option
@click.option("--vars", "variables", default="{}", metavar="YAML", help="Settings to change.")
@click.option(
    "--select", "-s", multiple=True, metavar="MODELS", help="Build only these dbt models."
)
@click.option("--verbose", "-v", is_flag=True, help="Show dbt's own log.")
@click.argument("more_models", nargs=-1, metavar="")
def build(
    data: Path | None,
    warehouse: Path,
    variables: str,
    select: tuple[str, ...],
    verbose: bool,
    more_models: tuple[str, ...],
) -> None:
    """Load, check, fit and publish the warehouse, and write its report.

    \b
    Examples:
      hustings build --data data
      hustings build --data data --vars '{comparisons: [[2022, 2026]], interval: 0.9}'
      hustings build --data data --select fit_flows+
    """
    from hustings.warehouse import runner

    if more_models and not select:
        raise click.UsageError(f"Unexpected argument. Did you mean --data {more_models[0]}?")
    progress = None if verbose else lambda *_: None
    runner.build(warehouse, data, variables, select + more_models, progress)
