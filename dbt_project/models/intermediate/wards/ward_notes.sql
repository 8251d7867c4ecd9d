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

select
    format(
        '{} and {} disagree on {} ward result(s), such as {}, so neither is used there. '
        || 'See source_disagreements, and move the file that you do not mean out of local/.',
        least(file, other_file), greatest(file, other_file),
        count(distinct row(election_date, ward_id)), min(ward_name)
    ) as note
from {{ ref('source_disagreements') }}
where not is_settled
group by least(file, other_file), greatest(file, other_file)

union all

select
    format(
        'Left out, because the votes or the electorate jumped between elections: {}{}. '
        || 'Check the figures: see excluded_wards.',
        array_to_string(list_sort(list(distinct ward_name))[:3], ', '),
        if(count(distinct ward_name) > 3, format(' and {} more', count(distinct ward_name) - 3), '')
    ) as note
from {{ ref('excluded_wards') }}
where starts_with(reason, 'a freak') or ends_with(reason, 'jumped')
having count(*) > 0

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
        'No voter flows in wards: put the ward results of two elections in local/.',
        format(
            'No voter flows in wards: they need two elections in local/ that share '
            || '{{ var("min_wards") }} comparable wards, and the most is {}. '
            || 'The wards table gives each one''s problem.',
            (select coalesce(max(best_pair.wards), 0) from best_pair)
        )
    ) as note
where not exists (
    select 1 from {{ ref('comparisons') }}
    where kind = 'local'
)
