{% set carried_nations = sql_text((var('carried_nations') or []) | join('|')) %}

with latest as (
    select * from {{ ref('seat_results') }}
    qualify rank() over (order by election_date desc, boundaries desc, is_notional asc) = 1
),

won as (
    select
        election_date,
        seat_id,
        seat_name,
        nation,
        region,
        cast(sum(votes) as bigint) as seat_votes,
        arg_max(party, (best_candidate_votes, party)) as winner,
        arg_max(best_candidate_party, (best_candidate_votes, party)) as winning_party,
        arg_max_null(sitting_member_id, (best_candidate_votes, party)) is null as was_new,
        bool_or(is_speaker_seat) as is_speaker_seat
    from latest
    group by election_date, seat_id, seat_name, nation, region
),

-- A notional result has no members, so there its winners stand in for them.
seats as (
    select
        won.*,
        coalesce(members.pooled_party, won.winner) as holder,
        coalesce(members.party, won.winning_party) as member_party,
        won.was_new or coalesce(members.elected_on > won.election_date, false) as is_first_term,
        case
            when won.is_speaker_seat then 'Speaker'
            when list_contains(string_split({{ carried_nations }}, '|'), won.nation)
                then coalesce(members.party, won.winning_party, won.nation)
        end as carried_as
    from won
    left join {{ ref('seat_members') }} as members on won.seat_id = members.seat_id
),

stood_in as (
    select distinct
        nation,
        region,
        party
    from latest
),

-- Main parties stand everywhere, a regional party throughout the regions where it stood, and
-- others where they stood last time or have the member.
projected as (
    select
        seats.seat_id,
        parties.party,
        latest.votes,
        latest.best_candidate_votes,
        -- Every member is taken to stand again.
        case
            when (select count(members.sitting_member_id) from latest as members) = 0 then null
            when parties.party != seats.holder then 0
            when seats.is_first_term then 1
            else 2
        end as terms_served
    from seats
    cross join {{ ref('parties') }} as parties
    left join latest on seats.seat_id = latest.seat_id and parties.party = latest.party
    left join stood_in
        on
            seats.nation is not distinct from stood_in.nation
            and seats.region is not distinct from stood_in.region
            and parties.party = stood_in.party
    where
        seats.carried_as is null
        and (
            latest.party is not null
            or parties.party = seats.holder
            or parties.kind = 'main'
            or (parties.kind = 'regional' and stood_in.party is not null)
        )
)

select
    seats.election_date,
    seats.seat_id,
    seats.seat_name,
    seats.nation,
    seats.region,
    seats.member_party,
    coalesce(seats.carried_as, projected.party) as party,
    if(seats.carried_as is null, projected.votes, seats.seat_votes) as votes,
    projected.best_candidate_votes,
    projected.terms_served,
    seats.carried_as is not null as is_carried_over,
    {{ name_key('coalesce(seats.carried_as, projected.party)') }} in (
        select {{ name_key('silent.party') }} from {{ ref('non_voting_parties') }} as silent
        where silent.party is not null
    ) as is_non_voting
from seats
left join projected on seats.seat_id = projected.seat_id
