with pieces as (
    select * from {{ ref('ward_seats') }}
    where is_current or ward_id in (select voted.ward_id from {{ ref('wards') }} as voted)
    qualify boundaries = max(boundaries) over (partition by ward_id)
),

of_seats as (
    select
        pieces.ward_id,
        census.variable,
        weighted_avg(census.value, pieces.share_of_ward) as seat_value
    from pieces
    inner join {{ ref('seat_census') }} as census on pieces.seat_id = census.seat_id
    group by all
),

known as (
    select
        coalesce(own.ward_id, of_seats.ward_id) as ward_id,
        coalesce(own.variable, of_seats.variable) as variable,
        own.value,
        of_seats.seat_value
    from {{ ref('ward_census') }} as own
    full join of_seats on own.ward_id = of_seats.ward_id and own.variable = of_seats.variable
),

subgroups (variable, whole) as (
    values
    ('WhiteBritish', 'White'), ('WhiteOther', 'White'), ('Arab', 'OtherEthnicity'),
    ('Indian', 'Asian'), ('Pakistani', 'Asian'), ('Bangladeshi', 'Asian'), ('Chinese', 'Asian')
)

select
    known.ward_id,
    known.variable,
    -- An ethnic group that wards lack is the same part of its wider group as in their seats.
    round(coalesce(
        known.value,
        known.seat_value * wholes.value / nullif(wholes.seat_value, 0),
        known.seat_value
    ), 10) as value,
    round(known.seat_value, 10) as seat_value,
    bool_or(known.value is not null) over (partition by known.variable) as is_counted,
    bool_or(known.value is not null) over (partition by known.ward_id) as has_census
from known
left join subgroups on known.variable = subgroups.variable
left join known as wholes on known.ward_id = wholes.ward_id and subgroups.whole = wholes.variable
