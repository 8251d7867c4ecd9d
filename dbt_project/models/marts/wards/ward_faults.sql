with faults as (
    select
        file,
        file_row,
        coalesce(council, council_spelling) as council,
        ward_name,
        fault
    from {{ ref('contests') }}
    where fault is not null
    union all
    select
        file,
        file_row,
        coalesce(council, council_spelling) as council,
        ward_name,
        coalesce(
            turnout_fault,
            'its turnout and electorate do not fit its votes. The turnout is kept and the '
            || 'electorate derived; add a second source to settle it'
        ) as fault
    from {{ ref('ward_readings') }} as readings
    where (turnout_fault is not null or is_electorate_doubtful) and readings.fault is null
)

select
    *,
    format('{}, row {} ({}, {}): {}.', file, file_row, council, ward_name, fault) as message
from faults
