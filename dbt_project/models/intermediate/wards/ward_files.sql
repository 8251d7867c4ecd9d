with faults as (
    select
        file,
        count(*) as faulty_wards,
        arg_min(message, file_row) as first_fault
    from {{ ref('ward_faults') }}
    group by file
),

files as (
    select
        file,
        count(*) as wards
    from {{ ref('contests') }}
    group by file
)

select
    files.file,
    files.wards,
    coalesce(faults.faulty_wards, 0) as faulty_wards,
    coalesce(faults.faulty_wards, 0) / files.wards as faulty_share,
    faults.first_fault
from files
left join faults on files.file = faults.file
