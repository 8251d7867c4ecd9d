select
    year,
    council,
    ward_name,
    ward_code
from {{ ref('stg_area_tables') }}
where ward_code is not null and ward_name is not null and council is not null
union distinct
select
    year,
    county as council,
    division as ward_name,
    division_code as ward_code
from {{ ref('stg_ward_divisions') }}
