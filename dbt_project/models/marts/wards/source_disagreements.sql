with figures as (
    unpivot (
        select
            election_date,
            ward_id,
            ward_name,
            file,
            preference,
            cast(candidates as double) as candidates,
            seats,
            votes,
            turnout,
            electorate
        from {{ ref('ward_readings') }}
        qualify count(*) over (partition by election_date, ward_id) > 1
    ) on candidates, seats, votes, turnout, electorate into name measure value figure
)

select
    preferred.election_date,
    preferred.ward_id,
    preferred.ward_name,
    preferred.measure,
    preferred.file,
    preferred.figure,
    other.file as other_file,
    other.figure as other_figure
from figures as preferred
inner join figures as other
    on
        preferred.election_date = other.election_date
        and preferred.ward_id = other.ward_id
        and preferred.measure = other.measure
        and preferred.preference < other.preference
-- Some sources print turnout in whole points.
where abs(preferred.figure - other.figure) > if(preferred.measure = 'turnout', 0.01, 0)
