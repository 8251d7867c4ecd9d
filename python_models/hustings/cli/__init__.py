"""The `hustings` command. Each subcommand is the function of the same name in its own module."""

import io
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from hustings.core.errors import InputError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a pipe such as `head` has had enough
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except Exception as error:
            from hustings.warehouse import published

            if not isinstance(error, published.UNREADABLE):
                raise
            raise click.ClickException(published.remedy("The warehouse", error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hustings")
def main() -> None:
    """Who switched to whom, what kinds of voter live where, and what happens next.

    \b
    Examples:
      hustings build                  build the simulated sample
      hustings download data          fetch the real UK results
      hustings build --data data      build from them
      hustings query "from flow_matrix"
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, CSV and JSON are UTF-8
