select
    file,
    cast(coalesce(year, file_year) as integer) as file_year,
    cast(election_date as date) as election_date,
    cast(boundaries as integer) as boundaries,
    false as is_notional,
    false as is_by_election,
    seat_code,
    seat_name,
    nation,
    region,
    first_name,
    candidate,
    coalesce(party_label, 'Independent') as party_label,
    cast(votes as bigint) as votes,
    cast(electorate as bigint) as electorate,
    case when is_sitting then cast(cast(member_id as bigint) as varchar) end as sitting_member_id
from {{ source('general', 'seat_candidates') }}
union all by name
select
    file,
    file_year,
    true as is_notional,
    false as is_by_election,
    seat_code,
    seat_name,
    nation,
    region,
    -- Independents are numbered, and from the third they have no label.
    case when party_code like 'IND_V' then 'Ind' else party_label end as party_label,
    cast(votes as bigint) as votes,
    cast(electorate as bigint) as electorate,
    cast(valid_votes as bigint) as valid_votes
from {{ source('general', 'notional_results') }}
union all by name
select
    file,
    cast(election_date as date) as election_date,
    false as is_notional,
    true as is_by_election,
    seat_code,
    seat_name,
    first_name,
    candidate,
    coalesce(party_label, 'Independent') as party_label,
    cast(votes as bigint) as votes,
    cast(electorate as bigint) as electorate
from {{ source('by_elections', 'by_election_candidates') }}
