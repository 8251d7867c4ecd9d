select
    wards.election_date,
    wards.ward_id,
    wards.ward_name,
    wards.council,
    options.party as option,
    if(options.kind = 'non_voter', 1 - wards.turnout, coalesce(votes.share, 0) * wards.turnout)
        as share,
    options.kind = 'non_voter' or votes.party is not null as stood,
    wards.electorate,
    wards.is_electorate_derived,
    wards.is_turnout_estimated
from {{ ref('wards') }} as wards
cross join {{ ref('parties') }} as options
left join {{ ref('ward_votes') }} as votes
    on
        wards.election_date = votes.election_date
        and wards.ward_id = votes.ward_id
        and options.party = votes.party
where wards.problem is null and (options.kind != 'regional' or votes.party is not null)
