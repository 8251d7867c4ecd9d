with shares as (
    {{ voter_groups(ref('seat_census'), 'seat_id') }}
),

seats as (
    select distinct
        seat_id,
        boundaries
    from {{ ref('seat_census') }}
)

select
    shares.seat_id,
    seats.boundaries,
    shares.voter_group,
    shares.share
from shares
inner join seats on shares.seat_id = seats.seat_id
order by seats.boundaries, shares.seat_id, shares.voter_group
