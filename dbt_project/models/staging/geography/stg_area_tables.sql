select
    file,
    file_row,
    small_area as area,
    ward_code,
    if(upper(ward) = ward_code, null, ward) as ward_name,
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
