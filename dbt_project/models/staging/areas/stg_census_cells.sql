{% for summary, boundaries in [('census_2011', 2010), ('census_2021', 2024)] %}
    select
        '{{ summary }}' as source,
        {{ boundaries }} as boundaries,
        seat_code,
        seat_name,
        variable as source_column,
        value / 100 as fraction
    from {{ source('census', summary) }}
    union all by name
{% endfor %}

{% for boundaries, key in [(2010, 'seat_code'), (2024, 'seat_name')] %}
    select
        'rural' as source,
        {{ boundaries }} as boundaries,
        {{ key }},
        unnest(['rural', 'highly_rural']) as source_column,
        unnest([rural, highly_rural]) as fraction
    from {{ source('census', 'rural_' ~ boundaries) }}
    union all by name
{% endfor %}

select
    'sexual_orientation' as source,
    2024 as boundaries,
    seat_code,
    variable as source_column,
    value as fraction
from {{ source('census', 'sexual_orientation') }}
union all by name
select
    'scotland_qualifications' as source,
    2024 as boundaries,
    seat_code,
    qualification as source_column,
    fraction
from {{ source('census', 'scotland_qualifications') }}
union all by name
select
    'scotland_tenure' as source,
    2024 as boundaries,
    seat_name,
    tenure as source_column,
    households as counted,
    lower(tenure) = 'all occupied households' as is_total
from {{ source('census', 'scotland_tenure') }}
union all by name
select
    'house_sales' as source,
    2024 as boundaries,
    seat_code,
    price_band as source_column,
    sales as counted,
    lower(price_band) = 'total' as is_total
from {{ source('census', 'house_sales') }}
where year between 2018 and 2024 -- the whole years
