{{ config(materialized='view') }}

with handbook_wards as (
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
    left join {{ ref('polling_days') }} as days
        on days.kind = 'local' and candidates.election_year = year(days.election_date)
    window same_ward as (partition by candidates.file, candidates.ward_code)
),

stacked as (
    select
        *,
        'own' as source
    from {{ ref('stg_own_wards') }}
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
