select
    votes.election_date,
    votes.ward_id,
    votes.party,
    votes.share
from {{ ref('ward_votes') }} as votes
inner join {{ ref('wards') }} as wards
    on votes.election_date = wards.election_date and votes.ward_id = wards.ward_id
where not wards.is_by_election
