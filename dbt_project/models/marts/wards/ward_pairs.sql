select
    pairs.from_date,
    pairs.to_date,
    pairs.ward_id,
    pairs.ward_name,
    pairs.council,
    earlier.option,
    earlier.share as from_share,
    later.share as to_share,
    earlier.stood as from_stood,
    later.stood as to_stood,
    pairs.from_electorate,
    pairs.to_electorate,
    pairs.is_electorate_derived
from {{ ref('candidate_pairs') }} as pairs
inner join {{ ref('comparisons') }} as comparisons
    on pairs.from_date = comparisons.from_date and pairs.to_date = comparisons.to_date
inner join {{ ref('ward_shares') }} as earlier
    on pairs.from_date = earlier.election_date and pairs.ward_id = earlier.ward_id
inner join {{ ref('ward_shares') }} as later
    on
        pairs.to_date = later.election_date
        and pairs.ward_id = later.ward_id
        and earlier.option = later.option
where pairs.reason is null
