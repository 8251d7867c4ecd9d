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
        coalesce(
            candidates.election_date,
            general_days.election_date,
            -- Only Britain's polling days are known. Elsewhere a year stands for its last day.
            if(folder.is_british, null, make_date(candidates.file_year, 12, 31))
        ) as election_date
    from {{ ref('stg_candidacies') }} as candidates
    cross join {{ ref('stg_folder') }} as folder
    left join general_days on candidates.file_year = general_days.election_year
),

fought as (
    select distinct
        election_date,
        seat_code,
        {{ name_key('seat_name') }} as seat_name
    from dated
    where is_notional is not true and is_by_election is not true
),

elections as (
    select
        election_date,
        lag(election_date) over (order by election_date) as previous_date,
        least(count(*), lag(count(*)) over (order by election_date)) as most_in_common
    from fought
    group by election_date
),

-- A few seats are renamed between elections, and a file may lack some. A review renames far more.
reviews as (
    select elections.election_date
    from elections
    inner join fought on elections.election_date = fought.election_date
    left join fought as earlier
        on
            elections.previous_date = earlier.election_date
            and fought.seat_code = earlier.seat_code
            and fought.seat_name = earlier.seat_name
    group by elections.election_date, elections.most_in_common
    having count(earlier.seat_code) < 0.85 * elections.most_in_common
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
            year(reviews.election_date),
            year(dated.election_date)
        ) as boundaries
    from dated
    asof left join reviews on dated.election_date >= reviews.election_date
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
