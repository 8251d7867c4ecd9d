with pairs as (
    select pairs.*
    from {{ ref('candidate_pairs') }} as pairs
    semi join {{ ref('comparisons') }} as comparisons
        on
            pairs.from_date = comparisons.from_date
            and pairs.to_date = comparisons.to_date
            and comparisons.kind = 'local'
    where pairs.reason is null
),

votes as not materialized (
    select * from {{ ref('ward_votes') }}
    union all by name
    select * from {{ ref('notional_ward_votes') }}
),

standing as (
    select distinct
        pairs.from_date,
        pairs.to_date,
        votes.party
    from pairs
    inner join votes on pairs.ward_id = votes.ward_id
    semi join {{ ref('parties') }} as parties
        on votes.party = parties.party and parties.kind = 'regional'
    where votes.election_date in (pairs.from_date, pairs.to_date)
),

options as (
    select
        comparisons.from_date,
        comparisons.to_date,
        parties.party,
        parties.kind = 'non_voter' as is_non_voter
    from {{ ref('comparisons') }} as comparisons
    cross join {{ ref('parties') }} as parties
    left join standing
        on
            comparisons.from_date = standing.from_date
            and comparisons.to_date = standing.to_date
            and parties.party = standing.party
    where
        case parties.kind
            when 'regional' then standing.party is not null
            when 'non_voter' then not comparisons.is_among_voters
            else true
        end
)

select
    pairs.from_date,
    pairs.to_date,
    pairs.ward_id,
    pairs.ward_name,
    pairs.council,
    options.party as option,
    if(
        options.is_non_voter,
        1 - pairs.from_turnout,
        coalesce(earlier.share, 0) * pairs.from_turnout
    ) as from_share,
    if(options.is_non_voter, 1 - pairs.to_turnout, coalesce(later.share, 0) * pairs.to_turnout)
        as to_share,
    options.is_non_voter or earlier.party is not null as from_stood,
    options.is_non_voter or later.party is not null as to_stood,
    pairs.from_electorate,
    pairs.to_electorate,
    pairs.is_electorate_derived,
    pairs.is_turnout_estimated,
    pairs.is_notional
from pairs
inner join options on pairs.from_date = options.from_date and pairs.to_date = options.to_date
left join votes as earlier
    on
        pairs.from_date = earlier.election_date
        and pairs.ward_id = earlier.ward_id
        and options.party = earlier.party
left join votes as later
    on
        pairs.to_date = later.election_date
        and pairs.ward_id = later.ward_id
        and options.party = later.party
