select
    file,
    file_row,
    cast(file_year as integer) as election_year,
    district_name as council,
    ward_name,
    variable as party_label,
    value as votes,
    vacs as seats,
    turnout,
    elect as electorate
from {{ source('local', 'handbook_best_candidates') }}
where value != 0
