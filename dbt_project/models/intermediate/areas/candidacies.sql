with general_days as (
    select
        year(election_date) as election_year,
        min(election_date) as election_date
    from {{ ref('polling_days') }}
    where kind = 'general'
    group by election_year
    -- A year with two elections does not say which day is meant.
    having count(*) = 1
),

dated as (
    select
        candidates.* exclude (candidates.election_date, candidates.boundaries),
        candidates.boundaries as stated_boundaries,
        coalesce(candidates.election_date, general_days.election_date) as election_date
    from {{ ref('stg_candidacies') }} as candidates
    left join general_days on candidates.file_year = general_days.election_year
),

placed as (
    select
        dated.*,
        coalesce(
            dated.stated_boundaries,
            (
                -- A notional result recounts an election on the boundaries that came next.
                select
                    case
                        when dated.is_notional
                            then min(sets.boundaries) filter (sets.boundaries > dated.file_year)
                        else
                            max(sets.boundaries)
                            filter (sets.boundaries <= year(dated.election_date))
                    end
                from {{ ref('boundary_sets') }} as sets
            ),
            year(dated.election_date)
        ) as boundaries
    from dated
),

electorates as (
    select
        coalesce(seats.election_date, general_days.election_date) as election_date,
        seats.seat_code,
        max(seats.electorate) as electorate,
        max(seats.valid_votes) as valid_votes
    from {{ ref('stg_electorates') }} as seats
    left join general_days on seats.file_year = general_days.election_year
    group by all
)

select
    placed.file,
    placed.election_date,
    -- A by-election is on the seats of its parliament, which by_election_results finds.
    cast(if(placed.is_by_election, null, placed.boundaries) as integer) as boundaries,
    placed.is_notional,
    placed.is_by_election,
    coalesce(revised.seat_code, placed.seat_code) as seat_code,
    placed.seat_name,
    placed.nation,
    placed.region,
    case
        when starts_with(placed.candidate, placed.first_name || ' ') then placed.candidate
        else nullif(concat_ws(' ', placed.first_name, placed.candidate), '')
    end as candidate_name,
    placed.party_label,
    case when labels.kind != 'independent' then labels.party else 'Oth' end as party,
    lower(placed.party_label) in ('spk', 'speaker', 'commons speaker') as is_speaker,
    case when is_speaker then 'Spk' else coalesce(labels.party, placed.party_label) end
        as candidate_party,
    placed.votes,
    placed.sitting_member_id,
    coalesce(placed.electorate, electorates.electorate) as electorate,
    coalesce(placed.valid_votes, electorates.valid_votes) as valid_votes
from placed
left join {{ ref('stg_revised_codes') }} as revised
    on placed.boundaries = revised.boundaries and placed.seat_code = revised.withdrawn_code
left join electorates
    on
        placed.election_date = electorates.election_date
        and placed.seat_code = electorates.seat_code
left join {{ ref('party_labels') }} as labels
    on labels.party_id = '' and placed.party_label = labels.party_label
