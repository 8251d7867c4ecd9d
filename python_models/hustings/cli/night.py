"""`hustings night`"""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hustings.cli._options import election_option, format_option, warehouse_option
from hustings.cli._output import in_points, print_frame, print_json, printable, warn
from hustings.core.errors import InputError
from hustings.warehouse.paths import version_of

if TYPE_CHECKING:
    from hustings.warehouse.night import Night

_GLANCE = 0.3  # seconds between looks at a watched file, which is read once it has stood still


@click.command()
@click.argument("declared", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--watch", is_flag=True, help="Follow the file, until Ctrl-C.")
@click.option(
    "--replay",
    type=int,
    metavar="YEAR",
    help="Start from the eve of a past election. With no file, play its own results.",
)
@election_option
@click.option("--by-area", is_flag=True, help="Print every seat or ward instead of the totals.")
@warehouse_option
@format_option
def night(
    declared: Path | None,
    watch: bool,
    replay: int | None,
    election: str | None,
    by_area: bool,
    warehouse: Path,
    output_format: str,
) -> None:
    """The likely outcome from the results so far, with 80% intervals.

    DECLARED has a column seat (or council and ward) and a column for each party; or a row for
    each candidate, with party and votes; or is Democracy Club's export.

    \b
    Examples:
      hustings night declared.csv --watch
      hustings night --replay 2019
      hustings night --replay 2025 --election local
    """
    from hustings.warehouse.opened import Warehouse
    from hustings.warehouse.published import SIMULATED

    if declared is None and (replay is None or watch or by_area):
        raise InputError("Give the file of results so far; or, alone, --replay YEAR.")
    opened = Warehouse(warehouse)
    if opened.is_simulated:
        warn(SIMULATED)
    if declared is None:
        _print_replay(opened.replay(replay or 0, election), output_format)
    elif not watch:
        _print_night(opened.night(declared, election, replay), by_area, output_format)
    else:
        shown = 0
        with suppress(KeyboardInterrupt):
            for _ in _changes(declared):
                try:
                    state = opened.night(declared, election, replay)
                except (InputError, OSError) as error:
                    warn(f"{error} Waiting for the file to change.")
                    continue
                if shown and not state.declared:
                    warn(f"{declared.name} now has no results. Waiting for it to change.")
                    continue
                warn(time.strftime("\nAt %H:%M:%S"))
                _print_night(state, by_area, output_format)
                shown = state.declared
                sys.stdout.flush()


def _changes(path: Path) -> Iterator[None]:
    """Whenever the file has changed, and has then stood still."""
    seen: str | None = None
    latest: str | None = None
    while True:
        before, latest = latest, version_of(path)
        if latest == before != seen:
            seen = latest
            yield
        time.sleep(_GLANCE)


def _print_night(night: "Night", by_area: bool, output_format: str) -> None:
    for note in night.notes:
        warn(note)
    if output_format == "json":
        print_json({name: x for name, x in vars(night).items() if by_area or name != "by_area"})
    elif output_format == "csv":
        warn(night.title)
        print_frame(night.by_area if by_area else night.totals, "csv")
    else:
        click.echo(printable(night.title))
        totals = _narrowed(night.totals.dropna(subset="vote_share"))
        print_frame(in_points(night.by_area) if by_area else totals)
        if len(night.closest) and not by_area:
            click.echo("\nThe closest still to come")
            closest = in_points(night.closest.drop(columns="area_id"))
            print_frame(
                closest.set_axis(["area", "holder", "favourite", "%", "rival", "its %"], axis=1)
            )
    sys.stdout.flush()  # so that the queries come last, where they are seen
    for row, area, problem, is_counted in night.queries.itertuples(index=False):
        warn(f"Row {row}, {area}, is {'counted' if is_counted else 'NOT counted'}. {problem}")


def _print_replay(table: Any, output_format: str) -> None:
    for note in table.attrs["notes"]:
        warn(note)
    if output_format == "table":
        final = {
            "final vote %": (100 * table["final_vote_share"]).round(1),
            "final seats": table["final_seats"],
        }
        shown = _narrowed(table).drop(columns=["before", "gains", "losses"]).assign(**final)
        table = table[["declared"]].join(shown)[table["seats_upper"] + table["final_seats"] > 0]
    print_frame(table, output_format)


def _narrowed(totals: Any) -> Any:
    """For a terminal."""
    from hustings.core.phrases import chance

    def between(lower: Any, upper: Any) -> Any:
        return lower.astype("str") + " to " + upper.astype("str")

    points = in_points(totals.filter(like="vote_"))
    columns = {
        "vote %": points["vote_share"],
        "80% of vote": between(points["vote_lower"], points["vote_upper"]),
        "before": totals["previous_seats"],
        **totals[["won", "gains", "losses"]],
        "seats": totals["seats"].round().astype(int),
        "80% of seats": between(totals["seats_lower"], totals["seats_upper"]),
        "majority": totals["majority_probability"].map(chance, na_action="ignore"),
    }
    return totals[["party"]].assign(**columns).dropna(axis="columns", how="all")
