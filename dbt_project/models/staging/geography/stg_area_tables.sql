select
    file,
    upper(small_area) as area,
    upper(ward_code) as ward_code,
    ward as ward_name,
    council,
    seat,
    cast(coalesce(year, file_year) as integer) as year,
    cast(boundaries as integer) as boundaries,
    population,
    share,
    variable,
    value,
    is_fraction
from (
    select * from {{ source('small_areas', 'by_small_area') }}
    union all by name
    select * from {{ source('small_areas', 'by_ward') }}
)
