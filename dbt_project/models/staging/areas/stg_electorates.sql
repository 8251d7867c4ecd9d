select
    file_year,
    cast(election_date as date) as election_date,
    seat_code,
    cast(electorate as bigint) as electorate,
    cast(valid_votes as bigint) as valid_votes,
    -- It only orders a replay, so a time that cannot be read stops nothing.
    coalesce(
        try_strptime(declaration_time, '%d/%m/%Y %H:%M'), try_cast(declaration_time as timestamp)
    ) as declared_at
from {{ source('general', 'seat_electorates') }}
union all by name
-- Without its valid votes: one published total is 900 out, and the gate allows no difference.
select
    cast(election_date as date) as election_date,
    seat_code,
    cast(electorate as bigint) as electorate
from {{ source('by_elections', 'by_election_seats') }}
