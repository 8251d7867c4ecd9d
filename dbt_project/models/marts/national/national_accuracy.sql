with major as (
    select * from {{ ref('national_forecast_scores') }}
    where is_major
),

-- Every method is set beside the baselines on the very same forecasts.
baselines as (
    select
        country,
        party,
        election_date,
        any_value(error) filter (where method = 'last_result') as last_result_error,
        any_value(error) filter (where method = 'stubborn') as stubborn_error
    from major
    group by country, party, election_date
)

select
    major.country,
    major.method,
    major.days_before,
    count(*) as forecasts,
    min(major.election_date) as first_election,
    max(major.election_date) as last_election,
    avg(major.error) as error,
    avg(baselines.last_result_error) as last_result_error,
    avg(baselines.stubborn_error) as stubborn_error,
    avg(cast(major.is_covered as integer)) as coverage,
    avg(major.interval_score) as interval_score,
    bool_or(major.is_retrospective) as is_retrospective
from major
inner join baselines
    on
        major.country = baselines.country
        and major.party = baselines.party
        and major.election_date = baselines.election_date
where baselines.stubborn_error is not null
group by major.country, major.method, major.days_before
order by major.country, major.method, major.days_before
