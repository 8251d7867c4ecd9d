with latest as (
    select * from {{ ref('lookup_rows') }}
    where area is not null and ward_id is not null and variable is null
    qualify rank() over (partition by ward_id order by year desc, file asc, boundaries asc) = 1
),

wards as (
    select
        latest.ward_id,
        areas.small_area,
        areas.population,
        sum(latest.part * areas.share) as share
    from latest
    inner join {{ ref('small_areas') }} as areas on latest.area = areas.area
    group by all
),

-- The lookup has no weights, so a ward is split equally among its divisions.
division_parts as (
    select
        division_code,
        ward_code,
        1 / count(*) over (partition by file, ward_code) as part
    from {{ ref('stg_ward_divisions') }}
    qualify rank() over (partition by division_code order by year desc, file asc) = 1
),

divisions as (
    select
        parts.division_code as ward_id,
        wards.small_area,
        wards.population,
        sum(parts.part * wards.share) as share
    from division_parts as parts
    inner join wards on parts.ward_code = wards.ward_id
    anti join wards as given on parts.division_code = given.ward_id
    group by all
)

select
    ward_id,
    small_area,
    share,
    share * population as population,
    share * coalesce(population, 1) as weight
from (
    select * from wards
    union all
    select * from divisions
) as every_tier
where weight > 0
