with latest as (
    select * from {{ ref('by_election_results') }}
    where seat_id is not null
    qualify election_date = max(election_date) over (partition by previous_date, seat_id)
),

earlier as (
    select results.* from {{ ref('seat_results') }} as results
    semi join latest
        on results.election_date = latest.previous_date and results.seat_id = latest.seat_id
    where not results.is_notional
)

-- One candidate wins a seat, so pooled others count as their best.
select
    coalesce(latest.previous_date, earlier.election_date) as previous_date,
    coalesce(latest.seat_id, earlier.seat_id) as seat_id,
    coalesce(latest.party, earlier.party) as party,
    earlier.best_candidate_votes as previous_votes,
    latest.best_candidate_votes as votes
from latest
full join earlier
    on
        latest.previous_date = earlier.election_date
        and latest.seat_id = earlier.seat_id
        and latest.party = earlier.party
