"""A published scenario's race in each seat, which a briefing and a list of targets share."""

from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.parties import party_key
from hustings.warehouse import published

NO_SEATS = (
    "The warehouse has no seats to project. Build it in full, with a general election's "
    "candidates in general/."
)
# A margin is over the best other candidate, so a pool of several counts only as its largest.
RACES = """
    select * exclude (best), best - case
            when best < max(best) over seat then max(best) over seat
            else nth_value(best, 2) over seat
        end as margin
    from (
        select projected.*, share * coalesce(best_candidate_votes / votes, 1) as best
        from seat_projections as projected left join seat_baseline using (seat_id, party)
        where scenario = $scenario and method = 'flows'
    )
    window seat as (
        partition by seat_id order by best desc
        rows between unbounded preceding and unbounded following
    )
"""


def chosen_scenario(connection: DuckDBPyConnection, typed: str | None) -> tuple[str, str]:
    """Its name and description. By default the polls, or the nearest thing to them."""
    published.require_tables(connection, ["seat_scenarios", "seat_projections"])
    scenarios = connection.execute("""
        select scenario, description from seat_scenarios
        order by scenario != 'current_polls', scenario != 'last_result', scenario
    """).fetchall()
    if not scenarios:
        raise InputError(NO_SEATS)
    for name, description in scenarios:
        if typed is None or party_key(typed) == party_key(name):
            return name, description
    names = listed([name for name, _ in scenarios], len(scenarios))
    raise InputError(f"There is no scenario {typed!r}. Use one of: {names}.")


def lacking(connection: DuckDBPyConnection, *tables: str) -> list[str]:
    """A note, if the warehouse is from before some of these tables."""
    missing = [name for name in tables if name not in published.table_names(connection)]
    note = f"The warehouse was built without {listed(missing, len(tables))}. {published.REBUILD}"
    return [note] if missing else []
