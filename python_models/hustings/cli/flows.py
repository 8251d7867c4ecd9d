"""`hustings flows`"""

from pathlib import Path

import click

from hustings.cli._options import format_option

_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("before", type=_file)
@click.argument("after", type=_file)
@click.option(
    "--model",
    metavar="NAME",
    default="hierarchical",
    help="hierarchical (the default), baseline or latent.",
)
@click.option("--group", metavar="COLUMN", help="The column that names each area's district.")
@click.option("--electorate", metavar="COLUMN", help="The column from which to count non-voters.")
@click.option("--non-voter", default="DNV", metavar="COLUMN", help="The column of non-voters.")
@click.option("--new-party", metavar="COLUMN", help="A party whose earlier support to infer.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The random seed.")
@format_option
def flows(
    before: Path,
    after: Path,
    model: str,
    group: str | None,
    electorate: str | None,
    non_voter: str,
    new_party: str | None,
    seed: int,
    output_format: str,
) -> None:
    """Estimate who switched between any two results, with no warehouse.

    Each file (CSV, xlsx or Parquet) has a row per area: its name, then a column per option.
    Leave a cell blank where a party did not stand.

    \b
    Example:
      hustings flows 2021.csv 2025.csv --group district --electorate registered
    """
    import warnings

    from hustings.cli._flow_files import read_pair
    from hustings.cli._output import print_grid, print_rows, warn
    from hustings.core.errors import InputError
    from hustings.flows import fit_flows

    pair = read_pair(before, after, group, electorate, non_voter)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        fit = fit_flows(
            pair.before, pair.after, model, pair.groups, seed, None, non_voter, new_party
        )
    for note in pair.notes + fit.frame.notes:
        warn(note)
    if not fit.diagnostics["passed"].all():
        raise InputError(f"The fit is withheld: {fit.diagnostics['reason'].item()}.")
    if fit.problem.non_voter is None:
        warn("These flows are among voters only. Pass --electorate to count non-voters too.")
    for note in fit.assumptions:
        warn(note)
    if output_format == "table":
        print_grid(fit.title, fit.percentages)
    else:
        print_rows(fit.matrix.columns, fit.matrix.itertuples(index=False), output_format)
