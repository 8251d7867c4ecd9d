with wards as (
    select * from {{ ref('wards') }}
    where problem is null
),

-- Parties are pooled only now, after each one's slate has been divided.
pooled as (
    select
        contest_id,
        option,
        sum(voters) / sum(sum(voters)) over (partition by contest_id) as vote_share
    from {{ ref('contest_parties') }}
    group by contest_id, option
)

select
    wards.election_date,
    wards.ward_id,
    wards.ward_name,
    wards.council,
    options.party as option,
    if(
        options.kind = 'non_voter',
        1 - wards.turnout,
        coalesce(pooled.vote_share, 0) * wards.turnout
    ) as share,
    options.kind = 'non_voter' or pooled.option is not null as stood,
    wards.electorate,
    wards.is_electorate_derived
from wards
cross join {{ ref('parties') }} as options
left join pooled on wards.contest_id = pooled.contest_id and options.party = pooled.option
where options.kind != 'regional'
