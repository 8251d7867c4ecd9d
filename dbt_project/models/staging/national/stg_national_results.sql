with results as (
    select
        'own' as source,
        file,
        country,
        start_date,
        end_date as election_date,
        party,
        share
    from {{ source('history', 'own_results') }}
    union all by name
    select
        'parlgov' as source,
        file,
        country_name_short as country,
        election_date,
        party_id,
        party_name_short as party,
        party_name_english as party_name,
        vote_share / 100 as share
    from {{ source('history', 'parlgov') }}
    union all by name
    select
        'pollbase' as source,
        file,
        {{ britain() }} as country,
        end_date as election_date,
        party,
        share / 100 as share
    from {{ source('polls', 'pollbase') }}
    where is_result
    union all by name
    select
        'built_in' as source,
        'seeds/national_series.csv' as file,
        country,
        election_date,
        party,
        vote_share / 100 as share
    from {{ ref('national_series') }}
)

select
    source,
    file,
    country,
    cast(coalesce(start_date, election_date) as date) as start_date,
    cast(election_date as date) as election_date,
    cast(party_id as integer) as party_id,
    party as party_label,
    party_name,
    share
from results
