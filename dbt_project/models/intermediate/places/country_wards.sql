{% set carried_nations = sql_text((var('carried_nations') or []) | join('|')) %}

with voted as (
    select
        ward_id,
        arg_max(council, election_date) as council
    from {{ ref('wards') }}
    group by ward_id
),

main_seats as (
    select
        pieces.ward_id,
        seats.nation,
        seats.region
    from {{ ref('ward_seats') }} as pieces
    inner join {{ ref('seats') }} as seats on pieces.seat_id = seats.seat_id
    where pieces.is_main_seat
    qualify pieces.boundaries = max(pieces.boundaries) over (partition by pieces.ward_id)
),

wards as (
    select
        coalesce(voted.ward_id, today.ward_id) as ward_id,
        coalesce(today.council, voted.council, 'Unstated') as council,
        today.ward_id is not null as is_current
    from voted
    full join {{ ref('current_wards') }} as today on voted.ward_id = today.ward_id
)

-- A ward that is in no seat is where the rest of its council is.
select
    wards.*,
    coalesce(main_seats.nation, min(main_seats.nation) over council, 'Unstated') as nation,
    coalesce(main_seats.region, min(main_seats.region) over council, 'Unstated') as region
from wards
left join main_seats on wards.ward_id = main_seats.ward_id
where not list_contains(string_split({{ carried_nations }}, '|'), coalesce(main_seats.nation, '?'))
window council as (partition by wards.council)
qualify count(main_seats.ward_id) over council > 0
