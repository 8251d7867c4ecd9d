with pieces as (
    select * from {{ ref('ward_seats') }}
    where is_current
    qualify boundaries = max(boundaries) over (partition by ward_id)
),

seat_populations as (
    select
        seat_id,
        sum(weight) as population
    from {{ ref('lookup_seats') }}
    where is_own is null
    group by seat_id
),

-- Scotland's wards have no small areas here, so they share out the people of their seats.
estimates as (
    select
        pieces.ward_id,
        nullif(sum(pieces.share_of_seat * seats.population), 0) as population
    from pieces
    inner join seat_populations as seats on pieces.seat_id = seats.seat_id
    where
        pieces.seat_id not in (
            select others.seat_id from pieces as others
            inner join {{ ref('lookup_wards') }} as counted on others.ward_id = counted.ward_id
            where counted.population is not null
        )
    group by pieces.ward_id
),

voted as (
    select
        ward_id,
        arg_max(ward_name, election_date) as ward_name,
        arg_max(council, election_date) as council
    from {{ ref('wards') }}
    group by ward_id
),

councils as (
    select
        split_part(name_key, '.', 1) as council_key,
        min(council) as council
    from {{ ref('wards') }}
    group by all
)

select
    wards.ward_id,
    coalesce(wards.ward_name, voted.ward_name, wards.ward_id) as ward_name,
    coalesce(councils.council, wards.council, voted.council, 'Unstated') as council,
    coalesce(seats.nation, 'Unstated') as nation,
    coalesce(seats.region, 'Unstated') as region,
    pieces.seat_id,
    round(coalesce(wards.population, estimates.population)) as population,
    wards.population is null and estimates.population is not null as is_population_estimated,
    nullif(wards.year, 9999) as year
from {{ ref('lookup_wards') }} as wards
left join pieces on wards.ward_id = pieces.ward_id and pieces.is_main_seat
left join {{ ref('seats') }} as seats on pieces.seat_id = seats.seat_id
left join estimates on wards.ward_id = estimates.ward_id
left join voted on wards.ward_id = voted.ward_id
left join councils on split_part(wards.name_key, '.', 1) = councils.council_key
where wards.is_current
order by wards.ward_id
