with mentions as (
    select
        boundaries,
        seat_code,
        seat_name,
        nation,
        region,
        -- A real result spells names and regions best, and the latest is the most current.
        [cast(not is_notional as integer), year(election_date)] as authority
    from {{ ref('candidacies') }}
    where boundaries is not null
    union by name
    select
        boundaries,
        seat_code,
        seat_name,
        [-1] as authority
    from {{ ref('stg_census_cells') }}
    where seat_code is not null and seat_name is not null
)

select
    -- Some codes outlive a boundary review. The latest seat keeps the code as its id.
    case
        when boundaries = max(boundaries) over (partition by seat_code) then seat_code
        else seat_code || '-' || boundaries
    end as seat_id,
    boundaries,
    seat_code,
    arg_max(seat_name, (authority, seat_name)) as seat_name,
    coalesce(arg_max(nation, (authority, nation)), 'Unstated') as nation,
    coalesce(arg_max(region, (authority, region)), max(nation), 'Unstated') as region
from mentions
group by boundaries, seat_code
