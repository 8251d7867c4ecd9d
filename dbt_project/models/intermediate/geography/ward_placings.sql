with namesakes as (
    select
        name_key,
        year,
        min(ward_id) as ward_id
    from {{ ref('lookup_wards') }}
    group by name_key, year
    having count(*) = 1
)

select
    ward_id,
    ward_id as placed_as,
    'lookup' as basis
from {{ ref('lookup_wards') }}
union all
select
    voted.ward_id,
    arg_min(
        namesakes.ward_id, (abs(year(voted.election_date) - namesakes.year), namesakes.ward_id)
    ) as placed_as,
    'namesake' as basis
from {{ ref('wards') }} as voted
inner join namesakes on voted.name_key = namesakes.name_key
anti join {{ ref('lookup_wards') }} as known on voted.ward_id = known.ward_id
group by voted.ward_id
