select distinct
    file,
    cast(year as integer) as year,
    ward_code,
    division_code,
    regexp_replace(division, ' ED$', '') as division,
    county
from {{ source('small_areas', 'ward_divisions') }}
