select
    file,
    file_row,
    cast(election_date as date) as poll_date,
    cast(coalesce(year, file_year) as integer) as election_year,
    council,
    ward as ward_name,
    upper(ward_code) as ward_code,
    candidate,
    party as party_label,
    votes,
    seats,
    turnout,
    electorate,
    ballots,
    voting_system,
    coalesce(by_election, false) as is_by_election
from {{ source('local', 'own_wards') }}
