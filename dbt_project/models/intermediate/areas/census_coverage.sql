with variables as (
    select distinct
        boundaries,
        variable
    from {{ ref('seat_census') }}
    where basis != 'own'
)

select
    seats.boundaries,
    left(seats.seat_code, 1) as code_prefix,
    variables.variable,
    -- An absent file leaves a whole nation without a variable. A failed join leaves a few seats.
    count(census.value) in (0, count(*)) as is_all_or_none,
    min(seats.seat_name) filter (census.value is null) as first_seat_without
from {{ ref('seats') }} as seats
inner join variables on seats.boundaries = variables.boundaries
left join {{ ref('seat_census') }} as census
    on seats.seat_id = census.seat_id and variables.variable = census.variable
group by all
