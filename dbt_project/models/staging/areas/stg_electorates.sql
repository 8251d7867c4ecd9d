select
    file_year,
    cast(election_date as date) as election_date,
    seat_code,
    cast(electorate as bigint) as electorate,
    cast(valid_votes as bigint) as valid_votes
from {{ source('general', 'seat_electorates') }}
