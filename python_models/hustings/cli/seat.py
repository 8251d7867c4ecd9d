"""`hustings seat`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hustings.cli._options import format_option, scenario_option, warehouse_option
from hustings.cli._output import in_points, print_frame, print_json, printable, warn

if TYPE_CHECKING:
    from hustings.warehouse.briefing import Briefing

_TITLES = {
    "history": "Past results (%)",
    "people": "What sets its people apart (%), and its rank among seats",
    "wards": "Its wards, if they voted today (estimated %)",
    "projection": "Projection (%)",
    "reasons": "Why: points of change since the general election",
}


@click.command()
@click.argument("name", nargs=-1, required=True)
@scenario_option
@warehouse_option
@format_option
def seat(name: tuple[str, ...], scenario: str | None, warehouse: Path, output_format: str) -> None:
    """Brief on one seat: its history, member, people, wards and projection, and why.

    \b
    Examples:
      hustings seat St Ives
      hustings seat "Holborn & St Pancras" --scenario next_election --format json
    """
    import pandas as pd

    from hustings.cli._simulated import warn_if_simulated
    from hustings.warehouse.briefing import brief
    from hustings.warehouse.published import connect

    with connect(warehouse) as connection:
        warn_if_simulated(connection)
        briefing = brief(connection, " ".join(name), scenario)
    for note in briefing.notes:
        warn(note)
    about = {key: getattr(briefing, key) for key in ("seat_id", "seat_name", "scenario")}
    if output_format == "json":
        print_json({**about, "summary": briefing.summary, **briefing.tables})
    elif output_format == "csv":
        tables = {"summary": pd.DataFrame({"text": briefing.summary}), **briefing.tables}
        stacked = pd.concat(
            {name: x.convert_dtypes() for name, x in tables.items()}, names=["section"]
        )
        print_frame(stacked.reset_index(level=0).assign(**about), "csv")
    else:
        _print_page(briefing)


def _print_page(briefing: "Briefing") -> None:
    click.echo(printable("\n".join(briefing.summary)))
    shown = {"history": _by_election, "reasons": _by_party}
    for section, title in _TITLES.items():
        if (table := briefing.tables.get(section)) is not None:
            click.echo(f"\n{title}")
            print_frame(in_points(shown[section](table) if section in shown else table))


def _by_election(history: Any) -> Any:
    keys = ["election_date", "election"]
    winners = history.groupby(keys, sort=False).agg(
        winner=("best_candidate_party", "first"), won_with=("best_candidate_share", "first")
    )
    shares = history.pivot_table("share", keys, "party", sort=False)
    order = shares.iloc[-1].sort_values(ascending=False).index
    return winners.join(shares[order]).reset_index()


def _by_party(reasons: Any) -> Any:
    parts = reasons.pivot_table("change", "party", "reason", sort=False)
    return (
        parts.assign(change=parts.sum(axis=1)).sort_values("change", ascending=False).reset_index()
    )
