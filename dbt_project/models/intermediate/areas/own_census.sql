with areas as (
    select distinct
        file,
        boundaries,
        area
    from {{ ref('stg_own_census') }}
),

-- An area may be given by a seat's id, code or name.
aliases as (
    select distinct
        seat_id,
        boundaries,
        unnest([
            {{ name_key('seat_id') }},
            {{ name_key('seat_code') }},
            {{ name_key('seat_name') }}
        ]) as alias
    from {{ ref('seats') }}
),

matches as (
    select
        areas.file,
        areas.area,
        aliases.boundaries,
        min(aliases.seat_id) as seat_id
    from areas
    inner join aliases on aliases.alias = {{ name_key('areas.area') }}
    group by areas.file, areas.area, aliases.boundaries
    -- A name that two seats share names neither.
    having count(distinct aliases.seat_id) = 1
),

-- A file that does not state its boundaries is on those whose seats it names most of.
best_boundaries as (
    select
        file,
        boundaries
    from matches
    group by file, boundaries
    qualify row_number() over (partition by file order by count(*) desc, boundaries desc) = 1
),

cells as (
    select
        own.file,
        own.area,
        own.value,
        coalesce(
            own.boundaries,
            best_boundaries.boundaries,
            (select max(sets.boundaries) from {{ ref('boundary_sets') }} as sets)
        ) as boundaries,
        coalesce(known.variable, own.variable) as variable,
        known.variable is not null as is_share
    from {{ ref('stg_own_census') }} as own
    left join best_boundaries on own.file = best_boundaries.file
    left join {{ ref('census_variables') }} as known
        on lower(known.variable) = lower(regexp_replace(own.variable, '[ _%()-]', '', 'g'))
    where own.value is not null
)

select
    coalesce(matches.seat_id, cells.area) as seat_id,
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
left join matches
    on
        cells.file = matches.file
        and cells.area = matches.area
        and cells.boundaries = matches.boundaries
