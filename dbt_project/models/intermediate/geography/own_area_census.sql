{{ config(materialized='view') }}

with cells as (
    select
        cells.* replace (coalesce(known.variable, cells.variable) as variable),
        known.variable is not null and not cells.is_fraction as is_share
    from {{ ref('lookup_rows') }} as cells
    left join {{ ref('census_variables') }} as known
        on lower(known.variable) = lower(regexp_replace(cells.variable, '[ _%()-]', '', 'g'))
    where cells.variable is not null
    qualify
        rank() over (
            partition by cells.file, coalesce(cells.area, cells.ward_id), cells.variable
            order by cells.year desc
        ) = 1
)

select
    file,
    file_row,
    area,
    ward_id,
    part,
    variable,
    is_share,
    -- As for seats: the known variables are per cents if any in the file is over 1.
    value
    / if(is_share and max(value) filter (is_share) over (partition by file) > 1, 100, 1) as value
from cells
