"""`hustings build`"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from hustings.cli._options import warehouse_option
from hustings.warehouse.paths import DATABASE_NAME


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
@click.option(
    "--replace",
    is_flag=True,
    envvar="HUSTINGS_REPLACE",
    help="Let the sample, or a build that reads no file, replace a warehouse of real data.",
)
@click.option("--verbose", "-v", is_flag=True, help="Show dbt's own log.")
@click.argument("more_models", nargs=-1, metavar="")
def build(
    data: Path | None,
    warehouse: Path,
    variables: str,
    select: tuple[str, ...],
    replace: bool,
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
    from hustings.warehouse import workers

    workers.collect_garbage_rarely()
    from hustings.warehouse import runner

    if more_models and not select:
        raise click.UsageError(f"Unexpected argument. Did you mean --data {more_models[0]}?")
    with nullcontext() if verbose else _progress() as progress:
        is_new = runner.build(warehouse, data, variables, select + more_models, progress, replace)
    page, database = warehouse / "report.html", warehouse / DATABASE_NAME
    is_drawn = page.exists() and page.stat().st_mtime >= database.stat().st_mtime
    finish_report = None if is_drawn else workers.aside(_write_report, warehouse.resolve())
    from hustings.cli._summary import print_summary

    print_summary(warehouse, is_new)
    if finish_report:
        finish_report()
    click.echo(f"{'Published' if is_new else 'Nothing has changed in'} {database}")
    click.echo(f"Open {page} for the report.")


def _write_report(warehouse: Path) -> None:
    from hustings.report import write_report

    write_report(warehouse)


@contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal; in a log, a line for each slow step."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = [progress.SpinnerColumn(), progress.BarColumn(), progress.TimeElapsedColumn()]
    with progress.Progress(
        *columns,
        "{task.description}",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("starting", total=None)

        def show(step: str, number: int, steps: int) -> None:
            bar.update(task, description=step, completed=number, total=steps)
            if step.startswith("fit_") and step != "fit_diagnostics" and not console.is_terminal:
                click.echo(f"Running {step} ({number} of {steps})", err=True)

        yield show
