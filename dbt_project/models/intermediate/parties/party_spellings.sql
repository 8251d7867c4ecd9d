select
    party_id,
    party_label
from {{ ref('ward_candidates') }}
union distinct
select
    '' as party_id,
    party_label
from {{ ref('stg_candidacies') }}
where party_label is not null
union distinct
select
    '' as party_id,
    party as party_label
from {{ ref('member_changes') }}
where party is not null
