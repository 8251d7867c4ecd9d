with candidates as (
    select * from {{ ref('ward_candidates') }}
),

council_spellings as (
    select
        council_spelling,
        {{ council_key('council_spelling') }} as council_key
    from candidates
    group by council_spelling
),

-- Names are normalised once each, not once a row.
wards as (
    select
        ward_spelling,
        coalesce(nullif({{ name_key('ward_spelling') }}, ''), ward_spelling) as ward_key
    from candidates
    group by ward_spelling
),

keyed as (
    select
        candidates.*,
        coalesce(aliases.council_key, councils.council_key) as council_key,
        wards.ward_key,
        labels.party,
        labels.option,
        labels.kind as party_kind
    from candidates
    inner join council_spellings as councils
        on candidates.council_spelling = councils.council_spelling
    left join {{ council_aliases() }} as aliases on councils.council_key = aliases.alias_key
    inner join wards on candidates.ward_spelling = wards.ward_spelling
    inner join {{ ref('ward_party_labels') }} as labels
        on candidates.party_id = labels.party_id and candidates.party_label = labels.party_label
),

-- People type a ward's code on its first row only.
named_wards as (
    select
        file,
        council_key,
        ward_key,
        poll_date,
        if(min(ward_code) = max(ward_code), min(ward_code), null) as only_code
    from keyed
    group by all
),

coded as (
    select keyed.* replace (coalesce(keyed.ward_code, named_wards.only_code) as ward_code)
    from keyed
    left join named_wards
        on
            keyed.file = named_wards.file
            and keyed.council_key = named_wards.council_key
            and keyed.ward_key = named_wards.ward_key
            and keyed.poll_date = named_wards.poll_date
)

select
    hash(file, poll_date, council_key, ward_key, ward_code, is_by_election) as contest_id,
    *
from coded
