with by_column as (
    select
        wards.ward_id,
        census.source_column,
        sum(wards.share * census.people) as people
    from {{ ref('ward_areas') }} as wards
    inner join {{ ref('small_area_census') }} as census on wards.small_area = census.small_area
    group by all
),

public as (
    select
        parts.ward_id,
        recipe.variable,
        sum(recipe.weight * parts.people / nullif(totals.people, 0)) as value,
        bool_or(recipe.is_stand_in) as is_stand_in
    from {{ ref('small_area_recipe') }} as recipe
    inner join by_column as parts on recipe.source_column = parts.source_column
    inner join by_column as totals
        on recipe.total_column = totals.source_column and parts.ward_id = totals.ward_id
    group by all
),

candidates as (
    select
        ward_id,
        variable,
        weighted_avg(value, part) as value,
        false as is_stand_in,
        1 as preference
    from {{ ref('own_area_census') }}
    where area is null
    group by all
    union all
    select
        wards.ward_id,
        own.variable,
        weighted_avg(own.value, wards.weight * areas.share * own.part) as value,
        false as is_stand_in,
        2 as preference
    from {{ ref('own_area_census') }} as own
    inner join {{ ref('small_areas') }} as areas on own.area = areas.area
    inner join {{ ref('ward_areas') }} as wards on areas.small_area = wards.small_area
    group by all
    union all
    select
        *,
        3 as preference
    from public
)

select
    placings.ward_id,
    candidates.variable,
    -- Sums in parallel differ in their last digits, which would make every build refit.
    round(arg_min(candidates.value, candidates.preference), 10) as value,
    placings.basis,
    arg_min(candidates.is_stand_in, candidates.preference) as is_stand_in
from {{ ref('ward_placings') }} as placings
inner join candidates on placings.placed_as = candidates.ward_id
where isfinite(candidates.value)
group by all
order by all
