with by_party as (
    select
        election_date,
        boundaries,
        is_notional,
        seat_code,
        party,
        cast(sum(votes) as bigint) as votes,
        max(electorate) as electorate,
        bool_or(is_speaker) as has_speaker,
        max(votes) as best_candidate_votes,
        arg_max(candidate_party, (votes, candidate_party)) as best_candidate_party,
        arg_max_null(candidate_name, (votes, candidate_party)) as best_candidate_name,
        arg_max(sitting_member_id, (votes, sitting_member_id)) as sitting_member_id
    from {{ ref('candidacies') }}
    group by election_date, boundaries, is_notional, seat_code, party
)

select
    by_party.election_date,
    by_party.boundaries,
    by_party.is_notional,
    seats.seat_id,
    seats.seat_code,
    seats.seat_name,
    seats.nation,
    seats.region,
    by_party.party,
    by_party.votes,
    by_party.votes / sum(by_party.votes) over contest as share,
    max(by_party.electorate) over contest as electorate,
    bool_or(by_party.has_speaker) over contest as is_speaker_seat,
    by_party.best_candidate_votes,
    by_party.best_candidate_party,
    by_party.best_candidate_name,
    by_party.sitting_member_id
from by_party
inner join {{ ref('seats') }} as seats
    on by_party.boundaries = seats.boundaries and by_party.seat_code = seats.seat_code
window contest as (partition by by_party.election_date, by_party.is_notional, seats.seat_id)
order by by_party.election_date, seats.seat_id, by_party.party
