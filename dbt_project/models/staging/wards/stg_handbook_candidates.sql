select
    file,
    file_row,
    cast(coalesce(year, file_year) as integer) as election_year,
    county,
    district,
    ward_name,
    upper(ward_code) as ward_code,
    candidate_name as candidate,
    party_name as party_label,
    votes,
    seats,
    elected as is_elected
from {{ source('local', 'handbook_candidates') }}
