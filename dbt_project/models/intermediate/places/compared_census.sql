select
    'local' as kind,
    census.ward_id as area,
    census.variable,
    census.value
from {{ ref('ward_census') }} as census
semi join {{ ref('ward_pairs') }} as pairs on census.ward_id = pairs.ward_id
union all
select
    'general' as kind,
    census.seat_id as area,
    census.variable,
    census.value
from {{ ref('seat_census') }} as census
semi join {{ ref('general_pairs') }} as pairs on census.seat_id = pairs.seat_id
