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
        kept.* replace (home.wider_country as country),
        kept.country as polled_country
    from kept
    inner join {{ ref('home_country') }} as home on kept.country = home.country
    cross join {{ ref('stg_folder') }} as folder
    where home.wider_country is not null and not folder.is_simulated
),

series_parties as (
    select distinct
        country,
        party_key,
        party
    from {{ ref('series_results') }}
),

last_elections as (
    select
        country,
        max(election_date) as election_date
    from {{ ref('series_results') }}
    group by country
),

matched as (
    select
        served.*,
        answers.party_label as label,
        answers.share,
        coalesce(served.end_date > last_elections.election_date, true) as is_current,
        coalesce(
            series_parties.party,
            case
                when answers.is_other then null
                when served.country = served.polled_country then label
            end
        ) as forecast_party
    from served
    inner join {{ ref('poll_answers') }} as answers on served.poll_id = answers.poll_id
    left join last_elections on served.country = last_elections.country
    left join series_parties
        on
            served.country = series_parties.country
            and answers.is_known
            and answers.party_label = series_parties.party_key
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
    share,
    forecast_party is not null as is_forecast,
    is_current,
    -- FiveThirtyEight computed its averages for earlier campaigns in 2020.
    source = 'us_average' and year(end_date) < 2020 as is_retrospective
from matched
where forecast_party is not null or country = polled_country
order by country, end_date, poll_id, party
