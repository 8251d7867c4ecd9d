{% set home = sql_text(var('polled_country')) %}
{% set wider = sql_text(var('wider_country')) %}

with from_seats as (
    select
        'general' as source,
        'general/' as file,
        {{ home }} as country,
        election_date,
        party as party_label,
        sum(votes) / sum(sum(votes)) over (partition by election_date) as share
    from {{ ref('seat_results') }}
    -- Northern Ireland has its own parties, and national polls leave it out.
    where not is_notional and nation is distinct from 'Northern Ireland'
    group by election_date, party
),

every_source as (
    select * from from_seats
    union all by name
    -- "uk" is the UK, not a second country with a shorter history.
    select * replace (min(country) over (partition by upper(country)) as country)
    from {{ ref('stg_national_results') }}
),

best_source as (
    select
        *,
        list_position(['general', 'own', 'parlgov', 'pollbase', 'built_in'], source) as preference
    from every_source
    qualify rank() over (partition by country, election_date order by preference asc, file desc) = 1
),

-- The party mapping is for the home country: another's "Labour" is another party.
keyed as (
    select
        best_source.*,
        labels.party as code,
        labels.is_predecessor,
        coalesce(labels.party, lower(best_source.party_label)) as party_key
    from best_source
    left join {{ ref('party_labels') }} as labels
        on
            best_source.country in ({{ home }}, {{ wider }})
            and labels.party_id = ''
            and best_source.party_label = labels.party_label
),

named as (
    select
        *,
        -- The seat model reads the home country by its codes. Others keep their own names.
        coalesce(
            if(country = {{ home }}, code, null),
            first(party_label) over (
                partition by country, party_key order by is_predecessor, election_date, party_label
            )
        ) as party
    from keyed
)

select
    country,
    election_date,
    party,
    party_key,
    sum(share) as share,
    count(*) - count(distinct party_label) as repeated_rows,
    any_value(file) as file
from named
group by country, election_date, party, party_key
