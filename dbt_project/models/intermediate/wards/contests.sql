with turnout_units as (
    -- Some files give a fraction under a heading that says per cent.
    select
        file,
        if(median(turnout) <= 1, 1, 100) as whole
    from {{ ref('contest_candidates') }}
    group by file
),

rows_together as (
    select
        contest_id,
        file,
        source,
        poll_date,
        council_key,
        ward_key,
        ward_code,
        is_by_election,
        min(file_row) as file_row,
        min(council) as council,
        min(council_spelling) as council_spelling,
        min(ward_name) as ward_name,
        bool_or(is_cancelled) as is_cancelled,
        count(*) as candidates,
        count(votes) as candidates_counted,
        sum(votes) as votes,
        min(votes) as fewest_votes,
        max(votes) as most_votes,
        max(seats) as seats,
        nullif(max(turnout), 0) as printed_turnout,
        nullif(max(electorate), 0) as electorate,
        nullif(max(ballots), 0) as ballots,
        min(seats) < max(seats) or min(turnout) < max(turnout)
        or min(electorate) < max(electorate) or min(ballots) < max(ballots) as rows_disagree
    from {{ ref('contest_candidates') }}
    group by all
),

slates as (
    select
        contest_id,
        sum(voters) as voters,
        bool_or(has_duplicate) as has_duplicate,
        bool_or(candidates > 1 and party_kind != 'independent') as has_slate,
        coalesce(bool_or(is_added), false) as is_added,
        bool_or(is_system_doubtful) as is_system_doubtful
    from {{ ref('contest_parties') }}
    group by contest_id
),

measured as (
    select
        contests.*,
        slates.voters,
        slates.has_duplicate,
        slates.has_slate,
        slates.is_added,
        slates.is_system_doubtful,
        coalesce(
            contests.printed_turnout / units.whole,
            contests.ballots / contests.electorate,
            -- With one seat, each vote is a ballot. A published turnout is never replaced.
            if(
                contests.source = 'own' and coalesce(contests.seats, 1) = 1,
                contests.votes / contests.electorate,
                null
            )
        ) as turnout
    from rows_together as contests
    inner join slates on contests.contest_id = slates.contest_id
    inner join turnout_units as units on contests.file = units.file
)

select
    contest_id,
    file,
    file_row,
    source,
    poll_date,
    council_key,
    ward_key,
    ward_code,
    council,
    council_spelling,
    coalesce(ward_name, ward_code) as ward_name,
    is_by_election,
    coalesce(seats, 1) as seats,
    candidates,
    votes,
    most_votes,
    voters,
    case
        when source = 'best_candidates' then 'best'
        when is_added then 'added'
        else 'averaged'
    end as slate_rule,
    turnout,
    electorate,
    ballots,
    -- What was not held, or not counted, is no fault of the file.
    case
        when is_cancelled then 'cancelled'
        -- A table with a row per party may have fewer rows than seats, but it has votes.
        when candidates <= if(most_votes > 0, 1, coalesce(seats, 1)) then 'uncontested'
        when coalesce(most_votes, 0) = 0 and coalesce(fewest_votes, 0) = 0 then 'no votes recorded'
        when candidates_counted < candidates then 'votes missing for a candidate'
    end as gap,
    case
        when poll_date is null
            then 'no polling day is known. Give a date, or a year that is in polling_days'
        when fewest_votes < 0 then 'a candidate has negative votes. Correct them'
        when has_duplicate and most_votes > 0
            then 'a row is duplicated (same name, party and votes). Remove one'
        when rows_disagree
            then 'its rows disagree on seats, turnout, electorate or ballots. Give one figure'
        when seats < 1 or seats != round(seats) then 'seats is not 1, 2, 3 or so on. Correct it'
        when least(electorate, ballots) < 0 then 'electorate or ballots is negative. Correct it'
        when seats is null and has_slate and not is_added
            then 'a party has several candidates, but seats is not given. Add it'
        when is_system_doubtful
            then 'running mates poll as unequally as under STV or a list. Add voting_system'
    end as fault
from measured
