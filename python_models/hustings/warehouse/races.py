"""A published scenario's race in each seat, which briefings, targets and the report share."""

from collections.abc import Iterable, Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.core.phrases import chance, percent, points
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
        where method = 'flows'
    )
    window seat as (
        partition by scenario, seat_id order by best desc
        rows between unbounded preceding and unbounded following
    )
"""
# A row for each scenario and seat. A member whose party has no line of its own leads the others.
VERDICTS = f"""
    select scenario, seat_id, any_value(seat_name) as seat_name,
        any_value(member_party) as holder, bool_or(is_carried_over) as is_carried_over,
        if(bool_or(party = member_party), holder, 'Oth') as holders_line,
        unnest(arg_max(
            {{'party': party, 'share': share, 'share_lower': share_lower,
                'share_upper': share_upper, 'win_probability': win_probability}},
            (win_probability, margin)
        )),
        arg_max(party, margin) as first, arg_max(party, margin, 2)[2] as second,
        max(margin) as lead, count(*) > 1 as is_contested
    from ({RACES}) group by scenario, seat_id
"""
_UNLISTED = {"Ind": "Independent", "Spk": "Speaker"}  # members' parties that `parties` pools


def party_names(listed_parties: Iterable[tuple[str, str]]) -> dict[str, str]:
    return _UNLISTED | dict(listed_parties)


def verdict(race: Any, names: Mapping[str, str]) -> list[str]:
    """A row of `VERDICTS` in sentences."""
    if race.is_carried_over:
        return ["It is not projected: it keeps its member."]
    holder = names.get(race.holder, race.holder)
    favourite, first, second = (
        holder if party == race.holders_line else names.get(party, party)
        for party in (race.party, race.first, race.second)
    )
    outcome = "hold it" if race.party == race.holders_line else f"take it from {holder}"
    likeliest = (
        f"Likeliest to {outcome}: {favourite}, with a chance of {chance(race.win_probability)} and "
        f"{percent(race.share)} of the vote ({percent(race.share_lower)} to "
        f"{percent(race.share_upper)})."
    )
    if not race.is_contested:
        return [likeliest]
    return [likeliest, f"Projected margin: {points(race.lead)}, {first} over {second}."]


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
    present = published.table_names(connection)
    missing = [name for name in tables if name not in present]
    note = f"The warehouse was built without {listed(missing, len(tables))}. {published.REBUILD}"
    return [note] if missing else []
