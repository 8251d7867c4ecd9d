select
    true as is_ward,
    census.ward_id as area_id,
    census.variable,
    census.value
from {{ ref('ward_census') }} as census
semi join {{ ref('local_results') }} as results on census.ward_id = results.ward_id
union all
select
    false as is_ward,
    seat_id as area_id,
    variable,
    value
from {{ ref('seat_census') }}
