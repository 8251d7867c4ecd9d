-- Parties are pooled only now, after each one's slate has been divided.
select
    wards.election_date,
    wards.ward_id,
    parties.option as party,
    sum(parties.voters) as voters,
    sum(parties.voters) / any_value(wards.voters) as share
from {{ ref('wards') }} as wards
inner join {{ ref('contest_parties') }} as parties on wards.contest_id = parties.contest_id
where coalesce(wards.problem, 'no turnout') = 'no turnout'
group by wards.election_date, wards.ward_id, parties.option
