with electorates as (
    select
        election_date,
        seat_id,
        max(electorate) as electorate
    from {{ ref('seat_results') }}
    group by election_date, seat_id
),

votes as (
    select
        previous_date as from_date,
        election_date as to_date,
        seat_id,
        nation,
        region,
        party as option,
        previous_votes as from_voters,
        votes as to_voters
    from {{ ref('seat_pairs') }}
),

seats as (
    select
        votes.from_date,
        votes.to_date,
        votes.seat_id,
        any_value(votes.nation) as nation,
        any_value(votes.region) as region,
        any_value(earlier.electorate) - sum(votes.from_voters) as from_voters,
        any_value(later.electorate) - sum(votes.to_voters) as to_voters
    from votes
    inner join electorates as earlier
        on votes.from_date = earlier.election_date and votes.seat_id = earlier.seat_id
    inner join electorates as later
        on votes.to_date = later.election_date and votes.seat_id = later.seat_id
    group by votes.from_date, votes.to_date, votes.seat_id
),

non_voters as (
    select
        seats.*,
        parties.party as option
    from seats
    cross join {{ ref('parties') }} as parties
    where parties.kind = 'non_voter'
    qualify bool_and(coalesce(seats.from_voters >= 0 and seats.to_voters >= 0, false))
        over (partition by seats.from_date, seats.to_date)
)

select
    *,
    false as is_non_voter
from votes
union all by name
select
    *,
    true as is_non_voter
from non_voters
