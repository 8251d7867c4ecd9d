with pieces as (
    select
        pieces.* exclude (new_code),
        coalesce(revised.seat_code, pieces.new_code) as new_code
    from {{ ref('stg_boundary_overlaps') }} as pieces
    left join {{ ref('stg_revised_codes') }} as revised
        on pieces.new_code = revised.withdrawn_code
),

-- The old census on the new boundaries: each new seat is a mixture of the old ones.
carried as (
    select
        pieces.new_boundaries as boundaries,
        pieces.new_code as seat_code,
        old.variable,
        weighted_avg(old.value, pieces.share_of_new_seat) as value
    from pieces
    inner join {{ ref('public_census') }} as old
        on pieces.old_boundaries = old.boundaries and pieces.old_code = old.seat_code
    group by all
),

-- Where the new census is known, it shows how far the country has moved since the old.
drift as (
    select
        known.boundaries,
        known.variable,
        sum(known.value) filter (carried.value is not null) / sum(carried.value) as ratio
    from {{ ref('public_census') }} as known
    left join carried
        on
            known.boundaries = carried.boundaries
            and known.seat_code = carried.seat_code
            and known.variable = carried.variable
    group by all
)

select
    seats.seat_id,
    seats.boundaries,
    drift.variable,
    case variables.in_scotland
        when 'zero' then 0
        when 'carried' then carried.value * drift.ratio
    end as estimate,
    case variables.in_scotland when 'zero' then 'assumed' else 'estimated' end as basis
from {{ ref('seats') }} as seats
inner join drift on seats.boundaries = drift.boundaries
inner join {{ ref('census_variables') }} as variables on drift.variable = variables.variable
left join carried
    on
        seats.boundaries = carried.boundaries
        and seats.seat_code = carried.seat_code
        and drift.variable = carried.variable
anti join {{ ref('public_census') }} as known
    on seats.seat_id = known.seat_id and drift.variable = known.variable
where seats.seat_code like 'S%' and estimate is not null
