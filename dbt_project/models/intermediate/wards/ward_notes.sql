with best_pair as (
    select count(*) as wards
    from {{ ref('candidate_pairs') }}
    where reason is null
    group by from_date, to_date
)

select
    first_fault || if(
        faulty_wards > 1,
        format(' {} wards of this file have a fault: see ward_faults.', faulty_wards),
        ''
    ) as note
from {{ ref('ward_files') }}
where faulty_wards > 0

union all

-- No minor party is this large; a major one, misspelt, would be.
select
    format(
        '"{}" won {:.0f}% of the local vote on {} but is counted as Oth. '
        || 'If it is a party of the party_mapping seed, add the label there.',
        label, 100 * vote_share, election_date
    ) as note
from {{ ref('other_labels') }}
where not is_mapped and vote_share > 0.02

union all

select
    if(
        (select count(*) from {{ ref('wards') }}) = 0,
        'No voter flows: put the ward results of two elections in local/.',
        format(
            'No voter flows: they need two elections in local/ that share {{ var("min_wards") }} '
            || 'comparable wards, and the most is {}. The wards table gives each one''s problem.',
            (select coalesce(max(best_pair.wards), 0) from best_pair)
        )
    ) as note
where not exists (select 1 from {{ ref('comparisons') }})
