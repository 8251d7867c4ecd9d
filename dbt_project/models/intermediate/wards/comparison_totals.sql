with paired as (
    select
        cast(from_date as varchar) as from_date,
        cast(to_date as varchar) as to_date,
        count(distinct ward_id) as wards,
        count(*) - count(distinct row(ward_id, option)) as repeated_rows
    from {{ ref('ward_pairs') }}
    group by all
    union all
    select
        cast(from_date as varchar) as from_date,
        cast(to_date as varchar) as to_date,
        wards,
        0 as repeated_rows
    from {{ ref('comparisons') }}
    where kind = 'general'
),

asked_for as (
    select
        from_date as from_name,
        to_date as to_name
    from paired
    union
    select
        from_name,
        to_name
    from {{ named_comparisons() }}
)

select
    coalesce(paired.wards, 0) >= {{ var('min_wards') }} as has_enough_wards,
    coalesce(paired.repeated_rows, 0) as repeated_rows,
    format(
        '{} to {} has {} comparable wards, and min_wards is {{ var("min_wards") }}',
        asked_for.from_name, asked_for.to_name, coalesce(paired.wards, 0)
    ) as label
from asked_for
left join paired
    on
        starts_with(paired.from_date, asked_for.from_name)
        and starts_with(paired.to_date, asked_for.to_name)
