with elections as (
    select * from {{ ref('member_events') }}
    where basis != 'stated'
    qualify row_number() over (partition by seat_id order by since desc) = 1
),

-- An election overrules what was stated of an earlier day, but not what was stated without one.
changes as (
    select
        elections.seat_id,
        arg_max_null(stated.since, coalesce(stated.since, 'infinity'))
        filter (stated.party is not null) as since,
        arg_max(stated.member_name, (coalesce(stated.since, 'infinity'), stated.member_name))
            as member_name,
        arg_max(stated.party, (coalesce(stated.since, 'infinity'), stated.party)) as party,
        arg_max(stated.pooled_party, (coalesce(stated.since, 'infinity'), stated.party))
            as pooled_party
    from elections
    inner join {{ ref('member_events') }} as stated on elections.seat_id = stated.seat_id
    where stated.basis = 'stated' and coalesce(stated.since >= elections.since, true)
    group by elections.seat_id
)

select
    elections.seat_id,
    elections.seat_name,
    coalesce(changes.member_name, elections.member_name) as member_name,
    coalesce(changes.party, elections.party) as party,
    coalesce(changes.pooled_party, elections.pooled_party) as pooled_party,
    if(changes.party is null, elections.since, changes.since) as since,
    if(changes.party is null, elections.basis, 'stated') as basis,
    elections.since as elected_on,
    elections.party as elected_for
from elections
left join changes on elections.seat_id = changes.seat_id
order by elections.seat_id
