{% set carried_nations = sql_text((var('carried_nations') or []) | join('|')) %}

-- A nation may have parties of its own, of which the national vote says nothing.
with results as (
    select * from {{ ref('seat_results') }}
    where nation is null or not list_contains(string_split({{ carried_nations }}, '|'), nation)
),

elections as (
    select distinct
        boundaries,
        election_date,
        is_notional
    from results
),

-- An election is compared with the last result on its own boundaries, which may be notional.
pairs as (
    select
        boundaries,
        election_date,
        is_notional,
        lag(election_date) over in_order as previous_date,
        lag(is_notional) over in_order as is_previous_notional
    from elections
    window in_order as (partition by boundaries order by election_date asc, is_notional desc)
    qualify not is_notional and previous_date < election_date
),

-- The main parties do not oppose the Speaker, so there is nothing to project.
later as (
    select
        results.*,
        pairs.previous_date,
        count(results.sitting_member_id) over (partition by results.election_date) > 0
            as names_members
    from results
    inner join pairs
        on
            results.boundaries = pairs.boundaries
            and results.election_date = pairs.election_date
            and results.is_notional = pairs.is_notional
    where not results.is_speaker_seat
),

earlier as (
    select
        pairs.election_date,
        results.seat_id,
        results.party,
        results.votes,
        results.best_candidate_votes
    from results
    inner join pairs
        on
            results.boundaries = pairs.boundaries
            and results.election_date = pairs.previous_date
            and results.is_notional = pairs.is_previous_notional
),

declarations as (
    select
        later.election_date,
        later.seat_id,
        max(listed.declared_at) as declared_at
    from later
    inner join {{ ref('stg_electorates') }} as listed
        on
            later.seat_code = listed.seat_code
            and listed.declared_at between later.election_date and later.election_date + 30
    group by later.election_date, later.seat_id
),

seats as (
    select distinct
        later.election_date,
        later.previous_date,
        later.seat_id,
        later.nation,
        later.region,
        later.names_members
    from later
    inner join earlier
        on later.election_date = earlier.election_date and later.seat_id = earlier.seat_id
),

-- Members are followed by their id, so a change of boundaries does not make them new.
sitting_before as (
    select
        election_date as previous_date,
        list(sitting_member_id) as member_ids
    from results
    where sitting_member_id is not null
    group by election_date
),

candidates as (
    select
        coalesce(later.election_date, earlier.election_date) as election_date,
        coalesce(later.seat_id, earlier.seat_id) as seat_id,
        coalesce(later.party, earlier.party) as party,
        earlier.votes as previous_votes,
        earlier.best_candidate_votes as previous_best_votes,
        later.votes,
        later.best_candidate_votes as best_votes,
        later.sitting_member_id
    from later
    full join earlier
        on
            later.election_date = earlier.election_date
            and later.seat_id = earlier.seat_id
            and later.party = earlier.party
)

select
    seats.election_date,
    seats.previous_date,
    seats.seat_id,
    seats.nation,
    seats.region,
    declarations.declared_at,
    candidates.party,
    candidates.previous_votes,
    candidates.previous_best_votes,
    candidates.votes,
    candidates.best_votes,
    case
        when not seats.names_members then null
        when candidates.sitting_member_id is null then 0
        when not list_contains(sitting_before.member_ids, candidates.sitting_member_id) then 1
        else 2
    end as terms_served
from seats
inner join candidates
    on seats.election_date = candidates.election_date and seats.seat_id = candidates.seat_id
left join declarations
    on seats.election_date = declarations.election_date and seats.seat_id = declarations.seat_id
left join sitting_before on seats.previous_date = sitting_before.previous_date
