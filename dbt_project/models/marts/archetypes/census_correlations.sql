with correlations as (
    select
        coalesce(swings.nation, 'all') as nation,
        census.variable,
        swings.party,
        count(*) as seats,
        corr(census.value, swings.share) as with_vote,
        corr(census.value, swings.swing) as with_swing
    from {{ ref('archetype_inputs') }} as census
    inner join {{ ref('seat_swings') }} as swings on census.seat_id = swings.seat_id
    group by census.variable, swings.party, rollup (swings.nation)
)

select
    nation,
    variable,
    party,
    seats,
    with_vote as vote_correlation,
    case when isfinite(with_swing) then with_swing end as swing_correlation
from correlations
-- There is none where the variable is constant, or the party stood nowhere.
where isfinite(with_vote)
order by nation, variable, party
