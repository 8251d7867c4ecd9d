with by_party as (
    select
        election_date,
        seat_code,
        party,
        min(seat_name) as seat_name,
        min(file) as file,
        cast(sum(votes) as bigint) as votes,
        max(electorate) as electorate,
        max(votes) as best_candidate_votes,
        arg_max(candidate_party, (votes, candidate_party)) as best_candidate_party,
        arg_max_null(candidate_name, (votes, candidate_party)) as best_candidate_name
    from {{ ref('candidacies') }}
    where is_by_election
    group by election_date, seat_code, party
),

general as (
    select * from {{ ref('seat_results') }}
    where not is_notional
),

parliaments as (
    select distinct election_date from general
),

contests as (
    select distinct
        by_party.election_date,
        by_party.seat_code,
        by_party.seat_name,
        parliaments.election_date as previous_date
    from by_party
    asof left join parliaments on by_party.election_date > parliaments.election_date
),

-- By its code, or else by a name that only one seat has.
placed as (
    select
        contests.election_date,
        contests.seat_code,
        contests.previous_date,
        coalesce(
            min(coded.seat_id), if(count(distinct named.seat_id) = 1, min(named.seat_id), null)
        ) as seat_id
    from contests
    left join general as coded
        on contests.previous_date = coded.election_date and contests.seat_code = coded.seat_code
    left join general as named
        on
            contests.previous_date = named.election_date
            and {{ name_key('contests.seat_name') }} = {{ name_key('named.seat_name') }}
    group by all
)

select
    by_party.election_date,
    placed.previous_date,
    placed.seat_id,
    coalesce(seats.seat_code, by_party.seat_code) as seat_code,
    coalesce(seats.seat_name, by_party.seat_name) as seat_name,
    by_party.party,
    by_party.votes,
    by_party.votes / sum(by_party.votes) over contest as share,
    general.share as previous_share,
    max(by_party.electorate) over contest as electorate,
    by_party.best_candidate_votes,
    by_party.best_candidate_party,
    by_party.best_candidate_name,
    row_number() over (contest order by by_party.best_candidate_votes desc, by_party.party desc) = 1
        as is_winner,
    by_party.file
from by_party
inner join placed
    on by_party.election_date = placed.election_date and by_party.seat_code = placed.seat_code
left join {{ ref('seats') }} as seats on placed.seat_id = seats.seat_id
left join general
    on
        placed.previous_date = general.election_date
        and placed.seat_id = general.seat_id
        and by_party.party = general.party
window contest as (partition by by_party.election_date, by_party.seat_code)
order by by_party.election_date, by_party.seat_code, by_party.party
