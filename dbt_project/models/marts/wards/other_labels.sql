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
)

select
    election_date,
    label,
    is_mapped,
    wards,
    voters,
    voters / sum(voters) over (partition by election_date) as vote_share
from by_party
qualify option = 'Oth'
order by election_date desc, voters desc, label asc
