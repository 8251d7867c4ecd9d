with last_time as (
    select
        country,
        party,
        election_date,
        rank() over (partition by country, election_date order by share desc) <= 2 as is_major
    from {{ ref('national_forecasts') }}
    where method = 'last_result'
)

select
    forecasts.country,
    forecasts.party,
    forecasts.election_date,
    forecasts.method,
    forecasts.days_before,
    forecasts.share,
    forecasts.share_lower,
    forecasts.share_upper,
    forecasts.actual,
    forecasts.latest_poll,
    forecasts.poll_age_days,
    forecasts.is_retrospective,
    coalesce(last_time.is_major, false) as is_major,
    abs(forecasts.share - forecasts.actual) as error,
    -- The paper rounds the result to a whole per cent, half to even.
    abs(forecasts.share - round_even(round(100 * forecasts.actual, 9), 0) / 100) as rounded_error,
    forecasts.actual between forecasts.share_lower and forecasts.share_upper as is_covered,
    -- The interval's width, plus a penalty for how far the result fell outside it.
    forecasts.share_upper - forecasts.share_lower
    + 2 / (1 - {{ var('interval') }}) * greatest(
        forecasts.share_lower - forecasts.actual, forecasts.actual - forecasts.share_upper, 0
    ) as interval_score,
    avg(abs(forecasts.share - forecasts.actual)) over (
        partition by forecasts.country, forecasts.party, forecasts.method, forecasts.days_before
        order by forecasts.election_date rows 4 preceding
    ) as running_error
from {{ ref('national_forecasts') }} as forecasts
left join last_time
    on
        forecasts.country = last_time.country
        and forecasts.party = last_time.party
        and forecasts.election_date = last_time.election_date
where forecasts.actual is not null
order by all
