{% set nations = "{'E': 'English', 'W': 'Welsh', 'S': 'Scottish', 'N': 'Northern Irish'}" %}

with councils as (
    select
        from_date,
        to_date,
        council,
        count(*) as wards,
        sum(from_electorate) as from_electorate,
        sum(to_electorate) as to_electorate,
        bool_or(is_among_voters) as is_among_voters,
        count_if(is_turnout_estimated) as estimated_turnouts,
        count_if(is_notional) as notional_wards,
        bool_or(has_best_candidates_only) as has_best_candidates_only,
        -- An official code starts with its nation's initial.
        min(ward_id[1]) filter (regexp_full_match(ward_id, '[EWSN]\d{8}')) as initial
    from {{ ref('candidate_pairs') }}
    where reason is null
    group by from_date, to_date, council
),

pairs as (
    select
        from_date,
        to_date,
        cast(sum(wards) as bigint) as wards,
        count(*) as councils,
        sum(from_electorate) as from_electorate,
        sum(to_electorate) as to_electorate,
        bool_or(is_among_voters) as is_among_voters,
        cast(sum(estimated_turnouts) as bigint) as estimated_turnouts,
        cast(sum(notional_wards) as bigint) as notional_wards,
        bool_or(has_best_candidates_only) as has_best_candidates_only,
        string_agg(council, '; ' order by wards desc, council asc) as council_names,
        array_to_string(
            list_transform(
                list_sort(list_distinct(list(initial))), lambda letter: map {{ nations }}[letter]
            ),
            ' and '
        ) as nations
    from councils
    group by from_date, to_date
),

-- If no pair has enough wards, the one that shares most stands in.
usable as (
    select * from pairs
    {% if not var('comparisons') %}
        qualify
            wards >= {{ var('comparison_wards') }}
            or (
                wards >= {{ var('min_wards') }}
                and row_number() over (order by wards desc, to_date desc, from_date desc) = 1
            )
    {% endif %}
),

-- Recent, but not at the cost of two thirds of the wards that this year or last can give.
headline as (
    select
        from_date,
        to_date
    from usable
    where year(to_date) + 1 >= (select max(year(latest.to_date)) from usable as latest)
    qualify 3 * wards >= max(wards) over ()
    order by to_date desc, from_date desc
    limit 1
),

elections as (
    select
        election_date,
        count(*) as wards
    from {{ ref('wards') }}
    group by election_date
),

local_pairs as (
    select
        usable.*,
        'local' as kind,
        usable.wards / earlier.wards as from_coverage,
        usable.wards / later.wards as to_coverage,
        if(usable.nations = 'English', days.english_wards, null) as wards_that_voted,
        headline.to_date is not null as is_headline
    from usable
    inner join elections as earlier on usable.from_date = earlier.election_date
    inner join elections as later on usable.to_date = later.election_date
    left join headline
        on usable.from_date = headline.from_date and usable.to_date = headline.to_date
    left join {{ ref('polling_days') }} as days
        on usable.to_date = days.election_date and days.kind = 'local'
    {% if not var('comparisons') %}
        -- And each of the last three elections against the last time that its seats were fought.
        qualify is_headline or (
            dense_rank() over (order by usable.to_date desc) <= 3
            and row_number() over (
                partition by usable.to_date
                order by abs(year(usable.to_date) - year(usable.from_date) - 4), usable.wards desc
            ) = 1
        )
    {% endif %}
),

general as (
    select
        from_date,
        to_date,
        'general' as kind,
        count(distinct seat_id) as wards,
        cast(sum(from_voters) as double) as from_electorate,
        cast(sum(to_voters) as double) as to_electorate,
        not bool_or(is_non_voter) as is_among_voters,
        string_agg(distinct nullif(nation, 'Unstated'), ', ' order by nullif(nation, 'Unstated'))
            as nations
    from {{ ref('general_pairs') }}
    {% if var('comparisons') %}
        where {{ is_named('from_date', 'to_date') }}
    {% endif %}
    group by from_date, to_date
    having count(distinct seat_id) >= {{ var('min_wards') }}
    {% if not var('comparisons') %}
        qualify row_number() over (order by to_date desc) <= 4
    {% endif %}
),

-- The flow tables are keyed by dates, so of two comparisons on the same days the local one stays.
chosen as (
    select * from local_pairs
    union all by name
    select general.*
    from general
    anti join local_pairs
        on general.from_date = local_pairs.from_date and general.to_date = local_pairs.to_date
)

select
    from_date,
    to_date,
    wards,
    councils,
    from_electorate,
    to_electorate,
    from_coverage,
    to_coverage,
    row_number() over (order by is_headline desc nulls last, to_date desc, from_date desc) = 1
        as is_latest,
    kind,
    if(
        kind = 'general',
        format('General elections: {:,} seats', wards) || coalesce(' in ' || nations, '') || '.',
        format(
            '{} elections: {:,} wards in {:,} councils, not a national sample. They are {}.',
            coalesce(nullif(nations, '') || ' local', 'Local'), wards, councils,
            if(
                wards_that_voted >= wards,
                format(
                    '{:.0f}% of the {:,} English wards that voted in {}',
                    100 * wards / wards_that_voted, wards_that_voted, year(to_date)
                ),
                format('{:.0f}% of those in the files of {}', 100 * to_coverage, year(to_date))
            )
        )
    ) as description,
    council_names,
    wards_that_voted,
    is_among_voters,
    coalesce(estimated_turnouts, 0) as estimated_turnouts,
    coalesce(notional_wards, 0) as notional_wards,
    coalesce(has_best_candidates_only, false) as has_best_candidates_only
from chosen
order by kind desc, to_date desc, from_date desc
