with public as (
    select
        seat_id,
        boundaries,
        variable,
        value,
        'counted' as basis
    from {{ ref('public_census') }}
    union all
    select
        seat_id,
        boundaries,
        variable,
        estimate as value,
        basis
    from {{ ref('scottish_estimates') }}
)

select
    public.seat_id,
    public.boundaries,
    public.variable,
    -- Sums in parallel differ in their last digits, which would make every build refit.
    round(public.value, 10) as value,
    public.basis,
    coalesce(variables.is_stand_in, false) as is_stand_in
from public
left join {{ ref('census_variables') }} as variables on public.variable = variables.variable
-- A user's own table takes the place of the public files on its boundaries.
anti join {{ ref('own_census') }} as own on public.boundaries = own.boundaries
union all
select
    seat_id,
    boundaries,
    variable,
    value,
    'own' as basis,
    false as is_stand_in
from {{ ref('own_census') }}
order by boundaries, seat_id, variable
