{% for table in ['oa_religion', 'oa_tenure', 'oa_occupations', 'oa_qualifications'] %}
    select * from (
        select
            areas.geography_code as small_area,
            sum(columns('^ts\d+$'))
        from {{ source('small_areas', table) }} as counts
        inner join {{ source('small_areas', 'output_areas') }} as areas
            on counts.area = areas.oa
        group by areas.geography_code
    ) unpivot (people for source_column in (columns(* exclude (small_area))))
    union all
{% endfor %}
select
    left(area, 9) as small_area,
    unnest(['residents', 'asian', 'black', 'mixed', 'white', 'other']) as source_column,
    unnest([residents, asian, black, mixed, white, other]) as people
from {{ source('small_areas', 'lsoa_ethnicity') }}
union all
select
    area as small_area,
    -- Its "under 16" is 17.4% of England and Wales, which is the census's figure for under 15.
    unnest(['all_ages', 'under_5', 'under_15', 'over_65']) as source_column,
    census_population / 100
    * unnest([100, census_under5_pct, census_under16_pct, census_over65_pct]) as people
from {{ source('small_areas', 'lsoa_ages') }}
