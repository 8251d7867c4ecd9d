{{ config(materialized='view') }}

with local_days as (
    select
        year(election_date) as election_year,
        min(election_date) as election_date
    from {{ ref('polling_days') }}
    where kind = 'local'
    group by all
),

handbook_wards as (
    -- By year, not file: the two sheets may have been saved as two files.
    select
        election_year,
        ward_code,
        arg_min(seats, file_row) as seats,
        arg_min(turnout, file_row) as turnout,
        arg_min(electorate, file_row) as electorate
    from {{ ref('stg_handbook_wards') }}
    group by all
),

handbooks as (
    select
        candidates.file,
        candidates.file_row,
        days.election_date as poll_date,
        -- A county division is listed under its district, but it elects to the county.
        if(
            starts_with(candidates.ward_code, 'E58'), candidates.county, candidates.district
        ) as council,
        candidates.ward_name,
        candidates.ward_code,
        candidates.candidate,
        candidates.party_label,
        candidates.votes,
        coalesce(
            candidates.seats,
            wards.seats,
            nullif(count_if(candidates.is_elected) over same_ward, 0)
        ) as seats,
        wards.turnout,
        wards.electorate
    from {{ ref('stg_handbook_candidates') }} as candidates
    left join handbook_wards as wards
        on candidates.election_year = wards.election_year and candidates.ward_code = wards.ward_code
    left join local_days as days on candidates.election_year = days.election_year
    window same_ward as (partition by candidates.file, candidates.ward_code)
),

by_year as (
    select
        *,
        'best_candidates' as source
    from {{ ref('stg_best_candidates') }}
    union all by name
    select
        * exclude (is_elected),
        nullif(count_if(is_elected) over (partition by file, council, ward_name, ward_code), 0)
            as seats,
        'leap' as source
    from {{ ref('stg_leap') }}
),

dated_files as (
    select distinct file from {{ ref('stg_own_wards') }}
    where poll_date is not null
),

-- A year stands in for the date only in a file with no dates: elsewhere a blank is a mistake.
own as (
    select wards.* replace (coalesce(wards.poll_date, days.election_date) as poll_date)
    from {{ ref('stg_own_wards') }} as wards
    left join dated_files on wards.file = dated_files.file
    left join local_days as days
        on wards.election_year = days.election_year and dated_files.file is null
),

stacked as (
    select
        *,
        'own' as source
    from own
    union all by name
    select
        *,
        'handbook' as source
    from handbooks
    union all by name
    select
        *,
        'democracy_club' as source
    from {{ ref('stg_democracy_club') }}
    union all by name
    select
        by_year.*,
        days.election_date as poll_date
    from by_year
    left join local_days as days on by_year.election_year = days.election_year
)

select
    * replace (
        coalesce(council_spelling, council, '') as council_spelling,
        coalesce(ward_spelling, ward_name, ward_code) as ward_spelling,
        coalesce(party_label, 'Independent') as party_label,
        coalesce(party_id, '') as party_id,
        coalesce(is_by_election, false) as is_by_election,
        coalesce(is_cancelled, false) as is_cancelled
    )
from stacked
