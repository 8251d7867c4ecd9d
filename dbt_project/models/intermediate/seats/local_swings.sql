-- Seats are projected as shares of those who vote, so wards are too.
select
    pairs.from_date,
    pairs.to_date,
    pairs.ward_id,
    pairs.option as party,
    pairs.from_share / sum(pairs.from_share) over ward as from_share,
    pairs.to_share / sum(pairs.to_share) over ward as to_share
from {{ ref('ward_pairs') }} as pairs
inner join {{ ref('parties') }} as parties on pairs.option = parties.party
where parties.kind != 'non_voter'
window ward as (partition by pairs.from_date, pairs.to_date, pairs.ward_id)
