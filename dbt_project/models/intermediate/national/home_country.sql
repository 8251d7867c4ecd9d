{% set stated = sql_text(var('polled_country')) %}
{% set wider = sql_text(var('wider_country')) if var('wider_country') else 'null' %}
{% set next_election = sql_text(var('next_election')) if var('next_election') else 'null' %}

-- How much of each series' last vote is for parties of the mapping.
with series as (
    select
        results.country,
        sum(results.share) filter (labels.party is not null) as known
    from {{ ref('stg_national_results') }} as results
    left join {{ ref('series_labels') }} as labels on results.party_label = labels.party_label
    where results.source in ('own', 'parlgov')
    group by results.country, results.election_date
    qualify results.election_date = max(results.election_date) over (partition by results.country)
),

same_days as (
    select country from {{ ref('stg_national_results') }}
    where election_date in (select seats.election_date from {{ ref('seat_results') }} as seats)
),

-- Many countries have a party of the same name, so a series needs most of them, or the same days.
in_history as (
    select arg_max(country, (known, country)) as country from series
    where known >= if(country in (select same_days.country from same_days), 0.25, 0.75)
),

in_polls as (
    select if(count(distinct upper(country)) = 1, min(country), null) as country
    from {{ ref('stg_polls') }}
    where upper(country) not in (
        select upper(results.country) from {{ ref('stg_national_results') }} as results
    )
),

in_general as (
    select if(count(distinct nation) = 1, nullif(min(nation), 'Unstated'), null) as country
    from {{ ref('seat_results') }}
),

named as (
    select
        coalesce(
            if(folder.is_british, {{ stated }}, nullif({{ stated }}, 'GB')),
            in_history.country,
            in_polls.country,
            in_general.country,
            'Home'
        ) as country
    from {{ ref('stg_folder') }} as folder, in_history, in_polls, in_general
)

select
    country,
    cast(if(country != 'GB' and {{ wider }} = 'UK', null, {{ wider }}) as varchar) as wider_country,
    -- An assumption: the last May polling day before this parliament must end.
    coalesce({{ next_election }}, if(country = 'GB', '2029-05-03', null)) as next_election
from named
