with labels as (
    select distinct
        party_id,
        party_label
    from {{ ref('ward_candidates') }}
)

select
    labels.party_id,
    labels.party_label,
    if(not known.is_predecessor, known.party, {{ name_key('labels.party_label') }}) as party,
    if(not known.is_predecessor and known.kind != 'independent', known.party, 'Oth') as option,
    coalesce(known.kind, 'unknown') as kind
from labels
left join {{ ref('party_labels') }} as known
    on labels.party_id = known.party_id and labels.party_label = known.party_label
