{% set joined = {'actual': 'null', 'is_retrospective': 'null'} %}

with forecasts as (
    ({{ declared_part('fit_national', 'forecasts', joined) }})
    union all
    ({{ declared_part('fit_outlook', 'forecasts', joined) }})
),

retrospective as (
    select distinct
        country,
        end_date
    from {{ ref('national_polls') }}
    where is_retrospective
)

select
    forecasts.* replace (
        results.share as actual, retrospective.end_date is not null as is_retrospective
    )
from forecasts
left join {{ ref('national_results') }} as results
    on
        forecasts.country = results.country
        and forecasts.party = results.party
        and forecasts.election_date = results.election_date
left join retrospective
    on forecasts.country = retrospective.country and forecasts.latest_poll = retrospective.end_date
order by all
