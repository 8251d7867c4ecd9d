"""All that a warehouse knows of one seat."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.phrases import day, points
from hustings.reading.names import Names
from hustings.warehouse import published
from hustings.warehouse.races import RACES, VERDICTS, chosen_scenario, lacking, party_names, verdict

_GENERAL_HISTORY = """
    select election_date, party, votes, share, best_candidate_party, best_candidate_votes, case
        when seat_id != $seat then 'old boundaries' when is_notional then 'notional' else 'general'
    end as election
    from seat_results
    where seat_id = $seat or seat_id in (
        select old.seat_id from seats as old join seats as own using (seat_name, nation)
        where own.seat_id = $seat and old.boundaries < own.boundaries
    )
"""
_BY_ELECTIONS = """
    union all
    select election_date, party, votes, share, best_candidate_party, best_candidate_votes,
        'by-election'
    from by_election_results where seat_id = $seat
"""
_HISTORY = """
    select election_date, election, party, votes, share, best_candidate_party,
        share * best_candidate_votes / votes as best_candidate_share
    from ({}) order by election_date, election desc, best_candidate_votes desc
"""
WARDS = """
    select seat_id, ward_name, council, last_voted, arg_max(party, share) as leader,
        max(share) as share, arg_max(win_probability, share) as win_probability,
        arg_max(party, share, 2)[2] as second, max(share, 2)[2] as second_share
    from current_wards join ward_estimates using (ward_id)
    group by seat_id, ward_id, ward_name, council, last_voted order by council, ward_name, ward_id
"""
# Each section but the history: the table that it needs, and its query.
_SECTIONS = {
    "member": (
        "seat_members",
        "select member_name, party, since, basis, elected_on, elected_for from seat_members "
        "where seat_id = $seat",
    ),
    "people": (
        "seat_census",
        """
        select variable, value, average, rank, seats from (
            select *, avg(value) over all_seats as average, stddev(value) over all_seats as spread,
                count(*) over all_seats as seats,
                rank() over (all_seats order by value desc) as rank
            from seat_census window all_seats as (partition by boundaries, variable)
        )
        -- What sets it apart, leaving aside differences too small to decide an election.
        where seat_id = $seat
        order by abs(value - average) < 0.02, abs(value - average) / spread desc, variable limit 6
        """,
    ),
    "wards": ("ward_estimates", f"select * exclude (seat_id) from ({WARDS}) where seat_id = $seat"),
    "projection": (
        "seat_projections",
        f"""
        select party, previous_share, share, share_lower, share_upper, win_probability, margin
        from ({RACES}) where scenario = $scenario and seat_id = $seat and not is_carried_over
        order by margin desc, party
        """,
    ),
    "reasons": (
        "seat_reasons",
        "select party, reason, change from seat_reasons "
        "where scenario = $scenario and seat_id = $seat order by rowid",
    ),
}
_LEAST_REASON = 0.005  # less is not worth a reader's time


@dataclass(frozen=True, eq=False, repr=False)
class Briefing:
    """`tables` has whichever are known of history, member, people, wards, projection, reasons."""

    seat_id: str
    seat_name: str
    scenario: str
    summary: tuple[str, ...]
    tables: Mapping[str, pd.DataFrame]
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        tables = (
            f"\n{name}\n{table.to_string(index=False)}" for name, table in self.tables.items()
        )
        return "\n".join([*self.summary, *tables, *self.notes])


def brief(connection: DuckDBPyConnection, name: str, scenario: str | None = None) -> Briefing:
    scenario, description = chosen_scenario(connection, scenario)
    seats = connection.sql("select distinct on (seat_id) * from seat_baseline").df()
    seats = seats.set_index("seat_id")
    seat_id = str(Names(seats["seat_name"].to_dict()).find(name))
    present = published.table_names(connection)
    history = _GENERAL_HISTORY + (_BY_ELECTIONS if "by_election_results" in present else "")
    queries = {"history": _HISTORY.format(history)} | {
        section: query for section, (table, query) in _SECTIONS.items() if table in present
    }
    tables, values = {}, {"seat": seat_id, "scenario": scenario}
    for section, query in queries.items():
        used = {key: value for key, value in values.items() if f"${key}" in query}
        if len(table := connection.execute(query, used).df()):
            tables[section] = table
    names = party_names(connection.sql("select party, name from parties").fetchall())
    query = f"from ({VERDICTS}) where scenario = $scenario and seat_id = $seat"
    [race] = connection.execute(query, values).df().itertuples()
    summary = tuple(_sentences(seats.at[seat_id, "region"], race, tables, description, names))
    notes = lacking(connection, "by_election_results", *(table for table, _ in _SECTIONS.values()))
    return Briefing(seat_id, seats.at[seat_id, "seat_name"], scenario, summary, tables, (*notes,))


def _sentences(
    region: str,
    race: Any,
    tables: Mapping[str, pd.DataFrame],
    description: str,
    names: Mapping[str, str],
) -> Iterator[str]:
    yield f"{race.seat_name}{'' if region == 'Unstated' else f' ({region})'}."
    if "member" in tables:
        yield member_sentence(tables["member"].iloc[0], names)
    if not race.is_carried_over:
        yield f"Scenario: {description}"
    yield from verdict(race, names)
    if "reasons" in tables:
        names = {**names, race.holders_line: names.get(race.holder, race.holder)}
        leaders = tables["projection"]["party"][:2]
        yield from (_why(tables["reasons"], party, names) for party in leaders)


def member_sentence(member: Any, names: Mapping[str, str]) -> str:
    party, elected_for = (names.get(code, code) for code in (member.party, member.elected_for))
    who = member.member_name if pd.notna(member.member_name) else "Its member"
    election = "a by-election" if member.basis == "by_election" else "the general election"
    if member.basis != "stated":
        return f"{who} ({party}) won it at {election} on {day(member.since)}."
    since = f" since {day(member.since)}" if pd.notna(member.since) else ""
    return f"{who} ({party}{since}) was elected for {elected_for} on {day(member.elected_on)}."


def _why(reasons: pd.DataFrame, party: str, names: Mapping[str, str]) -> str:
    parts = reasons[reasons["party"] == party].set_index("reason")["change"]
    told = parts[parts.abs() >= _LEAST_REASON].sort_values(key=abs, ascending=False)
    because = ", ".join(f"{x.replace('_', ' ')} {100 * change:+.1f}" for x, change in told.items())
    return (
        f"{names.get(party, party)}: {'up' if parts.sum() > 0 else 'down'} "
        f"{points(abs(parts.sum()))} on the general election{f' ({because})' if because else ''}."
    )
