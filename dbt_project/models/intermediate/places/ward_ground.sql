select
    placings.ward_id,
    areas.small_area,
    round(areas.weight / sum(areas.weight) over (partition by placings.ward_id), 10) as part
from {{ ref('ward_placings') }} as placings
inner join {{ ref('ward_areas') }} as areas on placings.placed_as = areas.ward_id
