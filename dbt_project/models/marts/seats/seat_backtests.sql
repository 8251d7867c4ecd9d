with scores as (
    {% for step, vote in [('fit_swing', "'result'"), ('fit_poll_backtests', "'polls'")] %}
        ({{ declared_part(step, 'backtests', {'vote': vote}) }})
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- The model was designed on Britain's elections, which flatters its scores on those alone.
british as (
    select distinct election_date from {{ ref('seat_results') }}
    where regexp_full_match(seat_code, '(E14|W07|S14)\d{6}') or nation = 'England'
)

select
    scores.election_date,
    scores.method,
    scores.vote,
    scores.validation,
    scores.seats,
    scores.wrong_seats,
    scores.mae,
    scores.brier,
    scores.coverage,
    scores.totals_coverage,
    if(year(british.election_date) between 2015 and 2024, scores.variants_tried, null)
        as variants_tried,
    case
        when year(british.election_date) = 2024 and starts_with(scores.method, 'flows')
            then concat_ws(' ', scores.note, 'The group formulas were written after this election.')
        when year(british.election_date) in (2017, 2019) and starts_with(scores.method, 'flows')
            then concat_ws(' ', scores.note, 'Any ward census is of 2021, after this election.')
        else scores.note
    end as note
from scores
left join british on scores.election_date = british.election_date
