with by_party as (
    select
        wards.election_date,
        any_value(parties.option) as option,
        any_value(parties.party_kind) != 'unknown' as is_mapped,
        min(parties.party_label) as label,
        count(*) as wards,
        sum(parties.voters) as voters
    from {{ ref('wards') }} as wards
    inner join {{ ref('contest_parties') }} as parties on wards.contest_id = parties.contest_id
    where parties.voters > 0
    group by wards.election_date, parties.party
),

-- Two parties may share a label, if a file tells them apart by id.
by_label as (
    select
        election_date,
        option,
        label,
        bool_and(is_mapped) as is_mapped,
        cast(sum(wards) as bigint) as wards,
        sum(voters) as voters
    from by_party
    group by election_date, option, label
)

select
    election_date,
    label,
    is_mapped,
    wards,
    voters,
    voters / sum(voters) over (partition by election_date) as vote_share
from by_label
qualify option = 'Oth'
order by election_date desc, voters desc, label asc
