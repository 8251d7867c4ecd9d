with by_label as (
    select
        *,
        count(*) filter (party != 'Oth')
            over (partition by election_date, boundaries, seat_code, party_label) as running_mates
    from {{ ref('candidacies') }}
),

contests as (
    select
        election_date,
        boundaries,
        is_notional,
        seat_code,
        min(seat_name) as seat_name,
        string_agg(distinct file, ' and ' order by file) as files,
        count(distinct file) as file_count,
        max(running_mates) as most_of_one_party,
        min(votes) as fewest_votes,
        cast(sum(votes) as bigint) as votes_cast,
        max(valid_votes) as valid_votes,
        max(electorate) as electorate
    from by_label
    group by election_date, boundaries, is_notional, seat_code
)

select
    *,
    votes_cast - valid_votes as votes_unaccounted,
    votes_cast / electorate as turnout,
    bool_or(not is_notional) over (partition by boundaries, seat_code)
    or bool_and(is_notional) over (partition by boundaries) as is_known_seat
from contests
