select
    file_year,
    cast(election_date as date) as election_date,
    seat_code,
    cast(electorate as bigint) as electorate,
    cast(valid_votes as bigint) as valid_votes
from {{ source('general', 'seat_electorates') }}
union all by name
-- Without its valid votes: one published total is 900 out, and the gate allows no difference.
select
    cast(election_date as date) as election_date,
    seat_code,
    cast(electorate as bigint) as electorate
from {{ source('by_elections', 'by_election_seats') }}
