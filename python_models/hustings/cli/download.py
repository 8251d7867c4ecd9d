"""`hustings download`"""

import sys
from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--refresh", is_flag=True, help="Fetch again the files that publishers update.")
def download(folder: Path, refresh: bool) -> None:
    """Fetch the real UK results, census and polls into a data folder.

    A second run fetches only what is missing. No run overwrites a file that you have edited.

    \b
    Example:
      hustings download data && hustings build --data data
    """
    from hustings.cli._output import warn
    from hustings.core.errors import InputError
    from hustings.readers import catalogue
    from hustings.readers.download import fetch

    failed = []
    for file in catalogue.public_files():
        try:
            outcome = fetch(file, folder, show_progress=sys.stderr.isatty(), refresh=refresh)
        except InputError as error:
            failed.append(file.file)
            warn(f"{file.file}: failed: {error}")
        else:
            click.echo(f"{file.file}: {outcome}\n  {file.publisher}. Licence: {file.licence}")
    if failed:
        raise InputError(f"Not fetched: {', '.join(failed)}. Run this again to try only those.")
