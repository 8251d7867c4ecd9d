select
    2024 as boundaries,
    withdrawn_code,
    seat_code
from {{ source('general', 'revised_seat_codes') }}
union distinct
select
    2024 as boundaries,
    withdrawn_code,
    seat_code
from {{ ref('seat_code_revisions') }}
