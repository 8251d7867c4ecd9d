select
    2024 as boundaries,
    withdrawn_code,
    seat_code
from {{ part('raw_files', 'revised_seat_codes') }}
union distinct
select
    2024 as boundaries,
    withdrawn_code,
    seat_code
from {{ ref('seat_code_revisions') }}
