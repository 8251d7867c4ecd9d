with parties as (
    select
        contest_id,
        hash(file, poll_date, council_key) as council_poll,
        ward_code,
        max(voting_system) as voting_system,
        max(seats) as seats,
        sum(votes) as votes,
        max(coalesce(ballots, electorate * turnout / if(turnout > 1, 100, 1))) as ballots,
        if(
            count(*) > 1 and any_value(party_kind) != 'independent' and max(votes) > 0,
            min(votes) / max(votes),
            null
        ) as weakest_to_best
    from {{ ref('contest_candidates') }}
    group by contest_id, council_poll, ward_code, party
),

contests as (
    select
        contest_id,
        council_poll,
        ward_code,
        max(voting_system) as voting_system,
        max(seats) as seats,
        -- With 3% to spare for a turnout that was rounded down.
        sum(votes) <= 1.03 * nullif(max(ballots), 0) as has_one_vote_each,
        median(weakest_to_best) as weakest_to_best
    from parties
    group by contest_id, council_poll, ward_code
),

-- A council has one system, so a lone ward whose votes match its ballots has a wrong turnout.
councils as (
    select
        council_poll,
        min(voting_system) as voting_system,
        count_if(seats > 1 and has_one_vote_each) > count(has_one_vote_each) / 2
            as has_one_vote_each,
        count(has_one_vote_each) > 0 as has_ballots,
        median(weakest_to_best) as weakest_to_best
    from contests
    group by council_poll
),

judged as (
    select
        contests.contest_id,
        contests.seats,
        councils.weakest_to_best,
        case
            when councils.voting_system is not null
                then coalesce(contests.voting_system, councils.voting_system) in (
                    'STV', 'single transferable vote', 'SNTV', 'open list'
                )
            -- The wards of Scotland and the electoral areas of Northern Ireland use STV.
            when contests.ward_code[:3] in ('S13', 'N10') then true
            when councils.has_ballots then councils.has_one_vote_each
            when contests.ward_code[:3] in ('E05', 'E58') then false
        end as is_added
    from contests
    inner join councils on contests.council_poll = councils.council_poll
)

select
    contest_id,
    seats,
    coalesce(is_added, false) as is_added,
    -- In 331 English and Welsh council elections of 2016 to 2019, a party's weakest candidate
    -- typically had at least 0.63 of its best one's vote. In most Scottish ones, under 0.6.
    coalesce(is_added is null and seats > 1 and weakest_to_best < 0.6, false)
        as is_system_doubtful
from judged
