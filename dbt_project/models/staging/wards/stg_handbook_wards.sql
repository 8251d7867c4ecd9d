select
    file,
    file_row,
    cast(file_year as integer) as election_year,
    upper(ward_code) as ward_code,
    seats,
    turnout,
    electorate
from {{ source('local', 'handbook_wards') }}
