with labels as (
    select distinct
        party_id,
        party_label
    from {{ ref('ward_candidates') }}
)

select
    labels.party_id,
    labels.party_label,
    coalesce(known.party, {{ name_key('labels.party_label') }}) as party,
    if(known.kind = 'main', known.party, 'Oth') as option,
    coalesce(known.kind, 'unknown') as kind
from labels
left join {{ ref('party_labels') }} as known
    on
        labels.party_id = known.party_id
        and labels.party_label = known.party_label
        and not known.is_predecessor
