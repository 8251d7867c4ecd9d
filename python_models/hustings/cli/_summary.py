"""What a build prints when it ends."""

import textwrap
from pathlib import Path

import click
import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.cli._output import print_grid, print_rows, printable, warn
from hustings.core.labels import listed
from hustings.flows.summaries import percentage_grid
from hustings.warehouse import published
from hustings.warehouse.changes import find_changes


def print_summary(warehouse: Path, is_new: bool) -> None:
    changes = find_changes(warehouse) if is_new else None
    with published.connect(warehouse) as connection:
        tables = published.table_names(connection)
        simulated, interval = connection.execute(
            "select is_simulated, interval_width from build_info"
        ).fetchall()[0]
        label = "SIMULATED. " if simulated else ""
        sections = {
            "flow_matrix": _flows,
            "poll_average": _poll_average,
            "national_outlook": _outlook,
            "seat_totals": _seats,
        }
        for table, section in sections.items():
            if table in tables:
                section(connection, label, f"{interval:.0%} intervals")
        notes = published.notes(connection)
    _print_notes(notes, seen=(changes.old_notes if changes else []) if is_new else notes)
    if changes:
        click.echo(printable(label + changes.summary))


def _print_notes(notes: list[str], seen: list[str]) -> None:
    """A withheld fit is named every time, since its absence changes what the tables mean."""
    old = [note for note in notes if note in seen and not note.startswith(published.WITHHELD)]
    for note in notes:
        if note not in old or len(old) == 1:
            warn(f"Note: {note}")
    if len(old) > 1:
        warn(f"Note: {len(old)} notes are as before: hustings query 'from build_notes'")


def _flows(connection: DuckDBPyConnection, label: str, intervals: str) -> None:
    matrix = connection.execute(
        """
        select matrix.*, description, coalesce(council_names, '') as council_names,
            is_among_voters, estimated_turnouts, notional_wards, has_best_candidates_only
        from flow_matrix as matrix join comparisons using (from_date, to_date)
        join parties as origins on origin = origins.party
        join parties as destinations on destination = destinations.party
        where is_latest and is_lead_model order by origins.position, destinations.position
        """
    ).df()
    if matrix.empty:
        return
    first = matrix.iloc[0]
    title = (
        f"{label}Voter flows, {first.from_date:%Y-%m-%d} to {first.to_date:%Y-%m-%d}: "
        f"per cent of each row's voters\n{first.model.capitalize()} model, {intervals}"
        f"{', conditional on the model' if first.is_conditional else ''}.\n"
        + textwrap.fill(" ".join([first.description, *_remarks(first)]), 100)
    )
    shown, scarce = matrix[~matrix["hardly_stood"]], matrix[matrix["hardly_stood"]]
    print_grid(title, percentage_grid(shown))
    if shown["is_prior_dominated"].any():
        click.echo("* The data says little about this row: it is mostly the prior.")
    if len(scarce):
        names = ", ".join(scarce["origin"].unique())
        click.echo(printable(f"No row for {names}, which hardly stood in the earlier election."))
    click.echo()


def _poll_average(connection: DuckDBPyConnection, label: str, intervals: str) -> None:
    rows = connection.execute(
        """
        select country, date, party, format('{:.1f}', 100 * share)
        from poll_average as average
        where country in (select polled_country from national_polls) and date > all (
            select election_date from national_results where country = average.country
        )
        qualify rank() over (order by date desc, country) = 1 order by share desc
        """
    ).fetchall()
    if rows:
        countries, dates, parties, shares = zip(*rows, strict=True)
        click.echo(printable(f"{label}Poll average in {countries[0]} to {dates[0]}: per cent"))
        print_rows(parties, [shares])
        click.echo()


def _remarks(comparison: pd.Series) -> list[str]:
    councils, estimated, notional = (
        comparison.council_names,
        comparison.estimated_turnouts,
        comparison.notional_wards,
    )
    remarks = {
        f"Councils: {listed(councils.split('; '), most=8)}.": councils,
        "Among voters only, for lack of turnouts.": comparison.is_among_voters,
        f"Wards with an estimated turnout: {estimated:,}.": estimated,
        f"Wards whose earlier result is notional: {notional:,}.": notional,
        "One election has only each party's best candidate.": comparison.has_best_candidates_only,
    }
    return [remark for remark, holds in remarks.items() if holds]


def _outlook(connection: DuckDBPyConnection, label: str, intervals: str) -> None:
    rows = connection.execute(
        """
        select country, date, latest_poll, party,
            format('{:.0f} ({:.0f}-{:.0f})', 100 * share, 100 * share_lower, 100 * share_upper)
        from national_outlook where target = 'next_election' and latest_poll is not null
        order by latest_poll desc, country, share desc
        """
    ).fetchall()
    if rows:
        country, date, latest_poll = rows[0][:3]
        parties, shares = zip(*(row[3:] for row in rows if row[0] == country), strict=True)
        title = f"Forecast vote in {country} on {date}: per cent, {intervals}"
        click.echo(printable(f"{label}{title}; latest poll {latest_poll}"))
        print_rows(parties, [shares])
        click.echo()


def _seats(connection: DuckDBPyConnection, label: str, intervals: str) -> None:
    rows = connection.execute(
        """
        select scenario, party,
            format('{:.0f} ({:.0f}-{:.0f})', seats, seats_lower::double, seats_upper::double)
        from seat_totals
        where scenario in ('current_polls', 'last_result') and method = 'flows'
            and not is_carried_over
        qualify scenario = min(scenario) over ()
        order by seats desc
        """
    ).fetchall()
    if rows:
        scenarios, parties, seats = zip(*rows, strict=True)
        basis = scenarios[0].replace("_", " ")
        click.echo(f"{label}Seats on the {basis}: {intervals}{_latest_poll(connection)}")
        print_rows(parties, [seats])
        click.echo()


def _latest_poll(connection: DuckDBPyConnection) -> str:
    if "seat_scenarios" not in published.table_names(connection):
        return ""
    rows = connection.execute(
        "select latest_poll from seat_scenarios "
        "where scenario = 'current_polls' and latest_poll is not null"
    ).fetchall()
    return "".join(f"; latest poll {day}" for (day,) in rows)
