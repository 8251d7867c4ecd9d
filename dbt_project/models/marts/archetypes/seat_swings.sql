with results as (
    select
        *,
        dense_rank() over (order by election_date desc) as recency
    from {{ ref('seat_results') }}
    where seat_id in (select inputs.seat_id from {{ ref('archetype_inputs') }} as inputs)
),

contests as (
    select
        seat_id,
        nation,
        max(election_date) as election_date,
        bool_or(recency = 2) as has_previous
    from results
    group by seat_id, nation
    having min(recency) = 1
),

parties as (
    select distinct party from results
    where recency <= 2
),

-- A party that did not stand had no votes, so every seat gets a row for every party.
swings as (
    select
        contests.election_date,
        contests.seat_id,
        contests.nation,
        parties.party,
        coalesce(max(results.share) filter (results.recency = 1), 0) as latest_share,
        coalesce(max(results.share) filter (results.recency = 2), 0) as previous_share,
        case when contests.has_previous then latest_share - previous_share end as swing
    from contests
    cross join parties
    left join results on contests.seat_id = results.seat_id and parties.party = results.party
    group by
        contests.election_date, contests.seat_id, contests.nation,
        contests.has_previous, parties.party
)

select
    election_date,
    seat_id,
    nation,
    party,
    latest_share as share,
    swing,
    round(swing - avg(swing) over (partition by nation, party), 12) as departure
from swings
order by seat_id, party
