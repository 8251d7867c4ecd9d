with output_areas as (
    select
        areas.oa as area,
        areas.geography_code as small_area,
        religion.ts0300001 as population
    from {{ source('small_areas', 'output_areas') }} as areas
    left join {{ source('small_areas', 'oa_religion') }} as religion
        on areas.oa = religion.area
),

populations as (
    select
        small_area,
        arg_min(population, (preference, population)) as population
    from (
        select
            small_area,
            sum(population) as population,
            1 as preference
        from output_areas
        group by small_area
        union all
        select
            area as small_area,
            census_population as population,
            2 as preference
        from {{ source('small_areas', 'lsoa_ages') }}
        union all
        select
            area as small_area,
            whole_population as population,
            3 as preference
        from {{ ref('lookup_rows') }}
    )
    group by small_area
),

named as (
    select area from {{ ref('lookup_rows') }}
    where area is not null
    union distinct
    select lsoa11 from {{ source('small_areas', 'lsoa_seats_2010') }}
    union distinct
    select small_area from {{ source('small_areas', 'lsoa_seats_2024') }}
),

changes as (
    select
        lsoa11cd as area,
        lsoa21cd as small_area,
        1 / count(*) over (partition by lsoa21cd) as share -- the lookup has no weights
    from {{ source('small_areas', 'lsoa_changes') }}
),

parts as (
    select * from changes
    where area not in (select kept.small_area from changes as kept)
    union all
    select
        area,
        small_area,
        coalesce(population, 1) / sum(coalesce(population, 1)) over (partition by small_area)
            as share
    from output_areas
    where small_area in (
        select finer.small_area
        from output_areas as finer
        semi join named on finer.area = named.area
    )
)

select
    named.area,
    coalesce(parts.small_area, named.area) as small_area,
    coalesce(parts.share, 1) as share,
    populations.population
from named
left join parts on named.area = parts.area
left join populations on coalesce(parts.small_area, named.area) = populations.small_area
