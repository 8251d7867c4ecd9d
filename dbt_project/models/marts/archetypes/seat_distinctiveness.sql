with scores as (
    select
        seat_id,
        (value - avg(value) over by_variable)
        / nullif(stddev_pop(value) over by_variable, 0) as z_score
    from {{ ref('archetype_inputs') }}
    window by_variable as (partition by variable)
),

departures as (
    select
        seat_id,
        -- One party's gain is another's loss, so the sum counts each voter twice.
        sum(abs(departure)) / 2 as swing_departure
    from {{ ref('seat_swings') }}
    group by seat_id
)

select
    scores.seat_id,
    avg(abs(scores.z_score)) as distinctiveness,
    departures.swing_departure
from scores
left join departures on scores.seat_id = departures.seat_id
group by scores.seat_id, departures.swing_departure
order by scores.seat_id
