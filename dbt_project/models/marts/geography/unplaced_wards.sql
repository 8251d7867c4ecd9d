with voted as (
    select
        wards.election_date,
        wards.ward_id,
        wards.ward_name,
        wards.council,
        wards.ward_id in (select seats.ward_id from {{ ref('ward_seats') }} as seats) as has_seat,
        wards.ward_id in (select census.ward_id from {{ ref('ward_census') }} as census)
            as has_census,
        placings.placed_as,
        count(placings.placed_as) over (partition by wards.council) > 0 as is_council_known
    from {{ ref('wards') }} as wards
    left join {{ ref('ward_placings') }} as placings on wards.ward_id = placings.ward_id
)

select
    * exclude (placed_as, is_council_known),
    case
        when
            not exists (select 1 from {{ ref('ward_placings') }})
            then 'small_areas/ has no lookup of wards'
        when not is_council_known then 'no lookup has any ward of its council'
        when
            placed_as is null
            then 'no lookup has its code or name: it is newer, older or too small'
        when placed_as not in (select areas.ward_id from {{ ref('ward_areas') }} as areas)
            then 'no lookup gives it small areas'
        when has_seat then 'its small areas have no census'
        when has_census then 'its small areas have no seat'
        else 'its small areas have neither seat nor census'
    end as reason
from voted
where not (has_seat and has_census)
order by election_date, ward_id
