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

union all

-- Otherwise a handbook whose candidate sheet has new headers would pass for one with no wards.
select
    wards.file,
    count(*) as wards,
    count(*) as faulty_wards,
    1 as faulty_share,
    wards.file || ' lists wards, but no sheet of candidates has known headers.' as first_fault
from {{ ref('stg_handbook_wards') }} as wards
anti join {{ ref('stg_handbook_candidates') }} as candidates
    on wards.election_year is not distinct from candidates.election_year
group by wards.file
