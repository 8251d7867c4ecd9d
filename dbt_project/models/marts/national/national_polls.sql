{% set home = sql_text(var('polled_country')) %}
{% set wider = sql_text(var('wider_country')) %}

with kept as (
    -- OnePoll and Onepoll are one pollster, with one lean.
    select * replace (min(pollster) over (partition by {{ name_key('pollster') }}) as pollster)
    from {{ ref('screened_polls') }}
    where reason is null
),

-- Polls of Great Britain also serve the UK, whose forecast learns the difference. Simulated
-- polls never serve a real series.
served as (
    select
        *,
        country as polled_country
    from kept
    union all by name
    select
        kept.* replace ({{ wider }} as country),
        kept.country as polled_country
    from kept
    cross join {{ ref('build_info') }} as build
    where kept.country = {{ home }} and not build.is_simulated
),

answers as (
    select
        * exclude (answers),
        unnest(answers).label as label,
        unnest(answers).share as share
    from served
),

series_parties as (
    select distinct
        country,
        party_key,
        party
    from {{ ref('series_results') }}
),

matched as (
    select
        answers.*,
        coalesce(
            series_parties.party,
            case
                -- The mapping lists the home country's parties; the rest are among its others.
                when answers.country = {{ home }} then labels.party
                when answers.country = answers.polled_country then answers.label
            end
        ) as forecast_party
    from answers
    left join {{ ref('party_labels') }} as labels
        on
            answers.country in ({{ home }}, {{ wider }})
            and labels.party_id = ''
            and answers.label = labels.party_label
    left join series_parties
        on
            answers.country = series_parties.country
            and series_parties.party_key = coalesce(labels.party, lower(answers.label))
)

select
    country,
    polled_country,
    poll_id,
    pollster,
    start_date,
    end_date,
    date_precision,
    sample_size,
    coalesce(forecast_party, label) as party,
    sum(share) as share,
    forecast_party is not null as is_forecast,
    -- FiveThirtyEight computed its averages for earlier campaigns in 2020.
    source = 'us_average' and year(end_date) < 2020 as is_retrospective
from matched
where forecast_party is not null or country = polled_country
group by all
order by country, end_date, poll_id, party
