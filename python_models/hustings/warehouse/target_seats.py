"""The seats that a party does not hold, from the most winnable."""

import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError
from hustings.seats.what_if import WhatIf
from hustings.warehouse.races import RACES, chosen_scenario, lacking

ORDERS = {"swing": "swing_needed, margin desc", "chance": "win_probability desc, margin desc"}
_BEST_WARDS = 3
_GENERAL = """
    select seat_id, election_date, party, votes, best_candidate_votes from seat_baseline
"""
# A by-election that a party held is often hardly contested, so only a gain replaces the result.
_WITH_BY_ELECTIONS = f"""
    with results as (
        {_GENERAL}
        union all
        select seat_id, election_date, party, votes, best_candidate_votes from by_election_results
        where previous_date in (select election_date from seat_baseline)
    ),
    winners as (
        select seat_id, election_date, arg_max(party, best_candidate_votes) as winner
        from results group by seat_id, election_date
        qualify winner is distinct from lag(winner)
            over (partition by seat_id order by election_date)
    )
    from results semi join winners using (seat_id, election_date)
    qualify election_date = max(election_date) over (partition by seat_id)
"""
_WARDS = f"""
    select seat_id, string_agg(label, '; ' order by share desc, label) as best_wards
    from (
        select seat_id, share, format('{{}} {{:.0f}}%', ward_name, 100 * share) as label
        from ward_estimates join current_wards using (ward_id) where party = $party
        qualify row_number() over (partition by seat_id order by share desc, ward_id)
            <= {_BEST_WARDS}
    )
    group by seat_id
"""
_NO_WARDS = "select null::varchar as seat_id, null::varchar as best_wards"


def target_seats(
    connection: DuckDBPyConnection, party: str, scenario: str | None, top: int | None, by: str
) -> pd.DataFrame:
    """The notes are in `attrs`."""
    if by not in ORDERS:
        raise InputError(f"by is {by!r}. Use one of: {', '.join(ORDERS)}.")
    if top is not None and top < 1:
        raise InputError(f"top is {top}. Give a whole number from one up.")
    scenario, description = chosen_scenario(connection, scenario)
    names = connection.execute(
        """
        select distinct party, coalesce(name, party), position
        from seat_totals left join parties using (party)
        where scenario = ? and not is_carried_over order by position, party
        """,
        [scenario],
    ).fetchall()
    code = WhatIf({code: name for code, name, _ in names}).party(party)
    table = connection.execute(
        f"""
        with races as (from ({RACES}) where scenario = $scenario),
        last as (
            select seat_id, any_value(election_date) as swing_from,
                coalesce(max(best_candidate_votes) filter (party = $party), 0) as own,
                own / sum(votes) as last_share,
                (max(best_candidate_votes) - own) / sum(votes) / 2 as swing_needed
            from ({_GENERAL if lacking(connection, "by_election_results") else _WITH_BY_ELECTIONS})
            group by seat_id
        )
        select row_number() over (order by {ORDERS[by]}, seat_id) as rank, seat_id, seat_name,
            region, member_party as held_by, swing_from, last_share, swing_needed, share, margin,
            win_probability, best_wards
        from races join last using (seat_id)
        left join ({_NO_WARDS if lacking(connection, "ward_estimates") else _WARDS}) using (seat_id)
        where party = $party and not is_carried_over and party != if(
            member_party in (select party from races where not is_carried_over), member_party, 'Oth'
        )
        order by rank limit $top
        """,
        {"scenario": scenario, "party": code, "top": top},
    ).df()
    table.attrs["notes"] = [
        f"Seats that {code} does not hold, by {by}. The scenario is {scenario}. {description}",
        *lacking(connection, "by_election_results", "ward_estimates"),
    ]
    return table
