with elected as (
    select * from {{ ref('seat_results') }}
    where not is_notional
    qualify
        election_date = max(election_date) over ()
        and row_number() over (
            partition by election_date, seat_id order by best_candidate_votes desc, party desc
        ) = 1
),

stated as (
    select
        changes.*,
        -- By its code, or else by a name that only one seat has.
        coalesce(
            min(coded.seat_id), if(count(named.seat_id) = 1, min(named.seat_id), null)
        ) as seat_id
    from {{ ref('member_changes') }} as changes
    left join elected as coded on changes.seat = coded.seat_code
    left join elected as named on {{ name_key('changes.seat') }} = {{ name_key('named.seat_name') }}
    group by all
)

select
    seat_id,
    seat_name,
    'general_election' as basis,
    election_date as since,
    best_candidate_name as member_name,
    best_candidate_party as party,
    party as pooled_party
from elected
union all by name
select
    seat_id,
    seat_name,
    'by_election' as basis,
    election_date as since,
    best_candidate_name as member_name,
    best_candidate_party as party,
    party as pooled_party
from {{ ref('by_election_results') }}
where
    is_winner
    and seat_id is not null
    and previous_date in (select elected.election_date from elected)
union all by name
select
    stated.seat_id,
    stated.seat as seat_name,
    'stated' as basis,
    stated.since,
    stated.member_name,
    coalesce(labels.party, stated.party) as party,
    case
        when labels.kind != 'independent' then labels.party
        when stated.party is not null then 'Oth'
    end as pooled_party
from stated
left join {{ ref('party_labels') }} as labels
    on labels.party_id = '' and stated.party = labels.party_label
