with overlaps_2024 as (
    select
        parts.file,
        parts.small_area as area,
        codes.seat,
        parts.overlap_pop,
        -- By ground, where it counts nobody.
        coalesce(
            parts.overlap_pop / nullif(sum(parts.overlap_pop) over whole, 0),
            parts.overlap_area / sum(parts.overlap_area) over whole
        ) as part
    from {{ source('small_areas', 'lsoa_seats_2024') }} as parts
    inner join {{ source('small_areas', 'seat_short_codes') }} as codes
        on parts.short_code = codes.short_code
    window whole as (partition by parts.small_area)
),

stated as (
    select
        file,
        year,
        boundaries,
        area,
        ward_id,
        seat,
        part,
        case
            when is_weighted then part * coalesce(whole_population, if(area is null, 1, null))
        end as weight,
        true as is_own
    from {{ ref('lookup_rows') }}
    where seat is not null and variable is null
    union all by name
    select
        file,
        2010 as boundaries,
        lsoa11 as area,
        pcon as seat,
        1 as part
    from {{ source('small_areas', 'lsoa_seats_2010') }}
    union all by name
    select
        file,
        2024 as boundaries,
        area,
        seat,
        part,
        overlap_pop as weight
    from overlaps_2024
)

select
    stated.* replace (matches.seat_boundaries as boundaries),
    coalesce(matches.seat_id, stated.seat) as seat_id,
    matches.seat_id is not null as is_known_seat
from stated
inner join {{ seat_matches('stated', 'seat') }} as matches
    on
        stated.file = matches.file
        and stated.seat = matches.seat
        and stated.boundaries is not distinct from matches.boundaries
