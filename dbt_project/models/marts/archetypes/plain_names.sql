{# Standard deviations from the average seat: for a trait, and for a place to be named at all. #}
{% set striking, unusual = 0.75, 1 %}

with words as (
    select distinct on (variable) * from {{ ref('census_words') }}
),

census as (
    select * from {{ ref('archetype_inputs') }}
),

variables as (
    select
        census.variable,
        coalesce(any_value(words.people), census.variable) as people,
        avg(census.value) as average,
        stddev(census.value) as spread,
        bool_and(census.value between 0 and 1) as is_share
    from census
    left join words on census.variable = words.variable
    group by census.variable
),

weights as (
    select
        'archetype' as kind,
        cast(archetype as varchar) as code,
        seat_id,
        weight
    from {{ ref('archetype_weights') }}
    where method = 'simplex'
    union all
    select
        'voter group' as kind,
        voter_group as code,
        seat_id,
        share as weight
    from {{ ref('seat_groups') }}
    where seat_id in (select census.seat_id from census)
),

-- No seat is wholly of one group, so a group's profile is that of the tenth that have most of it.
strongest as (
    select * from weights
    qualify
        row_number() over (partition by kind, code order by weight desc, seat_id asc)
        <= greatest(3, count(*) over (partition by kind, code) / 10)
),

profiles as (
    select
        'archetype' as kind,
        cast(archetype as varchar) as code,
        variable,
        value
    from {{ ref('archetype_profiles') }}
    where method = 'simplex'
    union all
    select
        strongest.kind,
        strongest.code,
        census.variable,
        avg(census.value) as value
    from strongest
    inner join census on strongest.seat_id = census.seat_id
    where strongest.kind = 'voter group'
    group by strongest.kind, strongest.code, census.variable
),

worded as (
    select
        profiles.*,
        coalesce(words.topic, profiles.variable) as topic,
        abs(profiles.value - variables.average) / nullif(variables.spread, 0) as strength,
        case
            when words.variable is null
                then if(profiles.value > variables.average, 'high-', 'low-') || profiles.variable
            when profiles.value < variables.average then words.low
            when profiles.value >= coalesce(words.least, 0) then words.high
        end as word,
        if(
            variables.is_share,
            format(
                '{}, {:.0f}% (average {:.0f}%)',
                variables.people, 100 * profiles.value, 100 * variables.average
            ),
            format(
                '{}, {:,.1f} (average {:,.1f})',
                variables.people, profiles.value, variables.average
            )
        ) as figure
    from profiles
    inner join variables on profiles.variable = variables.variable
    left join words on profiles.variable = words.variable
),

traits as (
    select * from worded
    where word is not null and strength >= {{ striking }}
    qualify row_number() over (partition by kind, code, topic order by strength desc, word asc) = 1
),

listed as (
    select
        kind,
        code,
        list(word order by strength desc, word asc) as adjectives,
        list(figure order by strength desc, word asc) as figures
    from traits
    group by kind, code
    having max(strength) >= {{ unusual }}
),

described as (
    select
        kind,
        code,
        regexp_replace(array_to_string(adjectives[:2], ', '), '^(strongly .*), strongly', '\1 and')
            as adjectives,
        array_to_string(figures[:4], '; ') as description
    from listed
),

ranked as (
    select
        strongest.kind,
        strongest.code,
        list(
            coalesce(seats.seat_name, strongest.seat_id)
            order by strongest.weight desc, strongest.seat_id asc
        ) as seat_names
    from strongest
    left join {{ ref('seats') }} as seats on strongest.seat_id = seats.seat_id
    group by strongest.kind, strongest.code
),

-- A group's score adds unlike things, so its highest seats may be nothing like its profile.
exemplified as (
    select
        kind,
        code,
        array_to_string(
            seat_names[if(kind = 'archetype', 1, greatest(1, len(seat_names) // 2)):][:3], '; '
        ) as examples
    from ranked
),

by_rule as (
    select
        exemplified.*,
        described.description,
        coalesce(described.adjectives, 'typical') || ' areas' as phrase,
        count(*) over (partition by exemplified.kind, phrase) > 1 as is_shared
    from exemplified
    left join described on exemplified.kind = described.kind and exemplified.code = described.code
    union all by name
    select
        'variable' as kind,
        variable as code,
        people as phrase,
        false as is_shared
    from variables
)

select
    by_rule.kind,
    by_rule.code,
    coalesce(
        (
            select max(own.name) from {{ ref('place_names') }} as own
            where own.kind = by_rule.kind and lower(own.code) = lower(by_rule.code)
        ),
        upper(by_rule.phrase[1]) || by_rule.phrase[2:]
        || if(by_rule.is_shared, ' (' || by_rule.code || ')', '')
    ) as name,
    by_rule.description,
    by_rule.examples
from by_rule
order by by_rule.kind, length(by_rule.code), by_rule.code
