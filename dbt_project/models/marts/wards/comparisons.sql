with pairs as (
    select
        from_date,
        to_date,
        count(*) filter (reason is null) as wards,
        count(distinct council) filter (reason is null) as councils,
        sum(from_electorate) filter (reason is null) as from_electorate,
        sum(to_electorate) filter (reason is null) as to_electorate,
        bool_or(is_among_voters) as is_among_voters,
        count(*) filter (reason is null and is_turnout_estimated) as estimated_turnouts,
        coalesce(bool_or(has_best_candidates_only), false) as has_best_candidates_only
    from {{ ref('candidate_pairs') }}
    group by all
),

chosen as (
    select * from pairs
    {% if not var('comparisons') %}
        -- If no pair has enough, the one that shares most stands in.
        qualify
            (
                wards - estimated_turnouts >= {{ var('comparison_wards') }}
                and not (is_among_voters is true or has_best_candidates_only)
            )
            or (
                wards - estimated_turnouts >= {{ var('min_wards') }}
                and row_number() over (order by wards desc, to_date desc, from_date desc) = 1
            )
    {% endif %}
),

elections as (
    select
        election_date,
        count(*) as wards
    from {{ ref('wards') }}
    group by election_date
)

select
    chosen.*,
    chosen.wards / earlier.wards as from_coverage,
    chosen.wards / later.wards as to_coverage,
    row_number() over (order by chosen.to_date desc, chosen.from_date desc) = 1 as is_latest
from chosen
inner join elections as earlier on chosen.from_date = earlier.election_date
inner join elections as later on chosen.to_date = later.election_date
order by chosen.to_date desc, chosen.from_date desc
