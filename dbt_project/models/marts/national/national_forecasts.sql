with retrospective as (
    select distinct
        country,
        end_date
    from {{ ref('national_polls') }}
    where is_retrospective
)

select
    forecasts.country,
    forecasts.party,
    cast(forecasts.election_date as date) as election_date,
    forecasts.method,
    cast(forecasts.days_before as integer) as days_before,
    forecasts.share,
    forecasts.share_lower,
    forecasts.share_upper,
    results.share as actual,
    cast(forecasts.latest_poll as date) as latest_poll,
    cast(forecasts.poll_age_days as integer) as poll_age_days,
    retrospective.end_date is not null as is_retrospective
from {{ part('fit_national', 'forecasts') }} as forecasts
left join {{ ref('national_results') }} as results
    on
        forecasts.country = results.country
        and forecasts.party = results.party
        and forecasts.election_date = results.election_date
left join retrospective
    on forecasts.country = retrospective.country and forecasts.latest_poll = retrospective.end_date
order by all
