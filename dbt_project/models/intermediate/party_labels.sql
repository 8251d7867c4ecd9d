with labels as (
    select
        party,
        kind,
        false as is_predecessor,
        unnest([party, name] || string_split(coalesce(labels, ''), '|')) as label
    from {{ ref('party_mapping') }}
    where kind not in ('other', 'non_voter')
    union all
    select
        party,
        kind,
        true as is_predecessor,
        unnest(string_split(predecessors, '|')) as label
    from {{ ref('party_mapping') }}
)

select distinct
    {{ name_key('label') }} as label_key,
    party,
    kind,
    is_predecessor
from labels
where label_key != ''
