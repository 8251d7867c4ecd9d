with labels as (
    select distinct
        party_id,
        party_label
    from {{ ref('ward_candidates') }}
),

-- Ways to recognise a label, best first. A joint ticket goes to its first known party.
keys as (
    select
        *,
        [party_id, party_label]
        || list_transform(
            regexp_extract_all(regexp_extract(party_id, '^joint-party:(.*)', 1), '\d+'),
            lambda id: 'PP' || id
        )
        || regexp_split_to_array(party_label, '(?i) and |[&/+]') as spellings
    from labels
),

tries as (
    select
        party_id,
        party_label,
        unnest(spellings) as spelling,
        generate_subscripts(spellings, 1) as preference
    from keys
),

matched as (
    select
        tries.party_id,
        tries.party_label,
        arg_min(known.party, tries.preference) as party,
        arg_min(known.kind, tries.preference) as kind
    from tries
    left join {{ ref('party_labels') }} as known
        on
            {{ name_key('tries.spelling') }} = known.label_key
            and not known.is_predecessor
            and (tries.preference <= 2 or known.kind != 'independent')
    group by all
)

select
    party_id,
    party_label,
    coalesce(party, {{ name_key('party_label') }}) as party,
    if(kind = 'main', party, 'Oth') as option,
    coalesce(kind, 'unknown') as kind
from matched
