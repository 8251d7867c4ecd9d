with dates as (
    select distinct election_date from {{ ref('wards') }}
    where not is_by_election
),

date_pairs as (
    select
        earlier.election_date as from_date,
        later.election_date as to_date
    from dates as earlier
    inner join dates as later on earlier.election_date < later.election_date
    {% if var('comparisons') %}
        where {{ is_named('earlier.election_date', 'later.election_date') }}
    {% else %}
        -- In calendar years, because polling day drifts: 6 May 2021 to 7 May 2026 is five.
        where
            year(later.election_date) - year(earlier.election_date) <= {{ var('max_years_apart') }}
    {% endif %}
),

later as (
    select
        date_pairs.*,
        wards.*
    from date_pairs
    inner join {{ ref('wards') }} as wards on date_pairs.to_date = wards.election_date
),

notional as (
    select
        election_date,
        ward_id,
        sum(voters) as voters,
        any_value(turnout) as turnout,
        any_value(electorate) as electorate,
        any_value(is_turnout_estimated) as is_turnout_estimated
    from {{ ref('notional_ward_votes') }}
    group by election_date, ward_id
),

earlier as (
    select
        date_pairs.*,
        wards.*,
        false as is_notional
    from date_pairs
    inner join {{ ref('wards') }} as wards on date_pairs.from_date = wards.election_date
    union all by name
    select
        later.from_date,
        later.to_date,
        notional.*,
        if(notional.turnout is null, 'no turnout', null) as problem,
        false as is_electorate_derived,
        true as is_notional
    from later
    inner join notional
        on later.from_date = notional.election_date and later.ward_id = notional.ward_id
),

joined as (
    select
        coalesce(earlier.from_date, later.from_date) as from_date,
        coalesce(earlier.to_date, later.to_date) as to_date,
        coalesce(later.ward_id, earlier.ward_id) as ward_id,
        coalesce(later.ward_name, earlier.ward_name) as ward_name,
        coalesce(later.council, earlier.council) as council,
        coalesce(later.name_key, earlier.name_key) as name_key,
        earlier.electorate as from_electorate,
        later.electorate as to_electorate,
        earlier.turnout as from_turnout,
        later.turnout as to_turnout,
        earlier.voters as from_voters,
        later.voters as to_voters,
        later.voters / earlier.voters as voters_ratio,
        later.electorate / earlier.electorate as electorate_ratio,
        coalesce(earlier.is_notional, false) as is_notional,
        earlier.is_electorate_derived or later.is_electorate_derived as is_electorate_derived,
        earlier.is_turnout_estimated or later.is_turnout_estimated as is_turnout_estimated,
        'best' in (earlier.slate_rule, later.slate_rule) as has_best_candidates_only,
        earlier.is_notional or (earlier.has_code and later.has_code) as is_matched_by_code,
        if(earlier.is_by_election, 'by-election', earlier.problem) as from_problem,
        if(later.is_by_election, 'by-election', later.problem) as to_problem,
        earlier.ward_id is null as is_new,
        later.ward_id is null as is_gone
    from earlier
    full join later
        on
            earlier.from_date = later.from_date
            and earlier.to_date = later.to_date
            and earlier.ward_id = later.ward_id
),

-- Where turnouts are too scarce to use, the voters stand in for the electorate.
based as (
    select
        *,
        not (is_new or is_gone)
        and coalesce(nullif(from_problem, 'no turnout'), nullif(to_problem, 'no turnout')) is null
            as has_votes,
        count_if(has_votes and coalesce(from_problem, to_problem) is null) over pair
        < least({{ var('comparison_wards') }}, count_if(has_votes) over pair / 2) as is_among_voters
    from joined
    window pair as (partition by from_date, to_date)
),

paired as (
    select
        * replace (
            {% for side in ['from', 'to'] %}
                if(is_among_voters, nullif({{ side }}_problem, 'no turnout'), {{ side }}_problem)
                    as {{ side }}_problem,
                if(is_among_voters, 1, {{ side }}_turnout) as {{ side }}_turnout,
                if(is_among_voters, {{ side }}_voters, {{ side }}_electorate)
                    as {{ side }}_electorate,
            {% endfor %}
            is_turnout_estimated and not is_among_voters as is_turnout_estimated
        )
    from based
),

changes as (
    select
        from_date,
        to_date,
        ward_id,
        unnest(['voters', 'electorate']) as measure,
        unnest([try(ln(voters_ratio)), try(ln(electorate_ratio))]) as change,
        -- In 6,000 English pairs of 2021 to 2026, votes moved under 2.3-fold and a roll 1.7-fold.
        unnest([ln(3), ln(2)]) as least_jump
    from paired
    where from_problem is null and to_problem is null
),

-- Against the typical ward, since a whole election can have twice the turnout of another, and
-- by five standard deviations (each 1.48 median deviations), since small wards move more.
freaks as (
    select distinct
        from_date,
        to_date,
        ward_id
    from changes
    window alike as (partition by from_date, to_date, measure)
    qualify
        abs(change - median(change) over alike)
        > greatest(least_jump, 5 * 1.48 * mad(change) over alike)
),

measured as (
    select
        paired.*,
        freaks.ward_id is not null as is_freak
    from paired
    left join freaks
        on
            paired.from_date = freaks.from_date
            and paired.to_date = freaks.to_date
            and paired.ward_id = freaks.ward_id
)

select
    from_date,
    to_date,
    ward_id,
    ward_name,
    council,
    from_electorate,
    to_electorate,
    from_turnout,
    to_turnout,
    is_among_voters,
    is_electorate_derived,
    is_turnout_estimated,
    has_best_candidates_only,
    is_notional,
    case
        when
            (is_new or is_gone)
            and bool_or(is_new or is_notional) over same_name and bool_or(is_gone) over same_name
            then 'its code changed, so its boundaries may have'
        when is_new then 'no result on ' || from_date
        when is_gone then 'no result on ' || to_date
        when from_problem is not null then from_problem || ' on ' || from_date
        when to_problem is not null then to_problem || ' on ' || to_date
        when
            not is_matched_by_code
            -- A derived electorate carries every error of the turnout, so it must double or halve.
            and abs(ln(electorate_ratio))
            > ln(1 + if(is_electorate_derived, 1, {{ var('max_electorate_change') }}))
            then 'matched by name only, and its electorate jumped'
        when is_freak
            then format(
                'a freak: its votes changed {:.1f}-fold and its electorate {:.1f}-fold',
                voters_ratio, electorate_ratio
            )
    end as reason
from measured
window same_name as (partition by from_date, to_date, name_key)
