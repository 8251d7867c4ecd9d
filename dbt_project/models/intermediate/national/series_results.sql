with home as (
    select * from {{ ref('home_country') }}
),

from_seats as (
    select
        'general' as source,
        'general/' as file,
        -- A file that gives only a year is dated by its last day.
        if(
            strftime(election_date, '%m%d') = '1231',
            date_trunc('year', election_date)::date,
            election_date
        )
            as start_date,
        election_date,
        party as party_label,
        sum(votes) / sum(sum(votes)) over (partition by election_date) as share
    from {{ ref('seat_results') }}
    -- Northern Ireland has its own parties, and national polls leave it out.
    where not is_notional and nation is distinct from 'Northern Ireland'
    group by election_date, party
),

every_source as (
    select
        from_seats.*,
        home.country
    from from_seats, home
    union all by name
    select
        * exclude (party_id, country, party_label),
        -- "uk" is the UK, not a second country with a shorter history.
        coalesce(
            (
                select home.country from home
                where upper(home.country) = upper(results.country)
            ),
            min(country) over (partition by upper(country))
        ) as country,
        -- Unrelated parties can share an abbreviation.
        case
            when count(distinct party_id) over (partition by country, party_label) > 1
                then party_label || ' (' || party_id || ')'
            else party_label
        end as party_label
    from {{ ref('stg_national_results') }} as results
),

-- A result with only its year is of the election that another source dates in that year.
dated as (
    select
        given.* exclude (given.start_date, given.election_date),
        coalesce(exact.election_date, given.start_date) as start_date,
        coalesce(exact.election_date, given.election_date) as election_date
    from every_source as given
    left join lateral (
        select max(known.election_date) as election_date
        from every_source as known
        where
            known.country = given.country
            and known.start_date = known.election_date
            and known.election_date between given.start_date and given.election_date
    ) as exact on true
),

best_source as (
    select
        *,
        list_position(['general', 'own', 'parlgov', 'pollbase', 'built_in'], source) as preference
    from dated
    -- A user's files all count. Of a publisher's editions, the last does.
    qualify rank() over (
        partition by country, election_date
        order by preference asc, if(source = 'own', '', file) desc
    ) = 1
),

-- The party mapping is for the home country: another's "Labour" is another party.
keyed as (
    select
        best_source.*,
        best_source.country = home.country as is_home,
        labels.party as code,
        labels.is_predecessor,
        coalesce(labels.party, lower(best_source.party_label)) as party_key
    from best_source
    cross join home
    left join {{ ref('series_labels') }} as labels
        on
            best_source.country in (home.country, home.wider_country)
            and labels.party_id = ''
            and best_source.party_label = labels.party_label
),

named as (
    select
        *,
        -- The seat model reads the home country by its codes. Others keep their own names.
        coalesce(
            if(is_home, code, null),
            first(party_label) over (
                partition by country, party_key order by is_predecessor, election_date, party_label
            )
        ) as party
    from keyed
),

by_file as (
    select
        country,
        start_date,
        election_date,
        party,
        party_key,
        is_home,
        file,
        min(party_name) as party_name,
        sum(share) as share,
        count(*) - count(distinct party_label) as repeated_rows
    from named
    group by all
)

select
    country,
    min(start_date) as start_date,
    election_date,
    party,
    party_key,
    min(party_name) as party_name,
    bool_or(is_home) as is_home,
    max(share) as share,
    max(share) - min(share) as disagreement,
    max(repeated_rows) as repeated_rows,
    string_agg(file, ' and ' order by file) as file
from by_file
group by country, election_date, party, party_key
