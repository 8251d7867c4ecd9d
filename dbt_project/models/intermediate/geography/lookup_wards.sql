with mentions as (
    select
        ward_id,
        -- A lookup with no year is taken to be of today.
        max(coalesce(year, 9999)) as year,
        arg_max(ward_name, (coalesce(year, 9999), name_key, ward_name)) as ward_name,
        arg_max(council, (coalesce(year, 9999), council)) as council,
        arg_max(council_key, (coalesce(year, 9999), council)) as council_key,
        arg_max(name_key, (coalesce(year, 9999), name_key)) as name_key,
        min(whole_population) filter (area is null) as population,
        starts_with(ward_id, 'E58') as is_division,
        bool_or(area is not null or seat is not null) as is_on_the_map
    from {{ ref('lookup_rows') }}
    where ward_id is not null
    group by ward_id
),

areas as (
    select
        areas.*,
        mentions.year < max(mentions.year) filter (not mentions.is_division)
            over (partition by areas.small_area) as is_redrawn
    from {{ ref('ward_areas') }} as areas
    inner join mentions on areas.ward_id = mentions.ward_id
),

totals as (
    select
        ward_id,
        sum(population) as population,
        sum(weight) as weight,
        sum(weight * cast(is_redrawn as integer)) > sum(weight) / 2 as is_redrawn
    from areas
    group by ward_id
)

select
    mentions.* exclude (is_on_the_map) replace (
        coalesce(totals.population, mentions.population) as population
    ),
    coalesce(totals.population, mentions.population, totals.weight, 1) as weight,
    not mentions.is_division and not coalesce(
        totals.is_redrawn,
        mentions.year < max(mentions.year) filter (mentions.is_on_the_map)
            over (partition by mentions.council_key),
        false
    ) as is_current
from mentions
left join totals on mentions.ward_id = totals.ward_id
