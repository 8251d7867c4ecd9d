with readings as (
    select * from {{ ref('ward_readings') }}
    where fault is null and gap is null
)

select
    sum(other.votes) / sum(one.votes) as votes_ratio,
    format(
        '{} has {:.0f} votes and {} has {:.0f} in the {} wards that they share',
        one.file, sum(one.votes), other.file, sum(other.votes), count(*)
    ) as label
from readings as one
inner join readings as other
    on
        one.election_date = other.election_date
        and one.ward_id = other.ward_id
        and one.file < other.file
group by one.file, other.file
