select
    election_date,
    ward_id,
    count(*) - count(distinct option) as repeated_options,
    min(coalesce(share, -1)) as smallest_share,
    sum(share) as total_share,
    coalesce(min(electorate), 0) as electorate
from {{ ref('ward_shares') }}
group by election_date, ward_id
