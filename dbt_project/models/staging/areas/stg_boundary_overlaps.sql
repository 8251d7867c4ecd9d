select
    2010 as old_boundaries,
    old_code,
    2024 as new_boundaries,
    new_code,
    share_of_new_seat
from {{ source('general', 'boundary_overlaps') }}
