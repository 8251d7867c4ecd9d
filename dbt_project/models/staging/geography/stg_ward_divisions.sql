select distinct
    file,
    cast(year as integer) as year,
    upper(ward_code) as ward_code,
    upper(division_code) as division_code,
    regexp_replace(division, ' ED$', '') as division,
    county
from {{ source('small_areas', 'ward_divisions') }}
