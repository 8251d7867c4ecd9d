with candidates as (
    select
        candidates.*,
        systems.is_added,
        systems.is_system_doubtful,
        coalesce(systems.seats, candidates.seats) as contest_seats
    from {{ ref('contest_candidates') }} as candidates
    left join {{ ref('contest_systems') }} as systems on candidates.contest_id = systems.contest_id
)

select
    contest_id,
    party,
    any_value(option) as option,
    any_value(party_kind) as party_kind,
    min(party_label) as party_label,
    count(*) as candidates,
    sum(votes) as votes,
    max(votes) as best_votes,
    -- A voter marks at most one candidate per seat, so candidates beyond the
    -- number of seats are rivals, not a slate.
    sum(votes) / if(
        any_value(is_added), 1, least(count(*), greatest(coalesce(any_value(contest_seats), 1), 1))
    ) as voters,
    any_value(is_added) as is_added,
    any_value(is_system_doubtful) as is_system_doubtful,
    -- Running mates can tie, and can share a printed name, but not both.
    count(*) > count(distinct row(lower(candidate), votes))
    and (count(candidate) = count(*) or count(*) > coalesce(any_value(contest_seats), 1))
        as has_duplicate
from candidates
group by contest_id, party
