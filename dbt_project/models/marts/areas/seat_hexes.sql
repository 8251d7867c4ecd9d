with matched as (
    select
        seats.seat_id,
        seats.boundaries,
        hexes.file,
        hexes.grid,
        cast(hexes.q as integer) as q,
        cast(hexes.r as integer) as r,
        count(*) over (partition by hexes.file, seats.boundaries) as seats_on_map
    from {{ source('maps', 'hexes') }} as hexes
    inner join {{ ref('seats') }} as seats on hexes.code = seats.seat_code
    -- A few codes are shared between boundary sets, so a map must hold most of a set's seats.
    qualify 2 * seats_on_map > (
        select count(*) from {{ ref('seats') }} as others
        where others.boundaries = seats.boundaries
    )
),

fullest as (
    select * from matched
    qualify seats_on_map = max(seats_on_map) over (partition by boundaries)
)

select distinct
    seat_id,
    boundaries,
    q,
    r,
    -- Every other row (or column) is set half a hexagon along.
    case grid
        when 'odd-r' then q + abs(r % 2) / 2
        when 'even-r' then q - abs(r % 2) / 2
        else q * sqrt(3) / 2
    end as x,
    case grid
        when 'odd-q' then r + abs(q % 2) / 2
        when 'even-q' then r - abs(q % 2) / 2
        else r * sqrt(3) / 2
    end as y
from fullest
order by boundaries, seat_id
