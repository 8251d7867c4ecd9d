"""`hustings flows`"""

import csv
from pathlib import Path
from typing import Any

import click

from hustings.cli._options import format_option

_file = click.Path(exists=True, dir_okay=False, path_type=Path)


def _conditions(
    ctx: click.Context, param: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    if bad := [condition for condition in given if "=" not in condition]:
        raise click.BadParameter(f"{bad[0]} has no =. Write it as year=2024.")
    return dict(condition.split("=", 1) for condition in given)


def _names(ctx: click.Context, param: click.Parameter, given: str | None) -> tuple[str, ...]:
    """Separated by commas, with quotes around a name that has one."""
    return tuple(filter(None, next(csv.reader([given or ""], skipinitialspace=True))))


@click.command()
@click.argument("before", type=_file)
@click.argument("after", type=_file)
@click.option(
    "--area", multiple=True, metavar="COLUMN", help="Names each area; repeat for several."
)
@click.option("--options", metavar="A,B,C", callback=_names, help="The columns that hold votes.")
@click.option("--ignore", multiple=True, metavar="COLUMN", help="A column to leave out.")
@click.option("--party", metavar="COLUMN", help="With a row per party, the column that names it.")
@click.option("--votes", metavar="COLUMN", help="The column of its votes, or their heading.")
@click.option(
    "--where", multiple=True, metavar="COLUMN=VALUE", callback=_conditions, help="Only these rows."
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--group", metavar="COLUMN", help="The column that names each area's district.")
@click.option("--electorate", metavar="COLUMN", help="The column from which to count non-voters.")
@click.option("--non-voter", default="DNV", metavar="COLUMN", help="The column of non-voters.")
@click.option("--among-voters", is_flag=True, help="Show the flows among those who voted twice.")
@click.option("--kind", help="over_time, same_day, runoff or groups; inferred if left out.")
@click.option(
    "--model",
    metavar="NAME",
    default="hierarchical",
    help="hierarchical (the default), baseline or latent.",
)
@click.option("--new-party", metavar="COLUMN", help="A party whose earlier support to infer.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The random seed.")
@format_option
def flows(
    before: Path,
    after: Path,
    sheet: str | None,
    kind: str | None,
    model: str,
    new_party: str | None,
    seed: int,
    output_format: str,
    **hinted: Any,
) -> None:
    """Estimate who switched between any two results, with no warehouse.

    Each file (CSV, workbook or Parquet) is a result as it was published: a row per area, or per
    area and party. What was read is printed first. If a file leaves a doubt, the error names the
    option that settles it.

    \b
    Example:
      hustings flows 2021.csv 2025.csv --group district --electorate registered
    """
    import warnings

    from hustings.cli._output import print_grid, print_rows, warn
    from hustings.flows import fit_flows
    from hustings.readers.results import file_table
    from hustings.reading.hints import Hints

    hints = Hints(**hinted)
    earlier, later = (file_table(path, hints, sheet) for path in (before, after))
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        fit = fit_flows(
            earlier,
            later,
            model,
            groups=hints.group,
            seed=seed,
            non_voter=hints.non_voter,
            new_party=new_party,
            kind=kind,
        )
    read = [line for reading in fit.reading for line in str(reading).splitlines()]
    for line in dict.fromkeys([*read, *fit.frame.notes]):
        warn(line)
    fit.require_sound()
    if fit.problem.non_voter is None and not hints.among_voters:
        warn("These flows are among voters only. Pass --electorate to count non-voters too.")
    for note in fit.assumptions:
        warn(note)
    if output_format != "table":
        matrix = fit.among_voters if hints.among_voters else fit.matrix
        print_rows(matrix.columns, matrix.itertuples(index=False), output_format)
    elif hints.among_voters:
        print_grid(fit.among_voters_title, fit.among_voters_percentages)
    else:
        print_grid(fit.title, fit.percentages)
