-- Each file's one reading of a ward: the main poll before a by-election, a rerun before a
-- cancelled poll.
with readings as (
    select
        *,
        -- How far a turnout printed to that many places may have been rounded down.
        if(abs(turnout * 100 - round(turnout * 100)) < 1e-9, 0.01, 0.001) as rounding
    from {{ ref('contest_wards') }}
    qualify row_number() over (
        partition by election_date, ward_id, file
        order by is_by_election, gap is not null, poll_date, file_row
    ) = 1
),

ranked as (
    select
        *,
        row_number() over (
            partition by election_date, ward_id
            -- Files of one kind must agree, so only rounding is left to choose between them.
            order by
                list_position(
                    ['own', 'handbook', 'democracy_club', 'leap', 'best_candidates'], source
                ),
                rounding, turnout, file
        ) as preference
    from readings
),

-- A source without an electorate is checked against another's.
with_electorate as (
    select
        *,
        coalesce(
            electorate, ballots / turnout, arg_min(electorate, preference) over same_ward
        ) as checked_electorate,
        -- Democracy Club's electorates are optional extras. Alone, one cannot overrule a turnout.
        bool_or(source != 'democracy_club' and coalesce(electorate, ballots) > 0)
            over same_ward as is_electorate_official
    from ranked
    window same_ward as (partition by election_date, ward_id)
),

checked as (
    select
        *,
        coalesce(
            greatest(votes / seats, most_votes) > (turnout + rounding) * checked_electorate, false
        ) as has_too_many_votes,
        -- In 12,000 English wards of 2021 to 2026, the fewest votes were two thirds of the ballots.
        coalesce(gap is null and votes < turnout * checked_electorate / 2, false)
            as has_too_few_votes
    from with_electorate
)

select
    * exclude (
        checked_electorate, is_electorate_official, rounding, has_too_many_votes, has_too_few_votes
    ),
    (has_too_many_votes or has_too_few_votes) and not coalesce(is_electorate_official, false)
        as is_electorate_doubtful,
    case
        when turnout not between 0.01 and 1
            then format(
                'turnout is impossible: {:.4g}%. Give it as a percentage, from 1 to 100',
                turnout * 100
            )
        when (has_too_many_votes or has_too_few_votes) and is_electorate_official
            then format(
                'turnout is too {} for its votes: {:.1f}% and {:.0f}. Check it and the electorate',
                if(has_too_many_votes, 'low', 'high'), turnout * 100, votes
            )
    end as turnout_fault
from checked
