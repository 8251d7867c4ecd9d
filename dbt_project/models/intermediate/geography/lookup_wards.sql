with mentions as (
    select
        ward_id,
        coalesce(
            greatest(
                max(year) filter (area is not null),
                max(year) filter (seat is not null or is_division)
            ),
            9999
        ) as year,
        arg_max(nullif(ward_name, ward_id), (year, ward_name)) as ward_name,
        arg_max(council, (year, council)) as council,
        arg_max(name_key, (year, name_key)) as name_key,
        min(whole_population) filter (area is null) as population,
        starts_with(ward_id, 'E58') or count(is_division) > 0 as is_division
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
    mentions.* replace (
        coalesce(totals.population, mentions.population) as population
    ),
    coalesce(totals.population, mentions.population, totals.weight, 1) as weight,
    not mentions.is_division and not coalesce(
        totals.is_redrawn,
        mentions.year < max(nullif(mentions.year, 9999)) over (partition by mentions.council),
        false
    ) as is_current
from mentions
left join totals on mentions.ward_id = totals.ward_id
