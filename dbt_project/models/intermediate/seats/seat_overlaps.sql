select
    ward_seats.ward_id as area_id,
    ward_seats.seat_id,
    ward_seats.share_of_seat
from {{ ref('ward_seats') }} as ward_seats
semi join {{ ref('local_results') }} as results on ward_seats.ward_id = results.ward_id
union all
select
    old_seats.seat_id as area_id,
    new_seats.seat_id,
    overlap.share_of_new_seat as share_of_seat
from {{ ref('stg_boundary_overlaps') }} as overlap
inner join {{ ref('seats') }} as old_seats
    on overlap.old_boundaries = old_seats.boundaries and overlap.old_code = old_seats.seat_code
inner join {{ ref('seats') }} as new_seats
    on overlap.new_boundaries = new_seats.boundaries and overlap.new_code = new_seats.seat_code
