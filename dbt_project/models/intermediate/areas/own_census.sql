with cells as (
    select
        own.file,
        coalesce(matches.seat_id, own.area) as seat_id,
        matches.seat_boundaries as boundaries,
        own.value,
        coalesce(known.variable, own.variable) as variable,
        known.variable is not null as is_share
    from {{ ref('stg_own_census') }} as own
    inner join {{ seat_matches(ref('stg_own_census'), 'area') }} as matches
        on
            own.file = matches.file
            and own.area = matches.seat
            and own.boundaries is not distinct from matches.boundaries
    left join {{ ref('census_variables') }} as known
        on lower(known.variable) = lower(regexp_replace(own.variable, '[ _%()-]', '', 'g'))
    where own.value is not null
)

select
    cells.seat_id,
    cells.boundaries,
    cells.variable,
    -- The known variables are shares: per cent, if any in the file is over 1. The rest keep
    -- their own units.
    case
        when
            cells.is_share
            and max(cells.value) filter (cells.is_share) over (partition by cells.file) > 1
            then cells.value / 100
        else cells.value
    end as value
from cells
