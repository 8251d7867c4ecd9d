{% set home = sql_text(var('polled_country')) %}
{% set wider = sql_text(var('wider_country')) %}

with polls as (
    select
        poll_id,
        source,
        file,
        country,
        pollster,
        start_date,
        end_date,
        date_precision,
        max(sample_size) as sample_size,
        sum(share) filter (where not is_rest) as total,
        list({ 'label': party_label, 'share': share }) filter (where not is_rest) as answers
    from (
        select
            *,
            regexp_full_match(
                {{ name_key('party_label') }}, 'oth|others?|dk|dontknow|undecided|wouldnotvote'
            ) as is_rest
        from {{ ref('stg_polls') }}
    )
    group by poll_id, source, file, country, pollster, start_date, end_date, date_precision
),

recent as (
    select
        min(end_date) as first_day,
        max(end_date) as last_day
    from polls
    where source = 'recent'
),

known_countries as (
    select distinct country from {{ ref('series_results') }}
    union distinct
    select {{ home }} as country from {{ ref('series_results') }}
    where country = {{ wider }}
)

select
    polls.*,
    case
        when polls.total is null then 'It names no party.'
        -- Rounding adds a few points at most.
        when polls.total > 1.1 then printf('Its shares sum to %.0f%%.', 100 * polls.total)
        when polls.country not in (select known_countries.country from known_countries)
            then printf('There are no results for the country "%s".', polls.country)
        -- The two spell pollsters differently, and only the recent file has sample sizes.
        when
            polls.source = 'pollbase'
            and polls.end_date between recent.first_day and recent.last_day
            then 'The file of recent polls covers its date.'
        when polls.file != first(polls.file) over same_poll
            then printf('%s has the same poll.', first(polls.file) over same_poll)
    end as reason
from polls
cross join recent
window same_poll as (
    partition by polls.country, lower(polls.pollster), polls.end_date
    order by polls.source = 'own' desc, polls.source = 'recent' desc, polls.file desc
)
