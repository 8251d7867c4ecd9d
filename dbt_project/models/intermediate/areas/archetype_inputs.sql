-- Archetypes describe one set of areas: the user's own, which may be no seats, or else the latest.
with chosen as (
    select arg_max_null(boundaries, (basis = 'own', boundaries)) as boundaries
    from {{ ref('seat_census') }}
)

select
    census.seat_id,
    census.variable,
    census.value,
    coalesce(variables.in_archetypes, true) as in_archetypes
from {{ ref('seat_census') }} as census
inner join chosen on census.boundaries is not distinct from chosen.boundaries
left join {{ ref('census_variables') }} as variables on census.variable = variables.variable
