with strangers as (
    select
        file,
        count(distinct seat_id) as seats,
        min(seat_id) as example
    from {{ ref('lookup_seats') }}
    where not is_known_seat and exists (select 1 from {{ ref('seats') }})
    group by file
)

select
    format(
        '{} names seats that general/ does not have: {}, such as "{}". Spell them as it does.',
        file, seats, example
    ) as note
from strangers
union all
select
    format(
        '{} names wards that several councils have, such as "{}". Add a column council.',
        file, min(ward_name)
    ) as note
from {{ ref('lookup_rows') }}
where is_ambiguous
group by file
union all
select
    format(
        'Wards with results but neither seat nor census: {}. unplaced_wards says why.',
        count(distinct ward_id)
    ) as note
from {{ ref('unplaced_wards') }}
where not has_seat and not has_census and exists (select 1 from {{ ref('lookup_rows') }})
having count(*) > 0
union all
select
    format(
        '{} says that {} is "{}", but small_area_recipe takes it for "{}". Mend the seed.',
        census_key.file, recipe.source_column, census_key.meaning, recipe.meaning
    ) as note
from {{ ref('small_area_recipe') }} as recipe
inner join {{ source('small_areas', 'oa_columns') }} as census_key
    on recipe.source_column = census_key.source_column
where not contains(lower(census_key.meaning), lower(recipe.meaning))
