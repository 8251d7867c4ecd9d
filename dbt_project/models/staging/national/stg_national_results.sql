with parlgov as (
    select
        file,
        country_name_short as country,
        election_date,
        -- Unrelated parties can share an abbreviation.
        case
            when count(distinct party_id) over (partition by country, party_name_short) > 1
                then party_name_short || ' (' || cast(party_id as integer) || ')'
            else party_name_short
        end as party_label,
        vote_share / 100 as share
    from {{ part('raw_files', 'parlgov') }}
),

own as (
    select
        file,
        country,
        election_date,
        party as party_label,
        -- A file with no share above one is in fractions.
        vote_share / if(max(vote_share) over (partition by file) > 1, 100, 1) as share
    from {{ part('raw_files', 'own_results') }}
),

pollbase as (
    select
        file,
        {{ sql_text(var('polled_country')) }} as country,
        end_date as election_date,
        party as party_label,
        share / 100 as share
    from {{ part('raw_files', 'pollbase') }}
    where is_result
),

built_in as (
    select
        'seeds/national_series.csv' as file,
        country,
        election_date,
        party as party_label,
        vote_share / 100 as share
    from {{ ref('national_series') }}
)

{% for source in ['own', 'parlgov', 'pollbase', 'built_in'] %}
    select
        '{{ source }}' as source,
        file,
        country,
        cast(election_date as date) as election_date,
        party_label,
        share
    from {{ source }}
    {{ 'union all' if not loop.last }}
{% endfor %}
