with parties as (
    select
        contest_id,
        hash(file, poll_date, council_key) as council_poll,
        ward_code,
        max(voting_system) as voting_system,
        max(seats) as seats,
        sum(votes) as votes,
        max(coalesce(ballots, electorate * turnout / if(turnout > 1, 100, 1))) as ballots,
        count_if(party_kind != 'independent') as slate,
        if(slate > 1, min(votes) / nullif(max(votes), 0), null) as weakest_to_best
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
        max(slate) >= max(seats) as has_full_slate,
        avg(weakest_to_best) as weakest_to_best
    from parties
    group by contest_id, council_poll, ward_code
),

-- A council has one system, so a lone ward whose votes match its ballots has a wrong turnout.
councils as (
    select
        council_poll,
        min(voting_system) as voting_system,
        count(has_one_vote_each) > 0 as has_ballots,
        count_if(seats > 1 and has_one_vote_each) > count(has_one_vote_each) / 2
            as has_one_vote_each,
        count_if(seats > 1) as shared_wards,
        avg(weakest_to_best) as weakest_to_best,
        -- Under STV a party fields only as many as it can elect. One had a full slate in at most 8%
        -- of a Scottish council's wards, and at least 40% in 613 English and Welsh elections.
        count(weakest_to_best) > 0 and count_if(seats > 1 and has_full_slate) < shared_wards / 4
            as has_short_slates
    from contests
    group by council_poll
),

judged as (
    select
        contests.contest_id,
        contests.seats,
        -- With a vote for each seat, running mates seldom poll under two thirds of each other's
        -- vote, and in those elections never under half. On an open list they do by far.
        councils.weakest_to_best < if(councils.has_short_slates, 0.65, 0.25) as are_unequal,
        case
            when councils.voting_system is not null
                then coalesce(contests.voting_system, councils.voting_system) in (
                    'STV', 'single transferable vote', 'SNTV', 'open list'
                )
            -- The wards of Scotland and the electoral areas of Northern Ireland use STV.
            when contests.ward_code[:3] in ('S13', 'N10') then true
            when councils.has_ballots then councils.has_one_vote_each
            when contests.ward_code[:3] in ('E05', 'E58') then false
            when councils.has_short_slates and councils.shared_wards >= 5 then true
        end as is_added
    from contests
    inner join councils on contests.council_poll = councils.council_poll
)

select
    contest_id,
    seats,
    coalesce(is_added, false) as is_added,
    coalesce(is_added is null and seats > 1 and are_unequal, false) as is_system_doubtful
from judged
