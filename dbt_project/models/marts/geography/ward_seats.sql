with area_parts as (
    select
        areas.small_area,
        seats.boundaries,
        seats.seat_id,
        seats.part * areas.share as part
    from {{ ref('lookup_seats') }} as seats
    inner join {{ ref('small_areas') }} as areas on seats.area = areas.area
    qualify rank() over (
        partition by areas.small_area, seats.boundaries
        order by seats.is_own asc nulls last, seats.year desc, seats.file asc
    ) = 1
),

through_areas as (
    select
        wards.ward_id,
        area_parts.boundaries,
        area_parts.seat_id,
        sum(wards.weight * area_parts.part) as weight
    from {{ ref('ward_areas') }} as wards
    inner join area_parts on wards.small_area = area_parts.small_area
    group by all
),

-- A lookup that names a ward's seats is exact, where small areas only fit the ward at best.
listed as (
    select
        ward_id,
        boundaries,
        seat_id,
        sum(weight) as weight
    from {{ ref('lookup_seats') }}
    where ward_id is not null
    group by ward_id, boundaries, seat_id, year, file
    qualify rank() over (partition by ward_id, boundaries order by year desc, file asc) = 1
),

pairs as (
    select listed.* replace (coalesce(listed.weight, fitted.weight, 0) as weight)
    from listed
    left join through_areas as fitted
        on
            listed.ward_id = fitted.ward_id
            and listed.boundaries = fitted.boundaries
            and listed.seat_id = fitted.seat_id
    union all
    select fitted.*
    from through_areas as fitted
    anti join listed on fitted.ward_id = listed.ward_id and fitted.boundaries = listed.boundaries
),

shares as (
    select
        pairs.ward_id,
        pairs.boundaries,
        pairs.seat_id,
        coalesce(
            pairs.weight / nullif(sum(pairs.weight) over ward, 0), 1 / count(*) over ward
        ) as share_of_ward,
        sum(pairs.weight) over ward = 0 and count(*) over ward > 1 as is_split_equally,
        wards.weight as people,
        wards.is_current
    from pairs
    inner join {{ ref('lookup_wards') }} as wards on pairs.ward_id = wards.ward_id
    window ward as (partition by pairs.ward_id, pairs.boundaries)
),

seat_totals as (
    select
        seat_id,
        sum(share_of_ward * people) as people
    from shares
    where is_current
    group by seat_id
)

select
    placings.ward_id,
    shares.boundaries,
    shares.seat_id,
    -- Sums in parallel differ in their last digits, which would make every build refit.
    round(shares.share_of_ward, 10) as share_of_ward,
    round(least(shares.share_of_ward * shares.people, totals.people) / totals.people, 10)
        as share_of_seat,
    row_number() over (
        partition by placings.ward_id, shares.boundaries
        order by round(shares.share_of_ward, 10) desc, shares.seat_id asc
    ) = 1 as is_main_seat,
    shares.is_current and placings.basis = 'lookup' as is_current,
    if(shares.is_split_equally and placings.basis = 'lookup', 'equal parts', placings.basis)
        as basis
from {{ ref('ward_placings') }} as placings
inner join shares on placings.placed_as = shares.ward_id
left join seat_totals as totals on shares.seat_id = totals.seat_id
where shares.share_of_ward > 0
order by all
