with archetypes as (
    select
        archetype,
        archetype || ': ' || label as place
    from {{ ref('archetypes') }}
    where method = 'simplex'
),

wards (area, place_kind, place, part) as (
    select
        weights.ward_id,
        'archetype' as place_kind,
        archetypes.place,
        weights.weight
    from {{ ref('ward_archetypes') }} as weights
    inner join archetypes on weights.archetype = archetypes.archetype
    union all
    select
        ward_id,
        'voter group' as place_kind,
        voter_group,
        share
    from {{ ref('ward_groups') }}
    union all
    select
        ward_id,
        'region' as place_kind,
        region,
        1 as part
    from {{ ref('country_wards') }}
),

seats (area, place_kind, place, part) as (
    select
        weights.seat_id,
        'archetype' as place_kind,
        archetypes.place,
        weights.weight
    from {{ ref('archetype_weights') }} as weights
    inner join archetypes on weights.archetype = archetypes.archetype
    where weights.method = 'simplex'
    union all
    select
        seat_id,
        'voter group' as place_kind,
        voter_group,
        share
    from {{ ref('seat_groups') }}
    union all
    select
        seat_id,
        'region' as place_kind,
        region,
        1 as part
    from {{ ref('seats') }}
)

select
    'local' as kind,
    wards.*
from wards
semi join {{ ref('ward_pairs') }} as pairs on wards.area = pairs.ward_id
where wards.place != 'Unstated'
union all
select
    'general' as kind,
    seats.*
from seats
semi join {{ ref('general_pairs') }} as pairs on seats.area = pairs.seat_id
where seats.place != 'Unstated'
