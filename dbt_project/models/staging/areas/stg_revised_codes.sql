select distinct
    2024 as boundaries,
    withdrawn_code,
    seat_code
from {{ part('raw_files', 'revised_seat_codes') }}
