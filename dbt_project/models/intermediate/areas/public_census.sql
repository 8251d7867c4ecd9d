with cells as (
    select
        source,
        boundaries,
        seat_code,
        seat_name,
        source_column,
        -- Counts become fractions of their file's own total, which its parts need not add up to.
        coalesce(
            avg(fraction),
            sum(counted) / sum(sum(counted) filter (is_total))
                over (partition by source, seat_code, seat_name)
        ) as fraction
    from {{ ref('stg_census_cells') }}
    group by source, boundaries, seat_code, seat_name, source_column
),

recipe as (
    select
        *,
        count(*) over (partition by variable, source) as terms
    from {{ ref('census_recipe') }}
),

sums as (
    select
        cells.source,
        cells.boundaries,
        cells.seat_code,
        cells.seat_name,
        recipe.variable,
        sum(cells.fraction * recipe.weight) as value
    from cells
    inner join recipe
        on
            cells.source = recipe.source
            and regexp_replace(lower(cells.source_column), '[ _-]', '', 'g')
            = regexp_replace(lower(recipe.source_column), '[ _-]', '', 'g')
    group by cells.source, cells.boundaries, cells.seat_code, cells.seat_name, recipe.variable
    -- A sum with a part missing is missing, not smaller.
    having count(cells.fraction) = any_value(recipe.terms)
),

seats as (
    select
        *,
        {{ name_key('seat_name') }} as name_key
    from {{ ref('seats') }}
),

coded as (
    select
        sums.*,
        coalesce(sums.seat_code, seats.seat_code) as matched_code
    from sums
    left join seats
        on
            sums.boundaries = seats.boundaries
            and case when sums.seat_code is null then {{ name_key('sums.seat_name') }} end
            = seats.name_key
)

select
    seats.seat_id,
    seats.boundaries,
    seats.seat_code,
    coded.variable,
    -- The Scottish tables only fill the gaps in the British summary.
    first(coded.value order by coded.source like 'scotland%') as value
from coded
inner join seats on coded.boundaries = seats.boundaries and coded.matched_code = seats.seat_code
-- Northern Ireland's census asks other questions, and only two of the files include it.
where seats.seat_code not like 'N%'
group by seats.seat_id, seats.boundaries, seats.seat_code, coded.variable
