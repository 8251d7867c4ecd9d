select
    party_id,
    party_label
from {{ ref('ward_candidates') }}
{% for model in ['stg_candidacies', 'stg_national_results'] %}
    union distinct
    select
        '' as party_id,
        party_label
    from {{ ref(model) }}
    where party_label is not null
{% endfor %}
union distinct
select
    '' as party_id,
    party as party_label
from {{ ref('member_changes') }}
where party is not null
