with wards as (
    select
        pairs.from_date,
        pairs.to_date,
        pairs.ward_id,
        bool_or(pairs.from_stood) filter (pairs.option = {{ sql_text(var('new_party')) }})
            as stood_before,
        max(pairs.to_share) filter (pairs.option = {{ sql_text(var('new_party')) }}) as new_share,
        max(pairs.from_share - pairs.to_share) filter (parties.kind = 'non_voter') as turnout_change
    from {{ ref('ward_pairs') }} as pairs
    inner join {{ ref('parties') }} as parties on pairs.option = parties.party
    group by all
),

ranked as (
    select
        *,
        ntile(4) over (partition by from_date, to_date order by new_share, ward_id) as quartile
    from wards
    where new_share > 0 and turnout_change is not null
)

select
    from_date,
    to_date,
    {{ sql_text(var('new_party')) }} as party,
    stood_before,
    quartile,
    count(*) as wards,
    avg(turnout_change) as turnout_change
from ranked
group by all
order by all
