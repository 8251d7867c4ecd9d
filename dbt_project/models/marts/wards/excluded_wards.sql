select
    pairs.from_date,
    pairs.to_date,
    pairs.ward_id,
    pairs.ward_name,
    pairs.council,
    pairs.reason
from {{ ref('candidate_pairs') }} as pairs
inner join {{ ref('comparisons') }} as comparisons
    on pairs.from_date = comparisons.from_date and pairs.to_date = comparisons.to_date
where pairs.reason is not null and comparisons.kind = 'local'
